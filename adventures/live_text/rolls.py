"""Dice and chances in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.dice import BadDice, parse
from rules.dice.in_text import dice_in

CHANCE = re.compile(
    r"""(?<![\w.,/])(?:
    (?P<in>\d{1,2})(?:[-\s]in[-\s]|\schances?\sin\s|:(?=\d+\schance))
        (?P<out_of>4|6|8|10|12|20|100)
    | (?P<low>\d{1,2})(?:(?:\s?[-–]\s?|\sto\s|\s(?P<or>or)\s)(?P<high>\d{1,2}))?
        \son\s(?:an?\s)?1?d(?P<sides>\d{1,3})
    | (?P<percent>\d{1,2})\s?%(?=\s(?:chance|likely|of\sthe\stime))
    )(?![\w'’])""",
    re.I | re.X,
)


@dataclass(frozen=True)
class Roll:
    start: int
    end: int
    # As the dice box reads it.
    dice: str


def rolls_in(text: str) -> Iterator[Roll]:
    """Chances come first, since "1-2 on 1d6" has dice in it."""
    for match in CHANCE.finditer(text):
        if chance := _chance(match):
            yield Roll(match.start(), match.end(), chance)
    for found in dice_in(text):
        yield Roll(found.start, found.end, text[found.start : found.end])


def _chance(match: re.Match[str]) -> str:
    if match["percent"]:
        written = f"{match['percent']}%"
    elif match["in"]:
        written = f"{match['in']}-in-{match['out_of']}"
    elif match["or"] and int(match["high"]) != int(match["low"]) + 1:
        return ""
    else:
        faces = "-".join(filter(None, (match["low"], match["high"])))
        written = f"{faces} on 1d{match['sides']}"
    try:
        parse(written)
    except BadDice:
        return ""
    return written
