"""Going through a text for its tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from adventures.reading import markup
from adventures.reading.limits import MOST_TABLES
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED, numbers_of
from adventures.reading.source import read_source
from adventures.reading.tables import captions, grids, lists
from adventures.reading.tables.captions import Caption
from adventures.reading.tables.drafts import Draft
from adventures.reading.tables.inline import LEAD_IN, inline_table
from adventures.reading.wrapping import unwrap
from rules.random_tables import Table, check
from rules.refusal import Refusal

NO_TABLE = "There is no table in that. Give each row a line, such as “1-2 Giant rats”."
LONGEST_BARE_ROW = 160


def read_tables(text: str) -> list[Table]:
    """Raises `Refusal` if there is none, or one has a gap or an overlap."""
    wrapped = read_source(text).lines
    lines = list(unwrap(wrapped))
    drafts = (
        list(_drafts(lines, _is_likely))
        or list(_drafts(lines, lambda draft: not draft.is_like_rooms))
        or list(_drafts(lines, lambda draft: True))
        or _bare_lists(wrapped)
    )
    if not drafts:
        raise Refusal(NO_TABLE)
    tables = [draft.table for draft in drafts]
    for table in tables:
        check(table)
    return tables


def _is_likely(draft: Draft) -> bool:
    is_usual = draft.is_numbered and draft.fits_usual_dice and not draft.is_like_rooms
    return draft.is_for_rolling or is_usual


def take_out_tables(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """A module's lines with one for each table, and remarks on those that had to stay as text."""
    kept: list[Line] = []
    remarks = []
    done = 0
    for draft in _drafts(lines, lambda draft: draft.is_for_rolling):
        kept += lines[done : draft.start]
        is_beside_another = done == draft.end
        done = draft.end
        try:
            check(draft.table)
        except Refusal as refusal:
            where = "" if draft.caption.title else f" It starts “{draft.rows[0].text[:40]}”."
            remarks.append(f"{refusal}{where} It is left as text.")
            own = lines[draft.start : draft.end]
            is_inline = len(own) == 1 and not is_beside_another
            kept += own if is_inline else [replace(line, is_verbatim=True) for line in own]
        else:
            kept += _in_place_of(draft, lines[draft.start])
    return [*kept, *lines[done:]], remarks


def _in_place_of(draft: Draft, first: Line) -> Iterator[Line]:
    if draft.before:
        yield replace(first, text=draft.before)
    if names := [name for name in draft.columns if name]:
        yield Line(f"({' · '.join(names)})", after_blank=True, is_verbatim=True)
    table = draft.table
    if not table.title and len(names) == 2 and not captions.COLUMN_NAME.match(names[1]):
        table = replace(table, title=names[1])
    yield Line("", after_blank=True, table=table)
    if draft.after:
        yield Line(draft.after, after_blank=True)


def _drafts(lines: Sequence[Line], is_wanted: Callable[[Draft], bool]) -> Iterator[Draft]:
    index = floor = count = 0
    while index < len(lines):
        found, next_index = _drafts_at(lines, index, floor)
        if found and all(map(is_wanted, found)):
            count += len(found)
            if count > MOST_TABLES:
                raise Refusal(f"That has over {MOST_TABLES:,} tables. Bring in a part at a time.")
            yield from found
            index = floor = found[0].end
        else:
            index = next_index


def _drafts_at(lines: Sequence[Line], index: int, floor: int) -> tuple[list[Draft], int]:
    """Those that start at this line, and where to look next if they aren't wanted."""
    line = lines[index]
    if line.is_verbatim:
        return [], index + 1

    def caption(end: int = index) -> Caption:
        return captions.caption_above(lines[max(floor, end - captions.LINES_ABOVE) : end])

    grid, end = grids.grid_at(lines, index)
    if len(grid) > 1:
        return grids.drafts_of(grid, index, end, caption()), end
    if LEAD_IN.search(line.text) and (draft := inline_table(line.text, index, caption())):
        return [draft], index + 1
    last = lines[index - 1] if index > floor else None
    if numbered := NUMBERED.match(line.text):
        previous = NUMBERED.match(last.text) if last else None
        low = numbers_of(numbered)[0]
        if low not in (1, 2, 3, 4, 11) or (
            previous
            and numbers_of(previous)[0] <= low
            and (
                previous["mark"] == numbered["mark"] and not last.text.endswith(":")  # type: ignore[union-attr]
            )
        ):
            return [], index + 1
        above = lines[index - 2] if index - 1 > floor else None
        has_header = last and captions.is_a_header(last, above, bool(numbered["mark"]))
        header = last.text if last and has_header else ""
        draft = lists.numbered_list(lines, index, caption(index - bool(header)), header)
        return [draft] if draft else [], index + 1
    if markup.BULLET.match(line.text) and not (last and markup.BULLET.match(last.text)):
        draft = lists.bulleted_list(lines, index, caption())
        return [draft] if draft else [], index + 1
    return [], max(end, index + 1)


def _bare_lists(lines: Sequence[Line]) -> list[Draft]:
    """Short lines with no numbers or bullets, perhaps under a title."""
    first = lines[0].text if lines else ""
    is_set_off = len(lines) > 2 and lines[1].after_blank and not lines[2].after_blank
    is_marked = markup.heading_level(first) or markup.is_bold(first) or first.endswith(":")
    dice = captions.dice_in(first)
    has_title = (
        is_set_off
        or is_marked
        or f"1d{len(lines) - 1}" in dice
        and (first.endswith(")") or first.startswith("d"))
    )
    start = 1 if has_title else 0
    texts = [line.text for line in lines[start:]]
    cut = sum(
        text[0].islower() and not markup.is_finished(above) and len(above) > 35
        for above, text in zip(texts, texts[1:], strict=False)
    )
    is_prose = (
        any(len(text) > LONGEST_BARE_ROW or markup.heading_level(text) for text in texts)
        or (cut and any(map(markup.is_finished, texts)))
        or sum(". " in text for text in texts) > len(texts) / 2
    )
    if len(texts) < 3 or is_prose:
        return []
    return [lists.unnumbered(texts, start, len(lines), captions.caption_above(lines[:start]))]
