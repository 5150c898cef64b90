from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections

from campaigns.backups import folder
from campaigns.backups.schema import Schema
from campaigns.system.schema_lock import schema_lock


class Command(migrate.Command):
    help = "Back up, then update the database's schema."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if options["database"] != DEFAULT_DB_ALIAS or only_looking:
            super().handle(*args, **options)
            return
        with schema_lock():
            try:
                schema = Schema(connections[DEFAULT_DB_ALIAS])
                # Naming an app can migrate it backwards.
                if schema.applied and (schema.is_behind or options["app_label"]):
                    folder.back_up("before-migration")
            except folder.FAILURES as error:
                raise CommandError(f"Not migrating without a backup: {error}") from error
            super().handle(*args, **options)
