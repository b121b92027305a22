"""Reading a page from its image, a file a stage. `recognition.py` shows their order."""
