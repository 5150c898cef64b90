"""Reading modules and random tables from text. Nothing here knows Django.

A module goes through these steps. `source` cuts it into lines, less `page_headers` and the marks of
`obsidian`. `wrapping` joins those that a column broke, and `tables` takes the tables out.
`sections` cuts what is left at its `keyed_rooms` or `unkeyed_rooms`, and `tidying` writes each as
Markdown. `room` reads that Markdown whenever it is shown, with `stat_lines` and `foes`.
"""

from adventures.reading.adventure import read_adventure
from adventures.reading.foes import foes_named_in
from adventures.reading.room import read_room
from adventures.reading.tables import read_tables

__all__ = ["foes_named_in", "read_adventure", "read_room", "read_tables"]
