"""A room's foes: those that its text gives (`printed.py`), and what befell them (`memory.py`)."""
