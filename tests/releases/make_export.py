"""Keep the export of the campaign in this release's database, which every later one must open.

python -m tests.releases.make_export [FOLDER]
"""

import sys
import tempfile
from pathlib import Path

from tests.releases import kept
from tests.server import Server

file, database = kept.to_be_made(kept.EXPORT), kept.of_this_version(kept.DATABASE)
if not database.exists():
    sys.exit("Run `python -m tests.releases.make_database` first.")
with tempfile.TemporaryDirectory() as folder:
    install = Server(Path(folder))
    install.do("restore", kept.unpack(database, Path(folder, "backup")))
    install.do("export_campaign", "The Sunken Stair", file)
print(f"Wrote {file}")
