import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from encounters.bestiary.importing.files import MAX_BYTES, read_file
from encounters.bestiary.importing.report import report
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Print the monsters in a text, Markdown, JSON, CSV or xlsx file as JSON. Saves nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                entries = read_file(opened.read(MAX_BYTES + 1), file.name)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        monsters = []
        for entry in entries:
            try:
                monsters.append(report(entry))
            except Refusal as refusal:
                reason = f"{refusal} {entry.remark}".strip()
                self.stderr.write(f"{file}, {entry.place}: {entry.title}: {reason}")
        if not monsters:
            raise CommandError(f"No monster could be read from {file}.")
        self.stdout.write(json.dumps(monsters, indent=2))
