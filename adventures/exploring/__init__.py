"""Turns, rests, searches and wandering monsters."""
