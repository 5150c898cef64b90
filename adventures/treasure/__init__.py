"""Hoards, rolled treasure, and sharing the haul in town."""
