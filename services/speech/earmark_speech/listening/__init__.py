"""From a listener's recording to their words."""
