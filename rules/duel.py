"""Wizard duels (D2-D6)."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.conditions import FEEBLEMIND, NO_SPELLS, RISING, UNCONSCIOUS
from rules.dice import Ask, Dice, Faces
from rules.time import DAY, HOUR

DuelOutcome = Literal["caster", "locked", "counter"]


@dataclass(frozen=True)
class Backlash:
    """A line of the Effects chart."""

    face: int
    told: str
    condition: str = ""
    rounds: int = 0
    damage: int = 0
    faces: Faces = ()
    blast: bool = False
    # Rolled for the hours that its condition lasts or, with no condition, for its damage.
    ask: Ask | None = None


EFFECTS = (
    Backlash(1, "the mind goes blank", FEEBLEMIND, DAY),
    Backlash(2, "struck senseless", UNCONSCIOUS, ask=Ask("hours unconscious", 4, 2)),
    Backlash(3, "the magic is burnt out", NO_SPELLS, DAY),
    Backlash(4, "a blast, 20 ft all round", blast=True),
    Backlash(5, "the spell bites back", ask=Ask("backlash", 6)),
    # The rest of this round, and all of the next.
    Backlash(6, "hurled 10 ft", RISING, 2),
)


def outcome(caster_total: int, counter_total: int) -> DuelOutcome:
    if caster_total == counter_total:
        return "locked"
    return "caster" if caster_total > counter_total else "counter"


def contest(
    caster: tuple[str, int], counter: tuple[str, int], dice: Dice
) -> tuple[int, int, DuelOutcome]:
    """Each is a name and a level. Returns their faces, and who won."""
    (first,), (second,) = dice.roll_all([Ask(f"{name}: duel", 6) for name, _ in (caster, counter)])
    return first, second, outcome(first + caster[1], second + counter[1])


def backlash(name: str, dice: Dice) -> Backlash:
    (face,) = dice.roll(f"{name}: Effect", len(EFFECTS))
    effect = EFFECTS[face - 1]
    if effect.ask is None:
        return effect
    faces = dice.roll_sum(f"{name}: {effect.ask.label}", effect.ask.sides, effect.ask.count)
    if effect.condition:
        return replace(effect, rounds=sum(faces) * HOUR, faces=faces)
    return replace(effect, damage=sum(faces), faces=faces)
