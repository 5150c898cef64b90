"""Where the log is split into game nights."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.models import Member

# Past the id of any entry.
END_OF_THE_LOG = 2**63 - 2


@dataclass(frozen=True)
class LogNight:
    title: str
    last_entry_id: int = END_OF_THE_LOG
    # Empty unless the reader may see one.
    recap_url: str = ""

    @property
    def before(self) -> int | None:
        """Where a page of the log starts, to have this night at its top."""
        return None if self.last_entry_id == END_OF_THE_LOG else self.last_entry_id + 1


# Apps add a function here that gives a campaign's nights, as one person may know of them.
finders: list[Callable[[Member], Iterable[LogNight]]] = []


def of(me: Member) -> list[LogNight]:
    """The oldest first."""
    found = (night for find in finders for night in find(me))
    return sorted(found, key=lambda night: night.last_entry_id)


def holding(nights: list[LogNight], entry_id: int) -> LogNight | None:
    place = bisect_left(nights, entry_id, key=lambda night: night.last_entry_id)
    return nights[place] if place < len(nights) else None
