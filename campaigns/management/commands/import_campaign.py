import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from campaigns.accounts import sign_in_links
from campaigns.actions import join
from campaigns.exports import importing
from campaigns.models import User
from rules.refusal import Refusal

NEW = "new"


class Command(BaseCommand):
    help = "Add the campaign in an exported file, as a new campaign."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--gm",
            metavar="USERNAME",
            help="who runs it; default: the first admin, or else a new guest",
        )
        parser.add_argument(
            "--seat",
            metavar="NAME",
            help=f"where it has several GMs, whose seat to take: a name, a number or '{NEW}'",
        )
        parser.add_argument("--any-size", action="store_true", help="lift the limit on size")

    def handle(self, *args: Any, file: Path, gm: str | None, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        known = _known_gm(gm)
        user = known or _guest_gm()
        choose = partial(_seat, options["seat"])
        try:
            with file.open("rb") as opened:
                campaign = importing.import_campaign(
                    opened, user, any_size=options["any_size"], choose_seat=choose
                )
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        finally:
            if not known and not user.seats.exists():
                user.delete()
        if not known:
            user.first_name = user.seats.get().name
            user.save()
        self.stdout.write(f"Imported {campaign}, run by {user}.")
        if user.is_guest:
            link = sign_in_links.sign_in_link(user)
            self.stdout.write(f"Start Wardrum, and add this to its address to sign in: {link}")


def _seat(wanted: str | None, choices: importing.Seats) -> int:
    if wanted is None and len(choices) <= 1:
        return importing.only_seat(choices)
    listed = ", ".join([*(f"{name} (number {pk})" for pk, name in choices.items()), NEW])
    if wanted is None and sys.stdin.isatty():
        with suppress(EOFError):
            wanted = input(f"This campaign has several GMs. Which seat is yours: {listed}? ")
    if wanted is None:
        raise CommandError(f"This campaign has several GMs. Say which with --seat: {listed}.")
    plain = wanted.strip().casefold()
    found = (
        [pk for pk in choices if str(pk) == plain]
        or [pk for pk, name in choices.items() if name.casefold() == plain]
        or ([importing.NEW_SEAT] if plain == NEW else [])
    )
    if len(found) != 1:
        raise CommandError(f"“{wanted}” doesn't name one GM's seat. Give one of: {listed}.")
    return found[0]


def _known_gm(username: str | None) -> User | None:
    users = User.objects.filter(is_active=True).order_by("pk")
    if username:
        if named := users.filter(username=username).first():
            return named
        raise CommandError(f"Nobody here has the username “{username}”.")
    return users.filter(is_superuser=True).first()


def _guest_gm() -> User:
    guest = join.new_guest("GM")
    guest.runs_games = True
    guest.save()
    return guest
