"""What two or more of Earmark's services need."""
