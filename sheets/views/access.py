"""A creature's stats, for someone who may run it."""

from campaigns.models import Member
from rules.refusal import Refusal
from sheets import access, stats
from sheets.stats import Stats


def stats_of(me: Member, creature_id: int) -> Stats:
    return stats.load_one(access.my_creature(me, creature_id), me.campaign)


def stats_to_act(me: Member, creature_id: int) -> Stats:
    """For something that the creature does by choice."""
    who = stats_of(me, creature_id)
    if who.raging and not me.is_gm:
        raise Refusal(f"{who.creature} is raging. The GM acts for the beast until it passes.")
    return who
