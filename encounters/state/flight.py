"""The sides that are in flight, worked out from who has run and who still could."""

from campaigns.snapshot.memo import memo
from encounters.state.fates import flight_conditions
from encounters.state.roster import Roster
from rules.combat import flight, retreats
from rules.combat.flight import Flight, Speeds
from sheets.stats import Stats


@memo
def speed_of(who: Stats) -> int | None:
    return who.feet


def speeds_in(roster: Roster) -> Speeds:
    return {pk: speed_of(who) for pk, who in roster.everyone.items()}


def flights(roster: Roster) -> dict[int, Flight]:
    """By side."""
    away = {pk for pk, who in roster.everyone.items() if who.effects and flight_conditions(who)}
    if not (away or retreats.on_their_way_out(roster.battle)):
        return {}
    feet = speeds_in(roster)
    found = (flight.flight_of(roster.battle, side.pk, feet, away) for side in roster.sides)
    return {each.side: each for each in found if each}
