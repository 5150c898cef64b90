"""What a table is, and how figures are written in one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
Row = Sequence[object]

DASH = "–"


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading. A `wordy` table wraps, and the rest scroll."""

    caption: str
    head: Row
    rows: Sequence[Row]
    note: str = ""
    wordy: bool = False
    # The words and the address of a page that has more.
    link: tuple[str, str] | None = None

    @property
    def words(self) -> list[str]:
        """Without the dice, as a search for D6 means the rule."""
        cells = (self.caption, self.note, *self.head, *(cell for row in self.rows for cell in row))
        return [word for cell in cells for word in str(cell).split() if word[:2].isalpha()]


TABLES: dict[str, Callable[[], Table]] = {}


def table(build: Callable[[], Table]) -> Callable[[], Table]:
    TABLES[build.__name__] = build
    return build


def runs(keys: Iterable[K], look_up: Callable[[K], V]) -> list[tuple[str, V]]:
    """Neighbours with the same answer share a row, such as "4–5"."""
    groups = [(list(same), answer) for answer, same in groupby(keys, look_up)]
    return [(f"{k[0]}–{k[-1]}" if len(k) > 1 else str(k[0]), answer) for k, answer in groups]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


def chart_cell(cell: int | str) -> int | str:
    return DASH if cell == "-" else cell
