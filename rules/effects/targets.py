"""Whom effects can touch (M3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules.defences import NO_DEFENCES, Defences
from rules.effects.vocabulary import Does, Effects, Only
from rules.monsters import HitDice

IMMUNE = "immune to "


@dataclass(frozen=True)
class Target:
    """A creature, as far as effects care."""

    id: int
    # The name on its dice.
    label: str
    hit_dice: HitDice
    # By kind of save: the number that it needs, and what it adds.
    saves: Mapping[str, tuple[int, int]]
    undead: bool = False
    person: bool = False
    dead: bool = False
    # By name, each with the level of the caster who began it, if magic did.
    conditions: Mapping[str, int | None] = field(default_factory=dict)
    defences: Defences = NO_DEFENCES


def is_lone(effects: Effects, targets: Sequence[Target]) -> bool:
    """Whether it falls on one: the only one aimed at, or one of a group who are all too big."""
    if len(targets) == 1:
        return bool(effects.lone_hit_dice or effects.lone_save_bonus)
    return (
        bool(effects.lone_hit_dice)
        and all(why_immune(effects, target) for target in targets)
        and not all(why_immune(effects, target, lone=True) for target in targets)
    )


def why_immune(effects: Effects, target: Target, *, lone: bool = False) -> str:
    """Empty if it isn't. The reason gives a monster's figures away."""
    if target.dead != (effects.does == Does.REVIVES):
        return "dead" if target.dead else "not dead"
    if effects.only == Only.UNDEAD and not target.undead:
        return "not undead"
    if effects.only in (Only.LIVING, Only.PERSONS) and target.undead:
        return "undead"
    if effects.only == Only.PERSONS and not target.person:
        return "not a person"
    most = effects.lone_hit_dice if lone and effects.lone_hit_dice else effects.most_hit_dice
    if most and _size(target.hit_dice) > _size(HitDice.parse(most)):
        return f"over {most} HD"
    if effects.is_hostile and not target.defences.percent(effects.resisted_as):
        return f"{IMMUNE}{effects.resisted_as}"
    return ""


def within_reach(
    effects: Effects, targets: Sequence[Target], most: int | None, hit_dice: int | None
) -> list[Target]:
    """The first so many, or the weakest that fit. Those who already have its condition go last."""
    ordered = sorted(targets, key=lambda target: effects.condition in target.conditions)
    if hit_dice is None:
        return ordered[:most]
    ordered.sort(key=lambda each: (effects.condition in each.conditions, _size(each.hit_dice)))
    reached = []
    for target in ordered[:most]:
        # Less than one die counts as one, and a plus counts for nothing.
        cost = max(1, target.hit_dice.whole_dice)
        if cost <= hit_dice:
            hit_dice -= cost
            reached.append(target)
    return reached


def _size(hit_dice: HitDice) -> tuple[Fraction, int]:
    return hit_dice.dice, hit_dice.modifier
