"""Finding dice in a sentence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.dice.expressions import BadDice, Expression
from rules.dice.notation import parse

# A spaced plus is only a bonus if no word follows it, as one does in "1d6 goblins + 1 chief".
DICE_IN_TEXT = re.compile(
    r"""(?<![\w.])\d{0,3}d(?:\d{1,3}|%)(?![\w%])
    (?:[+\-–−]\d{1,3}(?:d\d{1,3})?(?!\w) | \ [+\-–−]\ \d{1,3}(?!\w|\ (?!hp|damage|[cesgp]p)\w))?
    (?:\ ?[x×*]\ ?\d{1,3}(?:,?\d{3})*(?!\d))?""",
    re.I | re.X,
)
STAT_LINE = re.compile(r"\b(?:AC|HD)\b:? ?[-\d½]")
FOR_LATER = re.compile(r"\b(?:takes?|deals?|dealing|on|roll|damage:?) (?:an? )?\(?$", re.I)
IS_DAMAGE = re.compile(r"\)? (?:(?:points? of )?(?:\w+ )?damage|dmg)\b", re.I)


@dataclass(frozen=True)
class DiceInText:
    start: int
    end: int
    dice: Expression


def dice_in(text: str) -> Iterator[DiceInText]:
    for match in DICE_IN_TEXT.finditer(text):
        with suppress(BadDice):
            yield DiceInText(match.start(), match.end(), parse(match[0]))


def amounts_in(text: str) -> Iterator[DiceInText]:
    """Only the dice that say how many or how much there is."""
    figures = STAT_LINE.search(text)
    for found in dice_in(text[: figures.start()] if figures else text):
        before = text[max(0, found.start - 20) : found.start]
        if not FOR_LATER.search(before) and not IS_DAMAGE.match(text, found.end):
            yield found
