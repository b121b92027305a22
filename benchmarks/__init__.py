"""Scripts that measure Earmark: its speed, and the quality of what it says."""
