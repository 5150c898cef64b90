"""How far a long import has got.

It is kept in a file, since another worker may be asked.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from django.conf import settings

from campaigns.models import User

Row = TypeVar("Row")


class Progress:
    """Without a file, it tells nobody."""

    def __init__(self, file: Path | None = None) -> None:
        self.steps = 0
        self._file, self._done, self._told = file, 0, 0

    def counting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            yield row
            self._done += 1
            if self._file and (percent := 100 * self._done // self.steps) > self._told:
                self._told = percent
                with suppress(OSError):  # The import reports a full disk itself.
                    self._file.write_text(str(percent))


def _file(user: User) -> Path:
    return Path(settings.DATA, f"importing-{user.pk}")


@contextmanager
def shown_to(user: User) -> Iterator[Progress]:
    _file(user).unlink(missing_ok=True)  # Left by a crash.
    try:
        yield Progress(_file(user))
    finally:
        _file(user).unlink(missing_ok=True)


def percent_for(user: User) -> int | None:
    try:
        return int(_file(user).read_text())
    except (OSError, ValueError):  # None is under way, or this caught it being written.
        return None
