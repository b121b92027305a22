"""Second spoken forms from a text provider: cleaned English, and Hinglish."""
