"""A PDF, from its glyphs to its blocks, a file a stage. `layout.py` shows their order."""
