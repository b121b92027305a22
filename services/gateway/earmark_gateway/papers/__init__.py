"""The library: adding papers, following their progress, and the place in each."""
