"""Random tables: what makes one whole, and rolling on it (E6)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.dice import BadDice, Dice, Rolled, parse
from rules.dice.in_text import amounts_in
from rules.refusal import Refusal

DEEPEST = 10
MOST_ROLLS = 100
MOST_ROWS = 1000
LONGEST_ROW = 2000
MOST_GAPS_NAMED = 5


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return _span(self.low, self.high)


@dataclass(frozen=True)
class Table:
    # Empty if it was printed without one.
    title: str
    dice: str
    rows: tuple[Row, ...]

    @property
    def name(self) -> str:
        return f"“{self.title}”" if self.title else "The table"

    @property
    def stored_rows(self) -> list[list[int | str]]:
        return [[row.low, row.high, row.text] for row in self.rows]


@dataclass(frozen=True)
class Result:
    table: Table
    rolled: Rolled
    row: Row
    # The row's text, with each of its dice replaced by what they came to.
    text: str


def from_stored(title: str, dice: str, rows: Any) -> Table:
    def is_a_row(row: Any) -> bool:
        return isinstance(row, list) and [type(part) for part in row] == [int, int, str]

    if not isinstance(rows, list) or not all(map(is_a_row, rows)):
        raise Refusal("Each row is its lowest number, its highest number and its text.")
    return Table(title, dice, tuple(Row(*row) for row in rows))


def check(table: Table) -> None:
    """Refuse it unless each result of its dice has exactly one row."""
    if len(table.rows) > MOST_ROWS:
        raise Refusal(f"{table.name} has over {MOST_ROWS:,} rows.")
    possible = _results(table)
    covered: set[int] = set()
    for row in table.rows:
        if len(row.text) > LONGEST_ROW:
            raise Refusal(f"{table.name} has a row of over {LONGEST_ROW:,} characters.")
        if row.low > row.high or row.low not in possible or row.high not in possible:
            raise Refusal(f"{table.name} has a row for {row.numbers}, beyond {table.dice}.")
        own = possible.intersection(range(row.low, row.high + 1))
        if twice := own & covered:
            raise Refusal(f"{table.name} has an overlap: two rows for {_spans(twice)}.")
        covered |= own
    if missing := possible - covered:
        raise Refusal(f"{table.name} has a gap: no row for {_spans(missing)} on {table.dice}.")


def _results(table: Table) -> set[int]:
    try:
        dice = parse(table.dice)
    except BadDice as error:
        raise Refusal(f"{table.name} has dice that can't be read. {error}") from None
    if dice.is_chance or not dice.handfuls or not dice.divisible:
        raise Refusal(f"{table.name} needs plain dice, such as 1d8, 2d6, d66 or d100.")
    return set(dice.ways())


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def _spans(numbers: set[int]) -> str:
    lows = sorted(number for number in numbers if number - 1 not in numbers)
    highs = sorted(number for number in numbers if number + 1 not in numbers)
    named = ", ".join(map(_span, lows[:MOST_GAPS_NAMED], highs))
    return f"{named} and more" if len(lows) > MOST_GAPS_NAMED else named


def named_in(text: str, tables: Sequence[Table]) -> list[Table]:
    """Those that a row sends one to: "[[Omens]]", "roll on Omens" or "the Omens table"."""
    found = []
    lowered = text.casefold()
    for table in sorted(tables, key=lambda table: -len(table.title)):
        if not table.title or table.title.casefold() not in lowered:
            continue
        title = re.escape(table.title.casefold())
        sending = r"\b(?:roll\w*(?: [\w+]+){0,2} on|see|use|consult) (?:the )?(?:table:? )?\W{0,3}"
        ways = rf"\[\[{title}[]|#]|{sending}{title}(?!\w)|(?<!\w){title}\W{{0,3}} table\b"
        if match := re.search(ways, lowered):
            found.append((match.start(), table))
            # So that "Fen Omens" isn't taken for "Omens" too.
            lowered = lowered[: match.start()].ljust(match.end()) + lowered[match.end() :]
    return [table for _, table in sorted(found, key=lambda pair: pair[0])]


def roll(table: Table, dice: Dice, others: Sequence[Table] = ()) -> list[Result]:
    """Its result, and then those of the tables that its row names."""
    results = []
    for result in _roll(table, dice, others, ()):
        results.append(result)
        if len(results) > MOST_ROLLS:
            raise Refusal(f"{table.name} leads to over {MOST_ROLLS} rolls on other tables.")
    return results


def _roll(
    table: Table, dice: Dice, others: Sequence[Table], path: tuple[str, ...]
) -> Iterator[Result]:
    if len(path) == DEEPEST:
        names = ", ".join(dict.fromkeys(f"“{title}”" for title in path))
        raise Refusal(
            f"These tables send you to each other more than {DEEPEST} deep: {names}. "
            "Give one a row that ends it."
        )
    rolled = parse(table.dice).roll(dice, table.title or "The table")
    row = next(row for row in table.rows if row.low <= rolled.total <= row.high)
    yield Result(table, rolled, row, roll_dice_in(row.text, dice))
    for other in named_in(row.text, others):
        yield from _roll(other, dice, others, (*path, table.title))


def roll_dice_in(text: str, dice: Dice) -> str:
    """How many and how much are rolled. A stat line's figures, and damage, are left as dice."""
    said, last = "", 0
    for found in amounts_in(text):
        label = " ".join(text[found.start :].split()[:3]).strip(".,;:()")
        said += f"{text[last : found.start]}{found.dice.roll(dice, label).total:,}"
        last = found.end
    return said + text[last:]
