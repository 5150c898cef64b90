"""How many rows of a kind there may be. `Act.add` checks, so a limit holds for every way in."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from campaigns.models import GameRow, Member
from rules.refusal import Refusal

MOST_SEATS = 100


@dataclass(frozen=True)
class Limit:
    """At most `most` unarchived rows that agree on `per`, and on `within`."""

    model: type[GameRow]
    most: int
    message: str
    per: str = "campaign_id"
    within: str = "campaign_id"
    # If given, only rows with one of these values of `kind` count.
    kinds: tuple[str, ...] = ()

    def covers(self, row: GameRow) -> bool:
        return isinstance(row, self.model) and (not self.kinds or vars(row)["kind"] in self.kinds)

    def counts(self, row: GameRow) -> Counter[Any]:
        rows: QuerySet[Any] = self.model.objects.filter(**{self.within: getattr(row, self.within)})
        rows = rows.filter(kind__in=self.kinds) if self.kinds else rows
        return Counter(dict(rows.order_by().values_list(self.per).annotate(Count("pk"))))


# Apps add theirs in `AppConfig.ready`.
limits = [
    Limit(Member, MOST_SEATS, "This table is full: it has {} seats."),
    Limit(
        Member,
        2000,
        "One person can be in {} campaigns and solo games at most.",
        per="user_id",
        within="user_id",
    ),
]


class RowCounter:
    """One action's counts, so that adding a horde costs one query and not one each."""

    def __init__(self) -> None:
        self._counts: dict[tuple[Limit, Any], Counter[Any]] = {}

    def admit(self, row: GameRow) -> None:
        for limit in limits:
            if not limit.covers(row):
                continue
            key, owner = (limit, getattr(row, limit.within)), getattr(row, limit.per)
            # Counted afresh before refusing, since this action may have removed some.
            if key not in self._counts or self._counts[key][owner] >= limit.most:
                self._counts[key] = limit.counts(row)
            if self._counts[key][owner] >= limit.most:
                raise Refusal(limit.message.format(f"{limit.most:,}"))
            self._counts[key][owner] += 1
