"""CSV and xlsx: finding the table in a sheet that a person laid out."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice, zip_longest

from encounters.bestiary.statblocks import Excerpt
from encounters.bestiary.statblocks.columns import read_header
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, TooMany
from encounters.bestiary.statblocks.outline import MAX_LINES
from encounters.bestiary.statblocks.tables import Row, read_rows
from rules.refusal import Refusal

MAX_UNPACKED = 50 * 2**20
MAX_COLUMNS = 200
HEADER_WITHIN = 50  # Rows from the top.
NO_HEADER = "No header row was found. It needs columns such as Name, AC and HD."

# `export` puts a quote before whatever a spreadsheet would run, and people put one before 1-1.
GUARDED = re.compile(r"'(?='*[-=+@\t\r]|\d+[-/]\d+\**$)")
AS_FORMULA = re.compile(r'="([^"]*)"')
SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d+)?[Ee]\+0\d")


def read_csv(text: str, *, surely: bool) -> list[Excerpt]:
    """Empty if there is no table. Unless it is `surely` CSV, the table must open the text."""
    delimiters = ",;\t|" if surely else ",;\t"
    for delimiter in delimiters:
        if delimiter not in text:
            continue
        top = list(islice(_csv_rows(text[:50_000], delimiter), HEADER_WITHIN if surely else 4))
        # In prose, "AC, HD and morale are as above" must not pass for a header.
        across = any(read_header(cells) and (surely or _names_a_column(cells)) for _, cells in top)
        if across or (surely and read_header([cells[0] for _, cells in top])):
            # A quote that is left open would swallow the rows below it without a word.
            return _read_sheet(_csv_rows(text, delimiter, strict=text.count('"') % 2 == 1))
    return []


def read_workbook(data: bytes) -> list[Excerpt]:
    import openpyxl  # A tenth of starting up, for a file that few will bring.

    excerpts: list[Excerpt] = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(f"That unpacks to over {MAX_UNPACKED // 2**20} MB. Save it as CSV.")
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise Refusal("That is an archive or a document. Save it as xlsx, CSV or text.")
        with warnings.catch_warnings(action="ignore"):  # Of styles that it doesn't know.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Writers misstate them.
                values = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                where = f"{sheet.title}, row" if len(book.worksheets) > 1 else "row"
                excerpts += _read_sheet(_sheet_rows(values, where))
                if len(excerpts) > MAX_MONSTERS:
                    raise TooMany
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any layer of zip and XML.
        raise Refusal("That workbook is damaged or cut short. Save it again.") from error
    if not excerpts:
        raise Refusal(NO_HEADER)
    return excerpts


def _read_sheet(rows: Iterator[Row]) -> list[Excerpt]:
    above: list[Row] = []
    for place, cells in islice(rows, HEADER_WITHIN):
        margin = next(i for i, cell in enumerate(cells) if cell)
        # A corner cell is often left empty above the names.
        if columns := read_header(cells if margin < 2 else ["#", *cells[1:]]):
            excerpts = list(read_rows(cells, columns, rows))
            if not excerpts:
                raise Refusal("There is a header, but no monsters under it.")
            return excerpts
        above.append((place, cells))
    # Laid out as a book does it: the labels down the side, and a monster in each column.
    labels, *monsters = list(zip_longest(*(cells for _, cells in above), fillvalue="")) or [()]
    if columns := read_header(labels):
        turned = ((f"column {i}", cells) for i, cells in enumerate(monsters, 2))
        return list(read_rows(labels, columns, turned))
    return []


def _names_a_column(cells: Iterable[str]) -> bool:
    return any(re.search(r"(?i)^(?:name|monster|creature)", cell) for cell in cells)


def _csv_rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if line > MAX_LINES:
                raise Refusal(f"That is over {MAX_LINES:,} lines. Bring it in parts.")
            if any(cells := [_unguard(cell) for cell in cells[:MAX_COLUMNS]]):
                yield f"line {line}", cells
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"The CSV breaks at line {line}. Is a quote left open?") from None


def _sheet_rows(values: Iterable[tuple[object, ...]], where: str) -> Iterator[Row]:
    for number, row in enumerate(islice(values, MAX_LINES), 1):
        if row.count(None) < len(row):
            cells = ["" if value is None else _written(value) for value in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield f"{where} {number}", cells


def _written(value: object) -> str:
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else _unguard(str(value))


def _unguard(cell: str) -> str:
    cell = re.sub(r"\x1b\[[\d;]*m", "", cell).strip().replace("\r\n", "\n")  # A terminal's colours.
    if formula := AS_FORMULA.fullmatch(cell):
        return formula[1]
    if SCIENTIFIC.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.10g}"
    return cell[1:] if GUARDED.match(cell) else cell
