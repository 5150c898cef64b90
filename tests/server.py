"""The real `wardrum` command, as a process of its own on loopback."""

import hashlib
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

import psycopg

from tests import databases

ROOT = Path(__file__).parents[1]
WARDRUM = Path(sys.executable).with_name("wardrum")


def _second_loopback():
    """A loopback address to stand in for the LAN. macOS has only the one."""
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            return "127.0.0.1"
    return "127.0.0.2"


LAN = _second_loopback()


def eventually(look, seconds=60):
    """What `look` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


@cache
def _empty_database():
    """Migrating takes seconds, so it is done once for all the servers that aren't about that."""
    migrations = sorted(ROOT.glob("*/migrations/*.py"))
    locked = ROOT / "requirements" / "test.txt"
    state = hashlib.sha256(b"".join(file.read_bytes() for file in (locked, *migrations)))
    kept = ROOT / ".pytest_cache" / f"empty-{state.hexdigest()[:16]}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            install = Server(Path(folder))
            install.do("migrate")
            with closing(sqlite3.connect(install.data / "wardrum.sqlite3")) as migrated:
                migrated.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            (install.data / "wardrum.sqlite3").replace(kept)
    return kept.read_bytes()


class Server:
    def __init__(self, folder, *options, program=WARDRUM, database="", **environment):
        self.data, self.log = folder / "data", folder / "server.log"
        self.command = [program, "--data", self.data, "--no-browser", *options]
        self.program, self.database = program, database
        self.environment = os.environ | environment | {"DATABASE_URL": database}
        self.port, self.process = 0, None
        self.lan = LAN

    def migrated(self):
        """With an empty database that needs no migrating."""
        if self.database:
            databases.copy_migrated(self.database, lambda: self.do("migrate"))
        else:
            self.data.mkdir(mode=0o700)
            (self.data / "wardrum.sqlite3").write_bytes(_empty_database())
            (self.data / "wardrum.sqlite3").chmod(0o600)
        return self

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                env=self.environment | {"WARDRUM_LAN_ADDRESS": self.lan},
                cwd=self.log.parent,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + 90
        while not (found := re.search(r"is at (http://127.0.0.1:(\d+))/", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"Wardrum didn't start:\n{self.output}")
            time.sleep(0.02)
        self.url, self.port = found[1], int(found[2])
        self.links = dict(re.findall(r"^(GM|Player|Set up): (\S+)$", self.output, re.M))
        return self

    @property
    def output(self):
        return self.log.read_text()

    def run(self, *arguments, through=()):
        """Another `wardrum` on the same data."""
        command = [*through, self.program, "--data", self.data, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=120
        )

    def do(self, *arguments):
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def sql(self, statement):
        """What the database itself holds, whatever the pages say."""
        with closing(
            psycopg.connect(self.database, autocommit=True)
            if self.database
            else sqlite3.connect(self.data / "wardrum.sqlite3", isolation_level=None)
        ) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    __enter__ = start

    def __exit__(self, *exception):
        self.kill()
