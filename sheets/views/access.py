"""A creature's stats, for someone who may run it."""

from campaigns.models import Member
from rules.refusal import Refusal
from sheets import access, stats
from sheets.stats import Stats


def figures_of(me: Member, creature_id: int) -> Stats:
    return stats.load_one(access.my_creature(me, creature_id), me.campaign.house)


def able_figures(me: Member, creature_id: int) -> Stats:
    """For something that the creature does by choice."""
    who = figures_of(me, creature_id)
    if who.raging and not me.is_gm:
        raise Refusal(f"{who.creature} is raging. The GM acts for the beast until it passes.")
    return who
