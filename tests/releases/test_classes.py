"""A sheet that the first release stored keeps its figures, now that classes are data."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.server import Server


def test_k2_k4_stored_bonuses_stay_as_they_were(tmp_path):
    server = Server(tmp_path)
    server.data.mkdir()
    file = server.data / "wardrum.sqlite3"
    kept = Path(__file__).with_name("database-0.1.0.sqlite3.xz")
    file.write_bytes(lzma.decompress(kept.read_bytes()))
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE sheets_adventurer SET character_class = 'halfling' WHERE id = 1")
        database.execute("UPDATE sheets_adventurer SET ancestry = 'Stout halfling' WHERE id = 2")
    server.do("migrate")
    bonuses = server.sql("SELECT xp_bonus, missile_bonus FROM sheets_adventurer ORDER BY id")
    assert bonuses[:3] == [(0, 0), (0, 0), (0, None)]
