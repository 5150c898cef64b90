"""A section's lines as tidy Markdown."""

import re
from collections.abc import Collection, Iterator, Sequence

from adventures.reading import figures, markup, obsidian
from adventures.reading.limits import LONGEST_ROOM
from adventures.reading.line import Line
from adventures.reading.read_aloud import LABEL, split_read_aloud
from adventures.reading.stat_lines import stat_spans


def tidy(lines: Sequence[Line], is_room: bool, tables: Collection[str]) -> str:
    """`tables` are the titles of the adventure's tables, in lower case."""
    lines = list(_with_quotations(lines, is_room))
    in_a_stat_line: set[int] = set()
    for span in stat_spans([line.text for line in lines]):
        in_a_stat_line.update(range(span.start + 1, span.end))
    pieces = []
    for index, line in enumerate(lines):
        if index:
            pieces.append(_joint(lines[index - 1], line, index in in_a_stat_line))
        if line.table:
            pieces.append(f"[[{line.table.title}]]")
        elif line.is_verbatim:
            pieces.append(line.text)
        else:
            pieces.append(obsidian.without_links(_with_plain_bullet(line.text), tables))
    return "".join(pieces).strip()


def _with_quotations(lines: Sequence[Line], is_room: bool) -> Iterator[Line]:
    is_announced = False
    for line in lines:
        text = line.text.strip()
        if line.is_verbatim or line.table or text.startswith(">") or figures.has_figures(text):
            yield line
        elif LABEL.fullmatch(text.lstrip("# ")):
            is_announced = True
            continue
        elif is_announced:
            yield Line(f"> {text}", after_blank=True)
        elif (is_room or LABEL.match(text)) and (split := split_read_aloud(text))[0]:
            yield Line(f"> {split[0]}", after_blank=True)
            if split[1]:
                yield Line(split[1], after_blank=True)
        else:
            yield line
        is_announced = False


def _with_plain_bullet(text: str) -> str:
    if not markup.LIST_ITEM.match(text) or figures.HP_ROW.match(text):
        return text.strip()
    return re.sub(r"^(\s*)[•●▪◦‣▶►■·–]\s*", r"\1- ", text)


def _joint(last: Line, line: Line, is_in_a_stat_line: bool) -> str:
    if last.text.startswith(">") and line.text.startswith(">"):
        return "\n>\n" if line.after_blank or not markup.LIST_ITEM.match(line.text[2:]) else "\n"
    if is_in_a_stat_line and not markup.heading_level(last.text):
        return "\n"
    is_a_list = markup.LIST_ITEM.match(last.text) and markup.LIST_ITEM.match(line.text)
    is_a_grid = "|" in last.text and "|" in line.text
    is_tight = is_a_list or is_a_grid or (last.is_verbatim and line.is_verbatim)
    return "\n" if is_tight and not line.after_blank else "\n\n"


def in_parts(text: str) -> list[str]:
    """None is too long for a room. They part between paragraphs where they can."""
    parts, start = [], 0
    while len(text) - start > LONGEST_ROOM:
        half, limit = start + LONGEST_ROOM // 2, start + LONGEST_ROOM
        cuts = (text.rfind(gap, half, limit) for gap in ("\n\n", "\n", " "))
        end = next((cut for cut in cuts if cut > 0), limit)
        parts.append(text[start:end].strip())
        start = end
    return [*parts, text[start:].strip()]
