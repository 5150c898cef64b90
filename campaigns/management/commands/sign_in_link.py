from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from campaigns.accounts import sign_in_links
from campaigns.models import User


class Command(BaseCommand):
    help = "Print a one-time link that signs someone in and lets them choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="their name to sign in with; default: owner")
        site = getattr(settings, "SITE_URL", "") or "http://127.0.0.1:8420"
        parser.add_argument("--site", default=site, help="where Wardrum is (%(default)s)")

    def handle(self, *args: Any, name: str | None, site: str, **options: Any) -> None:
        people = User.objects.filter(is_active=True).order_by("pk")
        user = (people.filter(username=name) if name else people.filter(is_superuser=True)).first()
        if user is None and name:
            raise CommandError(f"No active account signs in as {name}. Capitals matter.")
        path = sign_in_links.password_reset_link(user) if user else sign_in_links.set_up_link()
        if path is None:
            raise CommandError("The owner's account is switched off. Run `createsuperuser`.")
        self.stdout.write(site.rstrip("/") + path)
