"""Maps and pictures, and what the GM shows the players."""
