"""What the runner runs."""
