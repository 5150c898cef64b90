"""Spells are kept by an app above this one, which says here who has any."""

from collections.abc import Callable
from typing import Any

from campaigns.models import Campaign, Member
from sheets import access, stats
from sheets.models import Creature
from sheets.stats import Stats

# Each gives a caster's "template" for the sheet and the "book" that it shows, or else None.
panels: list[Callable[[Stats, Campaign], dict[str, Any] | None]] = []
# Each says whether a creature has a use for the Magic tab.
caster_tests: list[Callable[[Stats, Campaign], bool]] = []


def panel(who: Stats, campaign: Campaign) -> dict[str, Any] | None:
    return next(filter(None, (each(who, campaign) for each in panels)), None)


def casts(who: Stats, campaign: Campaign) -> bool:
    return any(test(who, campaign) for test in caster_tests)


def my_casters(me: Member) -> list[Creature]:
    mine = stats.load(access.living_run_by(me), me.campaign)
    return [who.creature for who in mine if casts(who, me.campaign)]
