"""A teacher's own exercises: read from their file, checked, and handed out."""
