"""The log: how its lines are written, and who may read them."""
