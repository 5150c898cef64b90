"""Tables whose cells are parted by bars, tabs, commas or semicolons."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from adventures.reading import markup
from adventures.reading.line import Line
from adventures.reading.numbers import ONLY_NUMBERS, numbers_of
from adventures.reading.tables.captions import ROLL_COLUMN, Caption, dice_in, title_of
from adventures.reading.tables.rough import RoughTable, rows_from
from rules.random_tables import Row

BAR = re.compile(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])")
DIVIDER = re.compile(r"[\s|:+=-]+")
# "d6+", "1d8 + Level"
MODIFIED_DIE = re.compile(r"[dD]\d+ ?\+(?! ?d?\d)")
OPEN_CELL = re.compile(r'(?:^|[,;\t])"')
# A sentence has a space after each comma, and "1,200 gp" is one number.
PROSE_COMMA = re.compile(r"[^,;]*[,;](?: |\d{3})")
LOWEST = re.compile(r"min\w*|low\w*|from", re.I)
HIGHEST = re.compile(r"max\w*|high\w*|to", re.I)

MOST_COLUMNS = 40
MOST_LINES_IN_A_CELL = 10

Grid = list[list[str]]


def grid_at(lines: Sequence[Line], start: int) -> tuple[Grid, int]:
    """The cells of the rows from `start` on, and the index of the line after them."""
    delimiter = _delimiter([_record(lines, each)[0] for each in range(start, len(lines))[:2]])
    grid: Grid = []
    end = start
    while delimiter and end < len(lines) and not lines[end].is_verbatim:
        text, following = (lines[end].text, end + 1) if delimiter == "|" else _record(lines, end)
        cells = [] if DIVIDER.fullmatch(text) else _cells(text, delimiter)
        is_a_row = "|" in text if delimiter == "|" else any(map(ONLY_NUMBERS.fullmatch, cells))
        if grid and any(cells) and not is_a_row:
            break
        if grid and lines[end].after_blank and not _counts_on(grid, cells):
            break
        if any(cells):
            rest = cells[MOST_COLUMNS:]
            grid.append([*cells[:MOST_COLUMNS], _joined(rest)] if rest else cells)
        end = following
    columns = [column for column in zip_longest(*grid, fillvalue="") if any(column)]
    return [list(row) for row in zip(*columns, strict=True)], end


def _record(lines: Sequence[Line], start: int) -> tuple[str, int]:
    """A spreadsheet's row, whose quoted cells may have line breaks, and the index after it."""
    text = lines[start].text
    if OPEN_CELL.search(text) and text.count('"') % 2:
        for index in range(start + 1, min(len(lines), start + MOST_LINES_IN_A_CELL)):
            text += f" {lines[index].text}"
            if not text.count('"') % 2:
                return text, index + 1
    return lines[start].text, start + 1


def _counts_on(grid: Grid, cells: list[str]) -> bool:
    """Whether a row after a blank line is of the same table."""
    own = ONLY_NUMBERS.fullmatch(cells[0]) if cells else None
    last = ONLY_NUMBERS.fullmatch(grid[-1][0]) if grid else None
    return bool(own and (not last or numbers_of(own)[0] > numbers_of(last)[0]))


def _delimiter(texts: Sequence[str]) -> str:
    if len(texts) < 2 or markup.heading_level(texts[0]):
        return ""
    if all("|" in text and BAR.search(text) for text in texts):
        return "|"
    for delimiter in "\t;,":
        if not all(delimiter in text.strip() for text in texts):
            continue
        names, cells = (_cells(text, delimiter) for text in texts)
        pairs = zip(names, cells, strict=False)
        if any(_is_for_a_roll(name) and ONLY_NUMBERS.fullmatch(cell) for name, cell in pairs):
            return delimiter
        is_prose = delimiter != "\t" and PROSE_COMMA.match(texts[1])
        if not is_prose and ONLY_NUMBERS.fullmatch(next(filter(None, cells), "")):
            return delimiter
    return ""


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        cells = BAR.split(text.strip().removeprefix("|").removesuffix("|"))
        cells = [cell.replace("\\|", "|") for cell in cells]
    elif len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = [text]
    return [" ".join(re.sub(r"<br ?/?>", " ", cell).split()) for cell in cells]


