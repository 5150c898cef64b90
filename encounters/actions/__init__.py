"""What the runner runs in a fight."""
