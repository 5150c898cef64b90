"""What the runner runs for characters, hirelings and monsters."""
