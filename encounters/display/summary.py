"""A fight that is over, summed up for the GM."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from encounters.actions import experience, outcome
from encounters.display import wording
from encounters.models import Deed
from encounters.state.fates import LEFT_BEHIND, RAN, fate_of, recorded_fate
from encounters.state.foes import foes_of, party_fled
from encounters.state.roster import Roster
from rules.combat.retreats import Retreat, Withdraw
from rules.conditions import FLED
from sheets.actions.conditions import time_left_to_live
from sheets.stats import Stats


@dataclass(frozen=True)
class Aftermath:
    """What a higher app adds to the summary. Its template finds this as `aftermath`."""

    template: str
    context: dict[str, Any]
    # The words and the address of where play goes on, if that isn't the table.
    way_on: tuple[str, str] | None = None


aftermaths: list[Callable[[Roster], Aftermath]] = []


def summary(roster: Roster) -> dict[str, Any]:
    friends = [who for who in roster.everyone.values() if not who.creature.is_monster]
    standing = sum(not foe.fate for foe in foes_of(roster))
    fled = party_fled(roster)
    added = [aftermath(roster) for aftermath in aftermaths]
    return {
        "aftermaths": added,
        "way_on": next((each.way_on for each in added if each.way_on), None),
        "party_fled": fled,
        "who_ran": _who_ran(roster, friends, party_fled=fled),
        "foes": [f"{named.text}: {fates}" for named, fates in outcome.beaten(roster)],
        "standing": standing,
        "losses": _losses(roster, friends, party_fled=fled),
        "raging": [str(who.creature) for who in friends if who.raging],
        "rising": [who.creature for who in roster.everyone.values() if _will_rise(who)],
        "dying": [
            time_left_to_live(effect, who.creature, roster.clock)
            for who in friends
            for effect in who.effects
            if effect.fatal and effect.ends_at and not who.creature.dead
        ],
        "xp_owed": experience.xp_owed(roster),
        "xp_shared": experience.xp_shared(roster),
        "shared": roster.fight.shared,
    }


def _will_rise(who: Stats) -> bool:
    return who.plight == "down" and who.defences.rises


def _losses(roster: Roster, friends: list[Stats], *, party_fled: bool) -> list[str]:
    losses = []
    for who in friends:
        fate = recorded_fate(roster.places[who.creature.pk], who)
        if party_fled and fate and fate not in RAN and not who.creature.dead:
            plight = "" if fate == LEFT_BEHIND else f"{fate}, "
            losses.append(f"{who.creature} ({plight}{LEFT_BEHIND})")
        elif who.helpless:
            losses.append(f"{who.creature} ({fate_of(who)})")
    return losses


def _who_ran(roster: Roster, friends: list[Stats], *, party_fled: bool) -> list[str]:
    """Such as "Withdrew: Fenn." Foes who got away are among the beaten."""
    kinds = {Withdraw.kind: "Withdrew", Retreat.kind: "Retreated"}
    ran: dict[str, dict[int, None]] = {"Withdrew": {}, "Retreated": {}, "Fled": {}}
    deeds = Deed.objects.filter(fight=roster.fight, kind__in=kinds, skipped=False)
    for deed in deeds.order_by("pk"):
        ran[kinds[deed.kind]] |= dict.fromkeys(pk for pk in deed.who if pk in roster.everyone)
    if not party_fled:
        ids = (who.creature.pk for who in friends)
        ran["Fled"] = dict.fromkeys(pk for pk in ids if roster.places[pk].fate == FLED.lower())
    return [f"{how}: {_by_group(roster, ids)}." for how, ids in ran.items() if ids]


def _by_group(roster: Roster, ids: Collection[int]) -> str:
    groups = ([pk for pk in unit.ids if pk in ids] for unit in roster.units.values())
    return ", ".join(wording.who(roster, these) for these in groups if these)
