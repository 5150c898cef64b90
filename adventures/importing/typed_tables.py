"""Tables in a room's typed text. Unlike a paste, the rest stays exactly as it was typed."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from adventures.actions.adventures import free_title
from adventures.reading import markup
from adventures.reading.found import FoundAdventure, FoundRoom
from adventures.reading.limits import LONGEST_TITLE
from adventures.reading.line import Line
from adventures.reading.tables import take_out_tables
from rules.random_tables import Table


@dataclass(frozen=True)
class TypedLine(Line):
    # The blank lines and rules down to the next line, which the reader has no use for.
    ending: str = "\n"


@lru_cache(maxsize=16)
def lift_tables(text: str) -> FoundAdventure:
    """One room, with a link in the place of each table, and remarks on any that isn't whole."""
    lines, remarks = take_out_tables(_lines(text))
    tables: dict[str, Table] = {}
    kept = ""
    for line in lines:
        if line.table:
            title = re.sub(r"[\[\]|#]", "", line.table.title)[:LONGEST_TITLE].strip() or "Table"
            title = free_title(title, tables)
            tables[title.casefold()] = replace(line.table, title=title)
            kept = f"{kept.rstrip()}\n\n[[{title}]]\n\n"
        else:
            kept += line.text + (line.ending if isinstance(line, TypedLine) else "\n\n")
    room = FoundRoom("", "", kept.strip() if tables else text)
    return FoundAdventure("", (room,), tuple(tables.values()), tuple(remarks))


def _lines(text: str) -> list[TypedLine]:
    lines: list[TypedLine] = []
    after_blank = in_a_fence = False
    for row in text.split("\n"):
        if lines and (not row.strip() or markup.RULE.fullmatch(row)):
            lines[-1] = replace(lines[-1], ending=f"{lines[-1].ending}{row}\n")
            after_blank = after_blank or not row.strip()
        elif row.strip():
            in_a_fence ^= bool(markup.FENCE.match(row))
            lines.append(TypedLine(row, after_blank, is_verbatim=in_a_fence))
            after_blank = False
    return lines
