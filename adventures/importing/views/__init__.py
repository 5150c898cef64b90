"""The list of adventures, the preview, and the editors of a room."""
