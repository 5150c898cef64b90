"""Who is exploring."""

from collections.abc import Sequence

from campaigns.log.lines import Part
from campaigns.models import Campaign
from sheets import access, stats
from sheets.models import Creature
from sheets.stats import Stats


def here(campaign: Campaign) -> list[Creature]:
    return [each for each in access.friends(campaign) if not (each.dead or each.away)]


def able(campaign: Campaign) -> list[Stats]:
    """Those who are on their feet, and free to act."""
    return [who for who in stats.load(here(campaign), campaign) if not who.helpless]


def speakers(campaign: Campaign) -> list[Stats]:
    return [who for who in able(campaign) if who.sheet]


def listed(parts: Sequence[Part]) -> Part:
    """For the log, with commas between."""
    return [[", " if number else "", part] for number, part in enumerate(parts)]
