from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaigns.backups import folder
from campaigns.backups.restoring import restore
from campaigns.system import secret_key


class Command(BaseCommand):
    help = "Replace everything with a backup. What was there is backed up first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, file: Path, **options: Any) -> None:
        try:
            kept, key = restore(file)
        except folder.FAILURES as error:
            reason = getattr(error, "strerror", None) or error
            raise CommandError(f"Can't restore {file}: {reason}") from error
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"What was here before is in {kept}.")
        if key and key != settings.SECRET_KEY:
            secret_key.write(settings.DATA, key)
            self.stdout.write(_about_the_key())


def _about_the_key() -> str:
    if not settings.KEY_FROM_ENVIRONMENT:
        return "It came from another install: if Wardrum is running, restart it."
    file = settings.DATA / secret_key.NAME
    return (
        f"It came from another install, whose secret key is now in {file}. "
        f"On every server, set {secret_key.VARIABLE} to that and restart Wardrum. "
        "None will start with the key that it has now."
    )
