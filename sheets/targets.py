"""A creature as effects see it, and whom a page offers to aim at."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from campaigns.models import Member
from rules.classes import LAST_HIT_DIE
from rules.effects import Target
from rules.monsters import HitDice
from rules.persons import is_a_person
from sheets import access
from sheets.models import Creature
from sheets.stats import Stats


def as_target(who: Stats) -> Target:
    creature = who.creature
    hit_dice = HitDice(Fraction(min(who.level, LAST_HIT_DIE))) if who.sheet else who.hit_dice
    is_people = creature.kind in (Creature.Kind.CHARACTER, Creature.Kind.HIRELING)
    return Target(
        creature.pk,
        str(creature),
        hit_dice,
        {name: (needs, who.save_bonus(name)) for name, needs in who.saves.items()},
        undead=who.undead,
        person=is_people or is_a_person(creature.name, creature.attacks, hit_dice),
        dead=creature.dead,
        conditions={effect.name: effect.caster_level for effect in who.effects},
        defences=who.defences,
    )


@dataclass(frozen=True)
class Candidates:
    """A group that can be aimed at, as one person may know it."""

    name: str
    members: list[Creature]
    # Whether they are on the side of whoever is aiming.
    friendly: bool


# Fights add here the groups of the running one, or None if this creature isn't in it.
in_a_fight: list[Callable[[Member, Creature], list[Candidates] | None]] = []


def candidates(me: Member, source: Creature | None) -> list[Candidates]:
    """Those in its fight, or else the party. The dead are included."""
    for find in in_a_fight:
        if source and (groups := find(me, source)) is not None:
            return groups
    party = [each for each in access.friends(me.campaign) if not each.away]
    if source and source.is_monster:
        return [Candidates(str(source), [source], True), Candidates("The party", party, False)]
    if source and source not in party:
        party.insert(0, source)
    return [Candidates("The party", party, True)]
