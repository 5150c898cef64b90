"""Gaining levels, and losing them to a drain (X2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.classes.definitions import HIGHEST_LEVEL, LAST_HIT_DIE, MOST_XP, CharacterClass
from rules.dice import Ask, Dice
from rules.health import Health
from rules.monsters import HitDice
from rules.refusal import Refusal

LEAST_FROM_A_DIE = 1


@dataclass(frozen=True)
class Career:
    """All of a character that a change of level reads or changes. `con` is the modifier."""

    class_: CharacterClass
    hit_die: int
    con: int
    level: int
    xp: int
    health: Health
    # By level. A drained level keeps its roll for when it comes back.
    hit_die_rolls: Mapping[int, int] = field(default_factory=dict)
    # The XP that went with each drained level, the latest last.
    drained: tuple[int, ...] = ()


@dataclass(frozen=True)
class LevelChange:
    after: Career
    # The hit dice, and the hit points that they came to.
    faces: tuple[int, ...]
    hit_points: int


def hit_points(class_: CharacterClass, levels: range, faces: Sequence[int], con: int) -> int:
    """What `levels` add: each die plus CON and 1 at least, then the flat figure from level 10."""
    flat_levels = sum(level > LAST_HIT_DIE for level in levels)
    from_dice = sum(max(LEAST_FROM_A_DIE, face + con) for face in faces)
    return from_dice + flat_levels * class_.flat_hit_points


def roll_hit_points(who: Career, levels: range, dice: Dice) -> LevelChange:
    """Only the hit dice that have never been rolled are. Its health is left as it is."""
    with_a_die = [level for level in levels if level <= LAST_HIT_DIE]
    unrolled = [level for level in with_a_die if level not in who.hit_die_rolls]
    thrown = dice.roll_all([Ask(f"Hit die for level {level}", who.hit_die) for level in unrolled])
    new = {level: face for level, (face,) in zip(unrolled, thrown, strict=True)}
    rolls = {**who.hit_die_rolls, **new}
    faces = tuple(rolls[level] for level in with_a_die)
    total = hit_points(who.class_, levels, faces, who.con)
    return LevelChange(replace(who, hit_die_rolls=rolls), faces, total)


def check_level(class_: CharacterClass, level: int) -> None:
    if level > class_.top_level:
        top = f"The {class_.name} class ends at level {class_.top_level}"
        raise Refusal(f"{top}, so it has no level {level}.", "level")


def most_xp_from_one_award(
    class_: CharacterClass, level: int, xp: int, typed_goal: int | None = None
) -> int | None:
    """The total that is 1 XP short of a second level (E8). None if there is no second to reach.

    A level that was earned before, and hasn't been taken yet, is not this award's doing.
    """
    while (goal := class_.xp_for(level + 1)) is not None and xp >= goal:
        level += 1
    second = class_.xp_for(level + 2)
    # A sheet whose own goal is past that has left its class's table behind.
    if second is None or (typed_goal is not None and typed_goal >= second):
        return None
    return second - 1


def level_up(who: Career, dice: Dice) -> LevelChange:
    """A level that is earned again is no longer there to be restored."""
    if who.level >= HIGHEST_LEVEL:
        raise Refusal(f"Level {HIGHEST_LEVEL} is the highest there is.")
    level = who.level + 1
    rolled = roll_hit_points(who, range(level, level + 1), dice)
    health = who.health.grown(rolled.hit_points)
    after = replace(rolled.after, level=level, health=health, drained=who.drained[:-1])
    return replace(rolled, after=after)


def drain(who: Career, name: str) -> LevelChange:
    """Take a level, its hit points, and XP down to the least for the level below."""
    if not survives_a_drain(who.level):
        raise Refusal(f"{name} has no level to spare: draining the last one is death.")
    rolls = dict(who.hit_die_rolls)
    faces: tuple[int, ...] = ()
    if who.level <= LAST_HIT_DIE:
        faces = (rolls.setdefault(who.level, _likely_roll(who)),)
    lost = hit_points(who.class_, range(who.level, who.level + 1), faces, who.con)
    level = who.level - 1
    xp = min(who.xp, who.class_.xp_for(min(level, who.class_.top_level)) or 0)
    after = replace(
        who,
        level=level,
        xp=xp,
        health=who.health.drained(lost),
        hit_die_rolls=rolls,
        drained=(*who.drained, who.xp - xp),
    )
    return LevelChange(after, faces, lost)


def survives_a_drain(level: int) -> bool:
    """Losing the last level, or the last Hit Die, is death (F1)."""
    return level > 1


def drain_hit_dice(hit_dice: HitDice, health: Health) -> tuple[HitDice, Health]:
    """For one with no class, and more than one die: a die goes, with its share of hit points."""
    dice = hit_dice.whole_dice
    modifier = max(hit_dice.modifier, -max(dice - 1, 1))
    weaker = replace(hit_dice, dice=Fraction(dice - 1), modifier=modifier)
    return weaker, health.drained(health.max_hp // dice)


def restore(who: Career, dice: Dice) -> LevelChange:
    """Give back the level that was last drained, with its XP."""
    return level_up(replace(who, xp=min(who.xp + who.drained[-1], MOST_XP)), dice)


def _likely_roll(who: Career) -> int:
    """What a level's die must have shown, on a sheet that came without its rolls."""
    return max(1, who.health.max_hp // who.level) - who.con
