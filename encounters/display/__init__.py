"""Plain values for templates, and the players' allow-list for fights."""
