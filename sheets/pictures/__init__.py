"""A creature's picture: a shipped icon, or a portrait that someone uploaded."""
