"""Random tables: their page, rolling on them, and writing them by hand."""
