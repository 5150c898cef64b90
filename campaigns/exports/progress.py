"""How far a long import has got. Another worker or server may be asked."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.db import Error

from campaigns.models import User
from campaigns.system import reporting, temporary

Row = TypeVar("Row")


class Progress:
    def __init__(self) -> None:
        self.steps = 0
        self._done = 0

    def counting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            yield row
            self._done += 1

    @property
    def percent(self) -> int:
        return 100 * self._done // self.steps if self.steps else 0


def _key(user: User) -> str:
    return f"importing/{user.pk}/percent"


@contextmanager
def shown_to(user: User) -> Iterator[Progress]:
    """A thread reports it, as the import's own connection is in a dry run or a transaction."""
    progress, finished = Progress(), threading.Event()

    def report() -> bool:
        if finished.is_set():
            with suppress(Error):  # It expires anyway, and the import's answer mustn't wait.
                temporary.delete(_key(user))
            return False
        if percent := progress.percent:
            temporary.put(_key(user), str(percent).encode(), reporting.SILENCE)
        return True

    reporter = reporting.Reporter(report)
    reporter.start()
    try:
        yield progress
    finally:
        finished.set()
        reporter.hurry()
        reporter.join()


def percent_for(user: User) -> int | None:
    percent = temporary.get(_key(user))
    return int(percent) if percent else None
