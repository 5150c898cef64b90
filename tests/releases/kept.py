"""The files that each release left here."""

import lzma
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from campaigns.system import secret_key

FOLDER = Path(__file__).parent
DATABASE, EXPORT = "database-{}.sqlite3.xz", "export-{}.json"
RELEASES = sorted(
    (file.stem.removeprefix("export-") for file in FOLDER.glob(EXPORT.format("*"))),
    key=lambda release: [int(part) for part in release.split(".")],
)


def unpack(packed, file):
    file.write_bytes(lzma.decompress(packed.read_bytes()))
    return file


def key_in(backup):
    """None if the backup was kept without its secret key."""
    with closing(sqlite3.connect(backup)) as database:
        if database.execute("SELECT 1 FROM sqlite_master WHERE name LIKE '%secret_key'").fetchone():
            return database.execute("SELECT key FROM wardrum_secret_key").fetchone()[0]
    return None


def lay_in_place(packed, server):
    """Leave the data folder as that release did, and return its database."""
    server.data.mkdir()
    file = unpack(packed, server.data / "wardrum.sqlite3")
    if key := key_in(file):
        secret_key.write(server.data, key)
    return file


def of_this_version(pattern):
    """For the commands that make them: here, or in the folder that the command is given."""
    folder = Path(sys.argv[1]) if sys.argv[1:] else FOLDER
    return folder / pattern.format(version("wardrum"))


def to_be_made(pattern):
    if (file := of_this_version(pattern)).exists():
        sys.exit(f"{file} is there already, and a release's files are never made again.")
    return file
