"""A GM's own monsters, and reading them from text and files."""
