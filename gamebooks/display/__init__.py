"""Plain values for templates and downloads."""
