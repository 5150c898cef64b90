"""Puts a running server's data back as it was, so that the next test can use the same server."""

import sqlite3
import time
from contextlib import closing


class Checkpoint:
    def __init__(self, server):
        self.server = server
        self.database = server.data / "wardrum.sqlite3"
        self.kept = server.data.with_name("checkpoint.sqlite3")
        with closing(sqlite3.connect(self.database)) as live:
            live.execute("VACUUM INTO ?", [str(self.kept)])

    def go_back(self, *, restart):
        """Restart if it may still be working on a request, which would land in the next test."""
        if restart:
            links = self.server.links  # Those are the ones that the kept database knows.
            self.server.kill()
            self.server.start().links = links
        (self.server.data / "temporary.sqlite3").unlink(missing_ok=True)
        with closing(sqlite3.connect(self.kept)) as kept:
            # As a restore does, so that the server drops what it remembers of the campaign.
            now = time.time_ns() // 1_000_000
            with kept:
                sql = "UPDATE campaigns_campaign SET gm_revision = ?, player_revision = ?"
                kept.execute(sql, [now, now])
            with closing(sqlite3.connect(self.database)) as live:
                kept.backup(live)
        return self.server
