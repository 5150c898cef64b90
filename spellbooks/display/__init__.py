"""Plain values for the pages about magic."""
