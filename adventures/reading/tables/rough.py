"""Rows that may be a table, and the table that they make."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from adventures.reading.numbers import NUMBERS, follows, numbers_of
from adventures.reading.tables.captions import Caption
from adventures.reading.vocabulary import SURELY_A_TABLE
from rules.dice import BadDice, parse
from rules.random_tables import Row, Table

SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
NUMBERS_WITHIN = re.compile(rf"(?<=\s)\**{NUMBERS}[.):]?\**(?:\s+\|)?\s+(?=\S)")


@dataclass(frozen=True)
class RoughTable:
    """It stands in the lines from `start` up to `end`."""

    start: int
    end: int
    rows: list[Row]
    caption: Caption
    columns: list[str] = field(default_factory=list)
    is_numbered: bool = True
    # Its rows have titles and text, as rooms do.
    is_like_rooms: bool = False
    # For a table within a line, the text before and after it.
    before: str = ""
    after: str = ""

    @property
    def span(self) -> tuple[int, int]:
        return min(row.low for row in self.rows), max(row.high for row in self.rows)

    @property
    def table(self) -> Table:
        rows = tuple(sorted(self.rows, key=lambda row: row.low))
        return Table(self.caption.title, self.dice, rows)

    @property
    def dice(self) -> str:
        if not self.is_numbered:
            return f"1d{len(self.rows)}"
        own = [*self.caption.dice, *(re.sub(r"[-+]\d$", "", die) for die in self.caption.dice)]
        fitting = [die for die in own or self.caption.nearby_dice if span_of(die) == self.span]
        return next(iter(fitting or own), "") or _dice_for(*self.span)

    @property
    def is_for_rolling(self) -> bool:
        """Whether a module means it as a random table, and not as a list or a chart."""
        caption = self.caption
        fits = self.span in map(span_of, caption.dice + caption.nearby_dice)
        if not self.is_numbered:
            return self.span in map(span_of, caption.dice)
        if caption.dice and (fits or not self.is_like_rooms):
            return True
        is_no_key = caption.is_in_a_room or SURELY_A_TABLE.search(caption.title)
        if self.is_like_rooms and not is_no_key:
            return False
        has_ranges = any(row.low < row.high for row in self.rows)
        return fits or (self.fits_usual_dice and (caption.is_suggestive or has_ranges))

    @property
    def fits_usual_dice(self) -> bool:
        dice = _dice_for(*self.span)
        sides = int(dice.partition("d")[2])
        return span_of(dice) == self.span and (sides in SIDES[2:] or dice == "d66")


def span_of(dice: str) -> tuple[int, int | None]:
    with suppress(BadDice):
        parsed = parse(dice)
        return parsed.minimum, parsed.maximum
    return 0, 0


def _dice_for(low: int, high: int) -> str:
    if (low, high) == (11, 66):
        return "d66"
    if 1 < low <= 4 and high % low == 0 and high // low in SIDES[2:]:
        return f"{low}d{high // low}"
    return f"1d{high}"


def rows_from(numbered: Sequence[tuple[re.Match[str], str]], caption: Caption) -> list[Row]:
    """From each row's numbers and its text."""
    rows = [Row(*numbers_of(numbers), text) for numbers, text in numbered]
    if len(rows) > 2 and all(row.high == 1 for row in rows):  # Markdown counts these itself.
        return [Row(number, number, row.text) for number, row in enumerate(rows, 1)]
    if rows[-1].high == 0:  # As on a ten-sided die.
        rows[-1] = Row(rows[-1].low or 10, 10, rows[-1].text)
    lowest, highest = span_of(caption.dice[0]) if caption.dice else (0, 0)
    first, last = numbered[0][0], numbered[-1][0]
    if (first["open"] or first["under"]) and 0 < lowest < rows[0].low:
        rows[0] = replace(rows[0], low=lowest)
    if last["open"] and highest and highest > rows[-1].high:
        rows[-1] = replace(rows[-1], high=highest)
    return _unfolded(rows)


def _unfolded(rows: list[Row]) -> list[Row]:
    """A table that is set in columns side by side has further rows within these."""
    done: list[Row] = []
    while len(rows) > 1:
        reads_across = all(not follows(b.low, a.high) for a, b in pairwise(rows))
        left, right, highest_so_far = [], [], rows[-1].high
        for row in rows:
            last = row.high if reads_across else highest_so_far
            # One that starts a column is likelier than one within a cell.
            found = sorted(
                NUMBERS_WITHIN.finditer(row.text),
                key=lambda each: not each.string.endswith("| ", 0, each.start()),
            )
            if within := next((each for each in found if follows(numbers_of(each)[0], last)), None):
                right.append(Row(*numbers_of(within), row.text[within.end() :]))
                row = replace(row, text=row.text[: within.start()].rstrip(" |,;"))
                highest_so_far = right[-1].high
            left.append(row)
        if len(right) < max(2, len(rows) - 2):
            break
        done, rows = done + left, right
    return done + rows
