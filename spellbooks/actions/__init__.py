"""What the runner runs for casters."""
