from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from campaigns.system import key_check
from campaigns.system.schema_lock import schema_lock


class Command(BaseCommand):
    help = (
        "Make this server's secret key the install's. If it is a new one, everyone is signed out."
    )

    def handle(self, **options: Any) -> None:
        with schema_lock():
            call_command("migrate", verbosity=0, interactive=False)
            key_check.record(settings.SECRET_KEY)
        self.stdout.write("The database now goes with this key. Restart every server with it.")
