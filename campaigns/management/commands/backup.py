import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.backups import folder, rows, saving
from campaigns.models import Campaign
from campaigns.system import key_check, output_files, private_files


class Command(BaseCommand):
    help = "Write everything to one file. Safe during play."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, file: Path, **options: Any) -> None:
        try:
            target = output_files.destination(file, "a backup of this install", folder.is_ours)
            with private_files.replacing(target) as draft:
                saving.write(draft, unopened=True)
                if not _holds_wardrum(draft):
                    raise CommandError("There is nothing here to back up. Is --data right?")
                with rows.opened(draft):  # A backup with the wrong key would lock guests out.
                    key_check.check(rows.ALIAS)
        except folder.FAILURES as error:
            reason = getattr(error, "strerror", None) or error
            raise CommandError(f"Can't back up to {file}: {reason}") from error
        folder.note_backup()
        self.stdout.write(f"Backed up to {file}.")


def _holds_wardrum(draft: Path) -> bool:
    """Asked of the copy, since the database itself may be on a disk where it can't be opened."""
    with closing(sqlite3.connect(draft)) as copy:
        tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    return Campaign._meta.db_table in tables
