"""How good the answers are. Each module takes the folder of its data."""
