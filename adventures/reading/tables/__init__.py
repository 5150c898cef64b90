"""Finding random tables.

`grids`, `lists` and `inline` each find rows of one shape. `captions` reads the lines above those,
and `rough_tables` settles their dice and says whether they are meant to be rolled on.
"""

from adventures.reading.tables.finding import read_tables, take_out_tables

__all__ = ["read_tables", "take_out_tables"]
