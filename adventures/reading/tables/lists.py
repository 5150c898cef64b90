"""Tables that are set out as lists, a row to a line."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adventures.reading import figures, markup
from adventures.reading.keys import opening_of
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED, follows, numbers_of, text_of
from adventures.reading.tables.captions import DIE, Caption, dice_in
from adventures.reading.tables.rough import RoughTable, rows_from, span_of
from rules.random_tables import MOST_ROWS, Row

COLUMN_GAP = re.compile(r"\t\s*|(?<![.!?:])  +|   +")
# Lines that aren't numbered, between one row and the next.
MOST_BETWEEN = 8


def numbered_list(
    lines: Sequence[Line], start: int, caption: Caption, header: str
) -> RoughTable | None:
    caption = replace(caption, dice=dice_in(header) or caption.dice)
    highest = max((span_of(die)[1] or 0 for die in caption.dice), default=0)
    rows: list[tuple[re.Match[str], list[str]]] = []
    index: int | None = start
    end = start
    while index is not None and len(rows) <= MOST_ROWS:
        if not (numbered := NUMBERED.match(lines[index].text)):
            break
        if rows:
            rows[-1][1].extend(line.text.strip() for line in lines[end:index])
        rows.append((numbered, [text_of(numbered)]))
        end = index + 1
        is_tight = len(rows) > 1 and not lines[index].after_blank
        index = _next_row(lines, end, numbered, highest, is_tight)
    if len(rows) < 2:
        return None
    while end < len(lines) and _hangs_on(lines[end]):
        rows[-1][1].append(lines[end].text.strip())
        end += 1
    has_columns = sum(bool(COLUMN_GAP.search(texts[0])) for _, texts in rows) > len(rows) / 2
    numbered_rows = [(numbered, _text(texts, has_columns)) for numbered, texts in rows]
    names = re.sub(rf"^({DIE}) (?=\w)", r"\1\t", header.strip())
    columns = [markup.plain(name) for name in COLUMN_GAP.split(names)] if header else []
    like_rooms = sum(_is_like_a_room(numbered[0], len(texts) > 1) for numbered, texts in rows)
    return RoughTable(
        start - bool(header),
        end,
        rows_from(numbered_rows, caption),
        replace(caption, is_suggestive=caption.is_suggestive or bool(header)),
        columns,
        is_like_rooms=like_rooms > len(rows) / 2,
    )


def _next_row(
    lines: Sequence[Line], start: int, last: re.Match[str], highest: int, is_tight: bool
) -> int | None:
    """The next number is surely a row. So is any other that follows closely, in the same style."""
    low, high = numbers_of(last)
    other = None
    for index in range(start, min(len(lines), start + MOST_BETWEEN)):
        line = lines[index]
        numbered = NUMBERED.match(line.text)
        if line.is_verbatim or markup.heading_level(line.text):
            break
        if not numbered or numbered["mark"] != last["mark"] or figures.HP_ROW.match(line.text):
            is_a_key = numbered and not last["mark"] and _is_like_a_room(line.text, True)
            if is_a_key or (line.after_blank and not _hangs_on(line)):
                break
            continue
        number = numbers_of(numbered)[0]
        if number <= low and last["text"].endswith(":"):
            break  # It leads into a list of its own.
        is_a_room = _is_like_a_room(line.text) and not _is_like_a_room(last[0])
        is_parted = is_tight and line.after_blank
        if high == highest:  # Only a row too many can follow, which is a fault to be told of.
            is_close = index == start and not line.after_blank and 0 <= number - high <= 1
            return index if is_close and not _is_like_a_room(line.text) else None
        if follows(number, high) or (high, number) == (9, 0):  # A d10 shows its 10 as 0.
            return (
                None if is_a_room and (is_parted or not highest) and _has_a_title(line) else index
            )
        is_later = number > low or (number == low and index == start)
        if is_later and other is None and not is_parted and not is_a_room:
            other = index
        if number <= low and not numbered["text"][0].islower():
            break
    return other


def _has_a_title(line: Line) -> bool:
    opening = opening_of(line.text)
    return bool(opening and markup.is_title(opening.title) and len(opening.rest) > 20)


def _hangs_on(line: Line) -> bool:
    is_indented = line.text.startswith(("  ", "\t")) and not NUMBERED.match(line.text)
    is_cut = line.text[:1].islower() and not dice_in(line.text[:5]) and not line.after_blank
    return bool(is_indented or is_cut or figures.HP_ROW.match(line.text))


def _is_like_a_room(text: str, has_more_lines: bool = False) -> bool:
    opening = opening_of(text)
    return bool(opening and opening.mark and opening.title and (opening.rest or has_more_lines))


def _text(lines: list[str], has_columns: bool) -> str:
    first = COLUMN_GAP.sub(" | ", lines[0]) if has_columns else lines[0]
    return " ".join(" ".join([first, *lines[1:]]).split())


def bulleted_list(lines: Sequence[Line], start: int, caption: Caption) -> RoughTable | None:
    texts: list[str] = []
    end = start
    while end < len(lines) and len(texts) <= MOST_ROWS:
        line = lines[end]
        bullet = markup.BULLET.match(line.text)
        if texts and line.text.startswith(("  ", "\t")) and not lines[start].text[0].isspace():
            texts[-1] += f" {line.text.strip()}"
        elif bullet:
            texts.append(line.text[bullet.end() :])
        else:
            break
        end += 1
    return unnumbered(texts, start, end, caption) if len(texts) > 1 else None


def unnumbered(texts: Sequence[str], start: int, end: int, caption: Caption) -> RoughTable:
    rows = [Row(number, number, " ".join(text.split())) for number, text in enumerate(texts, 1)]
    return RoughTable(start, end, rows, caption, is_numbered=False)
