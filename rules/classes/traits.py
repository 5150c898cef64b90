"""Traits: a name and a line, and for some a figure that the rules read (K4)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.classes.lists import read_lines, read_names
from rules.refusal import Refusal

LONGEST_NAME = 40


@dataclass(frozen=True)
class Trait:
    name: str
    line: str = ""
    missile_bonus: int = 0
    shoots_on_the_move: bool = False  # P6
    # In feet.
    dark_sight: int = 0
    immunities: tuple[str, ...] = ()
    # It is shown for the table to apply, and no rule adds it.
    ac_against_large: int = 0


def read_traits(text: str) -> tuple[Trait, ...]:
    """A line each, as "Name: what it does"."""
    traits = []
    for line in read_lines(text):
        name, _, rest = line.partition(":")
        if not 1 <= len(name.strip()) <= LONGEST_NAME:
            raise Refusal(
                f"“{line[:30]}” needs a short name and a colon, as in “Woodwise: never lost”."
            )
        traits.append(Trait(name.strip(), rest.strip()))
    return tuple(traits)


def traits_with_figures(fields: Mapping[str, Any]) -> Iterator[Trait]:
    """Their lines are written from their figures, so that the two can't disagree."""
    if feet := fields["dark_sight"]:
        yield Trait("Sees in the dark", f"to {feet} ft", dark_sight=feet)
    if immunities := read_names(fields["immunities"]):
        yield Trait("Immune", f"to {', '.join(immunities)}", immunities=immunities)
    if fields["shoots_on_the_move"]:
        yield Trait("Shoots on the move", "with no penalty", shoots_on_the_move=True)
    if bonus := fields["missile_bonus"]:
        yield aim(bonus)
    if bonus := fields["ac_against_large"]:
        line = f"AC is {bonus} better against large foes: remind the GM"
        yield Trait("Hard to hit", line, ac_against_large=bonus)


def aim(bonus: int) -> Trait:
    name = "Good shot" if bonus > 0 else "Poor shot"
    return Trait(name, f"{bonus:+} to hit with missiles", missile_bonus=bonus)
