"""What the runner runs for a barbarian in a book."""
