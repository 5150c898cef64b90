"""How a fight came out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.act import Act
from campaigns.log.lines import Part, Span, harm, strong
from campaigns.models import Campaign
from encounters.models import Fight, Group
from encounters.state.fates import fate_of, recorded_fate
from encounters.state.roster import Roster
from rules.health import Health
from sheets.stats import Stats

MOST_UNSHARED = 20


@dataclass(frozen=True)
class Foe:
    who: Stats
    group: Group
    # Empty while it is unbeaten.
    fate: str


def record_fates(act: Act, roster: Roster, these: Iterable[Stats]) -> None:
    """Sleepers wake and holds end, but who was beaten when it left the fight stays so."""
    for who in these:
        if fate := fate_of(who):
            act.change(roster.places[who.creature.pk], fate=fate)


def reopen(act: Act, roster: Roster) -> None:
    """The fight goes on: its outcome is open again, and more XP may come to be owed."""
    act.change(roster.fight, xp_shared=xp_shared(roster))
    for place in roster.places.values():
        act.change(place, fate="")


def _foes(roster: Roster) -> list[Foe]:
    """Those on the tracker, and the beaten who were taken off it."""
    foes = [
        Foe(who, unit.group, fate_of(who) or recorded_fate(roster.places[who.creature.pk], who))
        for unit in roster.units.values()
        for who in unit.members
        if not unit.side.is_party
    ]
    foes += [
        Foe(removed.who, removed.group, removed.fate)
        for removed in roster.removed.values()
        if removed.fate and not removed.side.is_party
    ]
    monsters = (foe for foe in foes if foe.who.creature.is_monster)
    return sorted(monsters, key=lambda foe: foe.who.creature.pk)


def experience(roster: Roster) -> int:
    """For every foe slain, routed or otherwise out of the fight (X8)."""
    return sum(foe.who.xp_for_beating for foe in _foes(roster) if foe.fate)


def xp_shared(roster: Roster) -> int:
    fight = roster.fight
    if fight.xp_shared is None:
        return experience(roster) if fight.shared else 0
    return fight.xp_shared


def xp_owed(roster: Roster) -> int:
    return max(0, experience(roster) - xp_shared(roster))


def record_sharing(act: Act, rosters: Iterable[Roster], xp: int) -> None:
    """Set `xp` against these fights, the oldest first. Any that gets none of its own still owes."""
    for roster in sorted(rosters, key=lambda roster: roster.fight.pk):
        owed = xp_owed(roster)
        paid = min(xp, owed)
        xp -= paid
        if paid or not owed:
            act.change(roster.fight, xp_shared=xp_shared(roster) + paid, shared=True)


def beaten(roster: Roster) -> list[tuple[Span, str]]:
    """By kind, such as Goblins and "3 slain, 27 fled". The hidden are counted apart."""
    kinds: dict[tuple[str, bool], list[Foe]] = {}
    for foe in _foes(roster):
        if foe.fate:
            kinds.setdefault((foe.who.creature.name, foe.who.creature.secret), []).append(foe)
    return [_kind(roster, foes) for foes in kinds.values()]


def _kind(roster: Roster, foes: list[Foe]) -> tuple[Span, str]:
    creatures = [foe.who.creature for foe in foes]
    if len(foes) == 1:
        return creatures[0].named, foes[0].fate
    fates = Counter(foe.fate for foe in foes)
    named = roster.public_names.for_the_log(foes[0].group.name, creatures)
    return named, ", ".join(f"{count} {fate}" for fate, count in fates.items())


def toll(roster: Roster, before: Mapping[int, Health]) -> list[Part]:
    """What a phase cost, in one line for the GM to read out. The hidden are left out of it."""
    fates: dict[str, list[Part]] = {"Slain": [], "Down": [], "Hurt": []}
    for unit in roster.units.values():
        fell: dict[str, list[int]] = {}
        for creature in (who.creature for who in unit.visible):
            was = before[creature.pk]
            if creature.dead > was.dead or was.standing > creature.health.standing:
                fell.setdefault("Slain" if creature.dead else "Down", []).append(creature.pk)
            elif creature.hp < was.hp and not creature.is_monster:
                fates["Hurt"].append([creature.named, harm(f" {creature.hp - was.hp}")])
        for fate, ids in fell.items():
            how_many = f"{len(ids)} " if len(ids) > 1 else ""
            fates[fate].append([how_many, roster.named(ids)])
    return [
        [strong(f"{fate}: "), names[0], [[", ", name] for name in names[1:]], ". "]
        for fate, names in fates.items()
        if names
    ]


def summary(roster: Roster) -> dict[str, Any]:
    friends = [who for who in roster.everyone.values() if not who.creature.is_monster]
    standing = sum(not foe.fate for foe in _foes(roster))
    return {
        "foes": [f"{named.text}: {fates}" for named, fates in beaten(roster)],
        "standing": standing,
        "losses": [f"{who.creature} ({fate_of(who)})" for who in friends if who.helpless],
        "raging": [str(who.creature) for who in friends if who.raging],
        "xp_owed": xp_owed(roster),
        "xp_shared": xp_shared(roster),
        "shared": roster.fight.shared,
    }


def unshared(campaign: Campaign) -> list[Roster]:
    """The latest fights whose XP is still to be given, as tables often do at the evening's end."""
    over = Fight.objects.filter(campaign=campaign, state=Fight.State.OVER, shared=False)
    return [Roster(fight, campaign) for fight in over.order_by("-pk")[:MOST_UNSHARED]]
