"""Audio for one sentence, made when it is first asked for."""
