"""Finding the hoards in a room's text. Start at `hoards.py`. Nothing here knows Django."""
