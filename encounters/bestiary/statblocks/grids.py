"""Tables within text: Markdown's, a spreadsheet's tabs, or a PDF's columns of spaces."""

import re
from collections.abc import Callable, Sequence

from encounters.bestiary.statblocks.columns import column, read_header
from encounters.bestiary.statblocks.excerpts import Excerpt
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.tables import Row, read_rows
from encounters.bestiary.statblocks.tidy import plain

MAX_HEADER = 400
MAY_BE_HEADER = re.compile(r"\b(?:hd|hp|hit[ _]?(?:dic?e|points)|level)\b", re.I)
RULE = re.compile(r"[-:|+=\s]*")
CELL = re.compile(r"\S+(?: ?[(\[][^()\[\]]*[)\]]| (?:or|\+|x|×) \S+)*")
NUMBERED_NAME = re.compile(r"(?:[\d-]+\.? )?(\D+)")

Cut = Callable[[str], list[str]]


def read_grid(lines: Sequence[str], start: int) -> tuple[list[Excerpt], int] | None:
    """If a table's header is on this line: its monsters, and the index of the line after it."""
    header = lines[start]
    if len(header) > MAX_HEADER or not MAY_BE_HEADER.search(header):
        return None
    cut = _cutter(header)
    headings = cut(header) if cut else []
    columns = read_header(headings)
    if not cut or not columns:
        return None
    rows: list[Row] = []
    end = start + 1
    for i in range(start + 1, len(lines)):
        if RULE.fullmatch(lines[i]):
            if i - end > 2:
                break
            continue
        cells = cut(lines[i])
        another = cells != headings and read_header(cells)
        if len(cells) < 2 or another or (i > end and len(cells) != len(headings)):
            break
        rows.append((f"line {i + 1}", cells))
        end = i + 1
    return (list(read_rows(headings, columns, rows)), end) if rows else None


def _cutter(header: str) -> Cut | None:
    if "|" in header:
        return lambda line: _cells(re.split(r"(?<!\\)\|", re.sub(r"^[> ]*\||\|\s*$", "", line)))
    if "\t" in header:
        return lambda line: _cells(line.split("\t"))
    if re.search(r"\d|[:,;]", header.upper().replace("THAC0", "")):
        return None
    words = header.split()
    if len(re.split(r" {2,}", header.strip())) > 2:
        return lambda line: _cells(re.split(r" {2,}", line.strip()))
    named = next((i for i, word in enumerate(words) if column(word) is FieldKind.NAME), None)
    if named is None or sum(column(word) is not None for word in words) < 4:
        return None
    figures = words[named + 1 :]
    return lambda line: ["Name", *figures] if line == header else _by_count(line, len(figures))


def _cells(cells: list[str]) -> list[str]:
    return [plain(cell) if re.search(r"[*_<\[&\\]", cell) else cell.strip() for cell in cells]


def _by_count(line: str, figures: int) -> list[str]:
    """With single spaces, only counting from the right tells where the name ends."""
    cells = CELL.findall(line[:MAX_HEADER])
    if sum(bool(re.search(r"\d", cell)) for cell in cells) < 3:
        return []
    name = NUMBERED_NAME.fullmatch(" ".join(cells[:-figures]))
    if name and re.search(r"\d", cells[-figures]):
        return [name[1], *cells[-figures:]]
    # One cell too many, so that the row is reported and not misread.
    return [re.sub(r"^[\d.-]+ | \S*\d.*", "", line), *[""] * figures, line]
