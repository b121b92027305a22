"""What a run found: its records, where they are kept, and how they are shown."""
