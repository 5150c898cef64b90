"""Going through a text for its tables."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from adventures.reading import markup
from adventures.reading.limits import MOST_TABLES
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED, numbers_of
from adventures.reading.source import read_source
from adventures.reading.tables import captions, grids, lists
from adventures.reading.tables.bare_lists import bare_list, only_counts
from adventures.reading.tables.captions import Caption
from adventures.reading.tables.inline import LEAD_IN, inline_table
from adventures.reading.tables.rough import RoughTable
from adventures.reading.vocabulary import STEP
from adventures.reading.wrapping import unwrap
from rules.random_tables import Table, check
from rules.refusal import Refusal

NO_TABLE = "There is no table in that. Give each row a line, such as “1-2 Giant rats”."


def read_tables(text: str) -> list[Table]:
    """Raises `Refusal` if there is none, or one has a gap or an overlap."""
    wrapped = read_source(text).lines
    lines = list(unwrap(wrapped))
    rough_tables = (
        (not only_counts(wrapped) and list(_rough_tables(lines, _is_likely)))
        or bare_list(wrapped)
        or list(_rough_tables(lines, lambda rough: not rough.is_like_rooms))
        or list(_rough_tables(lines, lambda rough: True))
    )
    if not rough_tables:
        raise Refusal(NO_TABLE)
    tables = [rough.table for rough in rough_tables]
    for table in tables:
        _check(table)
    return tables


def _check(table: Table) -> None:
    if not any(row.text for row in table.rows):
        raise Refusal(f"{table.name} has numbers, but its column of results is empty.")
    check(table)


def _is_likely(rough: RoughTable) -> bool:
    is_usual = rough.is_numbered and rough.fits_usual_dice and not rough.is_like_rooms
    is_a_procedure = sum(bool(STEP.match(row.text)) for row in rough.rows) > len(rough.rows) / 2
    return rough.is_for_rolling or (is_usual and not is_a_procedure)


def take_out_tables(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """A module's lines with one for each table, and remarks on those that had to stay as text."""
    kept: list[Line] = []
    remarks = []
    done = 0
    for rough in _rough_tables(lines, lambda rough: rough.is_for_rolling):
        kept += lines[done : rough.start]
        is_beside_another = done == rough.end
        done = rough.end
        try:
            _check(rough.table)
        except Refusal as refusal:
            where = "" if rough.caption.title else f" It starts “{rough.rows[0].text[:40]}”."
            remarks.append(f"{refusal}{where} It is left as text.")
            own = lines[rough.start : rough.end]
            is_inline = len(own) == 1 and not is_beside_another
            kept += own if is_inline else [replace(line, is_verbatim=True) for line in own]
        else:
            kept += _in_place_of(rough, lines[rough.start])
    return [*kept, *lines[done:]], remarks


def _in_place_of(rough: RoughTable, first: Line) -> Iterator[Line]:
    if rough.before:
        yield replace(first, text=rough.before)
    if names := [name.removeprefix("dice:").strip() for name in rough.columns if name]:
        yield Line(f"({' · '.join(names)})", after_blank=True, is_verbatim=True)
    table = rough.table
    if not table.title and len(names) == 2 and not captions.COLUMN_NAME.match(names[1]):
        table = replace(table, title=names[1])
    yield Line("", after_blank=True, table=table)
    if rough.after:
        yield Line(rough.after, after_blank=True)


def _rough_tables(
    lines: Sequence[Line], is_wanted: Callable[[RoughTable], bool]
) -> Iterator[RoughTable]:
    index = floor = count = 0
    while index < len(lines):
        found, next_index = _rough_tables_at(lines, index, floor)
        if found and all(map(is_wanted, found)):
            count += len(found)
            if count > MOST_TABLES:
                raise Refusal(f"That has over {MOST_TABLES:,} tables. Bring in a part at a time.")
            yield from found
            index = floor = found[0].end
        else:
            index = next_index


def _rough_tables_at(lines: Sequence[Line], index: int, floor: int) -> tuple[list[RoughTable], int]:
    """Those that start at this line, and where to look next if they aren't wanted."""
    line = lines[index]
    if line.is_verbatim:
        return [], index + 1

    def caption(end: int = index) -> Caption:
        return captions.caption_above(lines[max(floor, end - captions.LINES_ABOVE) : end])

    grid, end = grids.grid_at(lines, index)
    if len(grid) > 1:
        own = caption()
        if not own.title and end < len(lines) and lines[end].text.startswith("Table: "):
            own = replace(own, title=captions.title_of(lines[end].text))  # As Pandoc has it.
        return grids.rough_tables_of(grid, index, end, own), end
    if LEAD_IN.search(line.text) and (rough := inline_table(line.text, index, caption())):
        return [rough], index + 1
    above = lines[max(floor, index - 2) : index]
    rough = None
    if (numbered := NUMBERED.match(line.text)) and _starts_a_list(numbered, above):
        has_header = captions.ends_in_a_header(above, rows_are_marked=bool(numbered["mark"]))
        header = above[-1].text if has_header else ""
        rough = lists.numbered_list(lines, index, caption(index - has_header), header)
    elif markup.BULLET.match(line.text) and not (above and markup.BULLET.match(above[-1].text)):
        rough = lists.bulleted_list(lines, index, caption())
    return [rough] if rough else [], index + 1


def _starts_a_list(numbered: re.Match[str], above: Sequence[Line]) -> bool:
    low = numbers_of(numbered)[0]
    last = NUMBERED.match(above[-1].text) if above else None
    if last and last["mark"] == numbered["mark"] and not last["text"].endswith(":"):
        return low == 1 and numbers_of(last)[0] > 1
    # One whose first rows are missing is still found, under its dice.
    caption = above[-1].text if above else ""
    return low <= 4 or low == 11 or (len(caption) < 60 and bool(captions.dice_in(caption)))
