import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from gamebooks import twine


class Command(BaseCommand):
    help = "Check a Twee 3 or Twine 2 story as an upload would be checked. Exits 1 on errors."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument("--story", type=int, metavar="N", help="of an archive; the first is 1")

    def handle(self, *args: Any, **options: Any) -> None:
        story = options["story"]
        report = _check(options["file"], None if story is None else story - 1)
        text = json.dumps(report, indent=2) if options["json"] else _in_words(report)
        self.stdout.write(text)
        if count := len(report["errors"]):
            raise CommandError(f"The check found {count} error{pluralize(count)}.")


def _check(path: Path, story: int | None) -> twine.Report:
    try:
        with path.open("rb") as file:
            return twine.report(file.read(twine.MAX_BYTES + 1), story)
    except OSError as error:
        return twine.unreadable_report(f"Can't read {path}: {error.strerror}.")


def _in_words(report: twine.Report) -> str:
    count = report["passages"]
    heading = [f"{report['title']}: {count:,} passage{pluralize(count)}"] if count else []
    errors = [f"Error: {error}" for error in report["errors"]]
    warnings = [f"Warning: {warning}" for warning in report["warnings"]] if count else []
    if (chance := report["win_chance"]) is not None:
        heading.append(f"Chance of victory under best play: {chance:.1%}")
    return "\n".join([*heading, *errors, *warnings])
