"""Treasure: its types, rolling it, and which of it gives XP (E7, E8)."""