def rough_tables_of(grid: Grid, start: int, end: int, caption: Caption) -> list[RoughTable]:
    """Usually one. Two tables may stand side by side."""
    if len(grid) < 2:
        return []
    runs_across = len(grid[0]) > 3 and all(map(ONLY_NUMBERS.fullmatch, grid[0][1:]))
    if runs_across and len(grid) < 4 and not _has_numbers(grid[1]):
        grid = [list(column) for column in zip(*grid, strict=True)]
    before = ""
    if len(grid) > 2 and not any(grid[0][1:]) and not _has_numbers(grid[1]):
        before, grid = grid[0][0], grid[1:]
        caption = replace(caption, title=title_of(before), dice=dice_in(before))
    header = [] if _has_numbers(grid[0]) else [markup.plain(cell) for cell in grid[0]]
    body = grid[1:] if header else grid
    if len(body) < 2 and not (body and header and dice_in(header[0])):
        return []
    if header[1:] and LOWEST.fullmatch(header[0]) and HIGHEST.fullmatch(header[1]):
        header = ["Roll", f"{header[0]} {header[1]}", *header[2:]]
        body = [[f"{low}-{high or low}", "", *others] for low, high, *others in body]
    rolls = [index for index, name in enumerate(header) if _is_for_a_roll(name)]
    starts = [i for i in rolls if body[0][i] and body[0][i] == body[0][rolls[0]]] or [0]
    if len(starts) == 1 and starts[0]:  # Its numbers aren't in the first column.
        order = [starts[0], *(index for index in range(len(header)) if index != starts[0])]
        header, body = [header[i] for i in order], [[row[i] for i in order] for row in body]
    rough_tables = []
    for left, right in zip([0, *starts[1:]], [*starts[1:], None], strict=True):
        part = [row[left:right] for row in body if any(row[left:right])]
        rough_tables.append(
            _rough_table(header[left:right], part, caption, RoughTable(start, end, [], caption))
        )
    return (
        [replace(rough_tables[0], before=before), *rough_tables[1:]]
        if all(each.rows for each in rough_tables)
        else []
    )


def _has_numbers(row: list[str]) -> bool:
    return bool(ONLY_NUMBERS.fullmatch(row[0]))


def _is_for_a_roll(name: str) -> bool:
    return bool(ROLL_COLUMN.fullmatch(name.removeprefix("dice:").strip()))


def _rough_table(header: list[str], body: Grid, caption: Caption, empty: RoughTable) -> RoughTable:
    if header and MODIFIED_DIE.search(header[0]):  # Its rows run past the die.
        caption = replace(caption, dice=(), is_suggestive=True)
    elif header and (dice := dice_in(header[0])):
        caption = replace(caption, dice=dice)
    elif header and _is_for_a_roll(header[0]):
        caption = replace(caption, is_suggestive=True)
    elif header and re.match(r"(?:room|area|level|hd|key|day|hour)s?\b", header[0], re.I):
        caption = Caption(caption.title)
        empty = replace(empty, is_like_rooms=True)
    if sum(map(_has_numbers, body)) <= len(body) / 2:
        rows = [Row(number, number, _joined(row)) for number, row in enumerate(body, 1)]
        return replace(empty, rows=rows, caption=caption, columns=header, is_numbered=False)
    numbered: list[tuple[re.Match[str], str]] = []
    for first, *others in body:
        if numbers := ONLY_NUMBERS.fullmatch(first):
            numbered.append((numbers, _joined(others)))
        elif numbered:  # The rest of the row above, or a note under it.
            joint = "; " if others[1:] and _has_numbers(others) else " "  # For a second die.
            numbered[-1] = numbered[-1][0], numbered[-1][1] + joint + _joined([first, *others])
        else:
            header = [*header, first, *others]
    return replace(empty, rows=rows_from(numbered, caption), caption=caption, columns=header)


def _joined(cells: Sequence[str]) -> str:
    return " | ".join(filter(None, cells))
