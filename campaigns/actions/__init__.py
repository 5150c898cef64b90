"""What the runner runs for the table itself: joining, seats, the clock and loose dice."""
