"""Keep this release's database, which every later one must open.

python -m tests.releases.make_database [FOLDER]

It is a backup, with a secret key that never served a real install.
"""

import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases import kept
from tests.server import ROOT, Server

PLAY = """
import sys
from tests.releases.everything import play
from tests.releases.gaps import gaps

play()
if missing := gaps():
    sys.exit(f"Play these in tests/releases/everything.py: {', '.join(missing)}")
"""

file = kept.to_be_made(kept.DATABASE)
with tempfile.TemporaryDirectory() as folder:
    install = Server(Path(folder), WARDRUM_HOSTS="testserver", PYTHONPATH=str(ROOT))
    install.do("migrate")
    install.do("shell", "-c", PLAY)
    install.do("backup", backup := Path(folder, "backup"))
    with closing(sqlite3.connect(backup)) as copy:
        copy.execute("VACUUM")
    file.write_bytes(lzma.compress(backup.read_bytes()))
print(f"Wrote {file}")
