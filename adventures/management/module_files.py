"""What the commands that read a module's file have in common."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from adventures.reading.limits import LARGEST_PDF, MOST_CHARACTERS
from adventures.reading.pdf import is_pdf, text_of_pdf
from campaigns.system.text_files import NotText, decode
from rules.refusal import Refusal

BYTES_PER_CHARACTER = 4


class ReadingCommand(BaseCommand):
    requires_system_checks = []

    def report(self, text: str) -> object:
        """What is printed, as JSON."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--pages", help="of a PDF, such as 22-24,30")

    def handle(self, *args: Any, file: Path, pages: str | None, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                report = self.report(self._text_of(opened.read(LARGEST_PDF + 1), pages))
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(json.dumps(report, indent=2))

    def _text_of(self, data: bytes, pages: str | None) -> str:
        limit = LARGEST_PDF if is_pdf(data) else MOST_CHARACTERS * BYTES_PER_CHARACTER
        if len(data) > limit:
            raise Refusal(f"That file is over {limit // 1_000_000} MB.")
        if is_pdf(data):
            return text_of_pdf(data, pages)
        try:
            decoded = decode(data)
        except NotText:
            raise Refusal("That isn't text. Save it as text, Markdown or a PDF.") from None
        if decoded.warning:
            self.stderr.write(decoded.warning)
        return decoded.text
