"""The questions that are asked, and what is expected of each answer."""
