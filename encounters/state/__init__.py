"""A fight's rows, gathered into the shapes that actions, pages and the rules read."""
