"""Telling every server how some long work on this one is going.

A report is a temporary value that soon expires, so work that dies with its server is seen to stop.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack

from django.db import Error, connection

EVERY_SECONDS = 0.2
# How long a report is believed.
SILENCE = 20

logger = logging.getLogger("wardrum.reporting")


class Reporter(threading.Thread):
    """Calls `report` again and again until it returns False, and then closes `clean_up`."""

    def __init__(self, report: Callable[[], bool], clean_up: ExitStack | None = None) -> None:
        super().__init__(name="reporter", daemon=True)
        self._report, self._clean_up = report, clean_up or ExitStack()
        self._hurried = threading.Event()

    def hurry(self) -> None:
        """Make the next report now."""
        self._hurried.set()

    def run(self) -> None:
        with self._clean_up:
            try:
                self._repeat()
            finally:
                connection.close()

    def _repeat(self) -> None:
        reported = time.monotonic()
        while True:
            if self._hurried.wait(EVERY_SECONDS):
                self._hurried.clear()
            try:
                if not self._report():
                    return
                reported = time.monotonic()
            except (Error, OSError) as error:
                connection.close()
                if time.monotonic() - reported > SILENCE:
                    logger.warning("Gave up reporting on some work: %s", error)
                    return
