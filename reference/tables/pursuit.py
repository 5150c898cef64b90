from collections.abc import Iterable

from reference.tables.table import Table, table
from rules.evasion import BY_NUMBERS


def _ranges(least: Iterable[int]) -> list[str]:
    """Such as "1", "2–3" and "4+", from where each begins."""
    starts = list(least)
    closed = zip(starts, (start - 1 for start in starts[1:]), strict=False)
    return [*(f"{a}–{b}" if b > a else str(a) for a, b in closed), f"{starts[-1]}+"]


@table
def evasion_outdoors() -> Table:
    rows = [
        [
            fleeing,
            *(f"{n}: {chance}%" for n, chance in zip(_ranges(row), row.values(), strict=True)),
        ]
        for fleeing, row in zip(_ranges(BY_NUMBERS), BY_NUMBERS.values(), strict=True)
    ]
    return Table("Evading outdoors", ["Fleeing", "Few pursuers", "More", "Many"], rows)
