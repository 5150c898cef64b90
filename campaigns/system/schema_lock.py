"""Servers that share a PostgreSQL take turns at starting, migrating and restoring."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

# Any number would do, so long as every release uses the same.
LOCK = 8420

logger = logging.getLogger("wardrum.schema")


@contextmanager
def schema_lock() -> Iterator[None]:
    """It can be taken again by whoever holds it, and ends with their connection."""
    if connection.vendor != "postgresql":
        yield
        return
    if not _ask("pg_try_advisory_lock"):
        logger.warning("Waiting for another Wardrum to finish starting, migrating or restoring.")
        _ask("pg_advisory_lock")
    try:
        yield
    finally:
        with suppress(Error):  # A lost connection has already let go.
            _ask("pg_advisory_unlock")


def _ask(function: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}({LOCK})")
        return bool(cursor.fetchone()[0])
