"""The running fight, as every page shares it. A tap changes few creatures; the rest are kept."""

from dataclasses import dataclass, field
from functools import lru_cache

from campaigns import watching
from campaigns.models import Campaign
from campaigns.queries import Rows, reusing
from encounters.state.roster import Roster


@dataclass
class _LastLook:
    rows: Rows = field(default_factory=dict)
    roster: Roster | None = None


@lru_cache(maxsize=watching.TABLES)
def _last_look(campaign_id: int) -> _LastLook:
    return _LastLook()


def running(campaign: Campaign) -> Roster | None:
    return watching.once(campaign, "fight", lambda: _look(campaign))


def _look(campaign: Campaign) -> Roster | None:
    """Every row is read again and compared, so nothing that is kept can be out of date."""
    last = _last_look(campaign.pk)
    with reusing(last.rows) as rows:
        roster = Roster.running(campaign)
    if roster:
        if last.roster and (last.roster.house, last.roster.clock) == (roster.house, roster.clock):
            roster.inherit(last.roster, _unchanged(last.roster, roster))
        roster.battle  # noqa: B018 (worked out now, while the other pages wait)
    last.rows, last.roster = rows, roster
    return roster


def _unchanged(before: Roster, now: Roster) -> list[int]:
    return [
        pk for pk in now.everyone if pk in before.everyone and _rows(before, pk) == _rows(now, pk)
    ]


def _rows(roster: Roster, pk: int) -> list[int]:
    """Rows with the same key are equal whatever they hold, so these are their identities."""
    who, place = roster.everyone[pk], roster.places[pk]
    group = roster.units[place.group_id].group
    return list(map(id, (who.creature, *who.items, *who.effects, who.curse, place, group)))
