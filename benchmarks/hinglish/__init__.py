"""The Hinglish narration check, measured."""
