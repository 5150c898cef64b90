"""Named rolls, whose chance goes by level: thief skills, hiding, listening (K1, X14, E1)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from rules.classes.lists import read_lines
from rules.dice import parse
from rules.refusal import Refusal

LONGEST_NAME = 40
_SECRET = re.compile(r"\((?:secret|gm)\)$", re.IGNORECASE)
_FROM_LEVEL = re.compile(r" (?:from|at) (?:level )?([0-9]{1,2})$", re.IGNORECASE)


@dataclass(frozen=True)
class Chance:
    """A named roll at one level. `odds` is as a player would write it: "35%" or "2-in-6"."""

    name: str
    odds: str
    # Whether only the GM sees the die.
    secret: bool = False


@dataclass(frozen=True)
class NamedRoll:
    name: str
    # From this level on, these odds.
    steps: tuple[tuple[int, str], ...]
    secret: bool = False

    def at(self, level: int) -> Chance | None:
        reached = [odds for first, odds in self.steps if first <= level]
        return Chance(self.name, reached[-1], self.secret) if reached else None


def chances(rolls: Iterable[NamedRoll], level: int) -> dict[str, Chance]:
    """By name in lower case. Of two with one name the better counts, and is secret if either is."""
    found: dict[str, Chance] = {}
    for roll in rolls:
        if (chance := roll.at(level)) is None:
            continue
        if other := found.get(roll.name.casefold()):
            odds = max(other.odds, chance.odds, key=_mean)
            chance = Chance(other.name, odds, other.secret or chance.secret)
        found[roll.name.casefold()] = chance
    return found


def as_dice(odds: str) -> str:
    """A percentage in the dice box's notation. Past 100 it only offsets penalties."""
    percent = odds.strip().removesuffix("%").strip()
    if odds.strip().endswith("%") and percent.isdecimal():
        return f"{min(int(percent), 100)}-in-100"
    return odds


def _mean(odds: str) -> Fraction:
    return parse(as_dice(odds)).mean


def read_rolls(text: str) -> tuple[NamedRoll, ...]:
    """A line each: "Climb: 87%, 88%, 89%", or "Track (secret): 2-in-6, 3-in-6 from 5"."""
    return tuple(map(_read_roll, read_lines(text)))


def _read_roll(line: str) -> NamedRoll:
    heading, _, listed = (part.strip() for part in line.partition(":"))
    name = _SECRET.sub("", heading).strip()
    if not (1 <= len(name) <= LONGEST_NAME and listed.strip(", ")):
        raise Refusal(f"“{line[:30]}” needs a short name and a chance, as in “Track: 2-in-6”.")
    steps: list[tuple[int, str]] = []
    for step in filter(None, map(str.strip, listed.split(","))):
        last_level = steps[-1][0] if steps else 0
        stated = _FROM_LEVEL.search(step)
        level = int(stated[1]) if stated else last_level + 1
        if level <= last_level:
            raise Refusal(f"{name}: the levels must rise from 1, and “{step[:30]}” doesn't.")
        steps.append((level, _read_odds(name, _FROM_LEVEL.sub("", step).strip())))
    return NamedRoll(name, tuple(steps), secret=name != heading)


def _read_odds(name: str, odds: str) -> str:
    try:
        is_chance = len(odds) <= 12 and parse(as_dice(odds)).is_chance
    except Refusal:
        is_chance = False
    if not is_chance:
        raise Refusal(f"{name}: “{odds[:20]}” isn't a chance. Write it as 35% or 2-in-6.")
    return odds
