from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from campaigns.exports import exporting, files
from campaigns.models import Campaign
from campaigns.system import output_files, private_files
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Write a whole campaign to one JSON file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the campaign's name, or its number")
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, name: str, file: Path, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        campaign = _find(name)
        data = exporting.campaign_file(campaign)
        try:
            earlier = partial(files.is_of_the_same_campaign, data)
            target = output_files.destination(file, f"an earlier export of {campaign}", earlier)
            private_files.write(target, data)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"Can't write {file}: {refusal}") from None
        self.stdout.write(f"Exported {campaign} to {file}.")


def _find(name: str) -> Campaign:
    campaigns = list(Campaign.objects.order_by("pk"))
    found = (
        [c for c in campaigns if c.name == name]
        or [c for c in campaigns if c.name.casefold() == name.casefold()]
        or [c for c in campaigns if str(c.pk) == name]
    )
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"{c} (number {c.pk})" for c in found or campaigns) or "none yet"
    if found:
        raise CommandError(f"Several campaigns have that name. Give a number instead: {listed}.")
    raise CommandError(f"No campaign is called “{name}”. There are: {listed}.")
