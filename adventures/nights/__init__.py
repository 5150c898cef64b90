"""The GM's notes, game nights and their recaps."""
