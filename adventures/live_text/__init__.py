"""A module's Markdown as HTML in which dice roll, saves apply, and rooms and tables are links.

`markdown.py` gives the words of each paragraph. `rolls.py`, `hazards.py` and `references.py` find
what is live in them, and `drawing.py` looks the references up and writes the HTML.
"""
