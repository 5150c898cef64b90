"""Trying a file's rows in an empty database in memory, where that holds nobody up.

Rows that are each sound can still break a constraint, or make no sense together.
"""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.utils import ConnectionHandler

from campaigns.exports import catalogue, saving_rows
from campaigns.exports.checking import damaged
from campaigns.exports.progress import Progress
from campaigns.exports.shapes import Tables
from campaigns.models import Campaign

logger = logging.getLogger(__name__)
IN_MEMORY = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}


def dry_run(tables: Tables, progress: Progress) -> None:
    """`tables` have been checked, and hold one campaign."""
    with _in_memory_database():
        connection.connection.executescript(_schema())
        saving_rows.insert_with_file_ids(tables, progress)
        campaign = Campaign.everything.get()
        for check in catalogue.dry_run_checks:
            try:
                check(campaign)
            except Exception as error:
                logger.info("An import failed its dry run.", exc_info=True)
                what = check.__name__.replace("_", " ")
                raise damaged(f"its {what} don't fit together") from error


@contextmanager
def _in_memory_database() -> Iterator[None]:
    """For this thread alone."""
    real = connections[DEFAULT_DB_ALIAS]
    empty = ConnectionHandler({DEFAULT_DB_ALIAS: {**IN_MEMORY}}).create_connection(DEFAULT_DB_ALIAS)
    empty.connect()
    connections[DEFAULT_DB_ALIAS] = empty
    try:
        # Checking has seen to the ids, and a row may come before the one that it points at.
        with closing(empty.connection), empty.constraint_checks_disabled():
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real


@cache
def _schema() -> str:
    with _in_memory_database(), connection.schema_editor(collect_sql=True) as editor:
        for model in apps.get_models():
            editor.create_model(model)
    return "\n".join(editor.collected_sql)
