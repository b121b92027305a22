"""From the model's stream to checked sentences."""
