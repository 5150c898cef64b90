"""What became of a fight's foes, and whether the party fled from them."""

from dataclasses import dataclass, replace

from campaigns.snapshot.memo import memo
from encounters.models import Fight, Group
from encounters.state.fates import (
    RAN,
    SLAIN,
    fate_of,
    recorded_fate,
)
from encounters.state.roster import Roster
from rules.conditions import gone as is_gone
from sheets.stats import Stats


@dataclass(frozen=True)
class Foe:
    who: Stats
    group: Group
    # Empty while it is unbeaten.
    fate: str


def party_fled(roster: Roster) -> bool:
    """Of a fight that is over: some ran, and the rest were in no state to."""
    units = (unit for unit in roster.units.values() if unit.side.is_party)
    places = {who.creature: roster.places[who.creature.pk] for u in units for who in u.members}
    fates = [place.fate for creature, place in places.items() if not creature.away]
    foes = (unit for unit in roster.units.values() if not unit.side.is_party)
    has_foes = any(not roster.places[pk].fate for unit in foes for pk in unit.ids)
    is_over = roster.fight.state == Fight.State.OVER
    return is_over and has_foes and all(fates) and not RAN.keys().isdisjoint(fates)


def foes_of(roster: Roster) -> list[Foe]:
    """Those on the tracker, and the beaten who were taken off it."""
    foes = [
        Foe(who, unit.group, fate_of(who) or recorded_fate(roster.places[who.creature.pk], who))
        for unit in roster.units.values()
        for who in unit.members
        if not unit.side.is_party
    ]
    if party_fled(roster):  # Those who were only asleep or held are left to their friends.
        foes = [
            foe if foe.fate == SLAIN or is_gone([foe.fate]) else replace(foe, fate="")
            for foe in foes
        ]
    foes += [
        Foe(removed.who, removed.group, removed.fate)
        for removed in roster.removed.values()
        if removed.fate and not removed.side.is_party
    ]
    monsters = (foe for foe in foes if foe.who.creature.is_monster)
    return sorted(monsters, key=lambda foe: foe.who.creature.pk)


@memo
def lapsed_fates(roster: Roster) -> dict[int, str]:
    """Of a fight that is over: foes whom it left beaten, by something that has since worn off."""
    if roster.fight.state != Fight.State.OVER:
        return {}
    recovered = (foe for foe in foes_of(roster) if not foe.who.helpless)
    return {foe.who.creature.pk: foe.fate for foe in recovered if foe.fate}
