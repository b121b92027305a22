"""Who is asking, and all that belongs to their account."""
