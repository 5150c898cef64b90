"""From the text that was pasted to lines that each hold one paragraph, row or heading."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from adventures.reading import figures, markup, obsidian
from adventures.reading.limits import MOST_CHARACTERS, MOST_LINES
from adventures.reading.line import Line
from adventures.reading.page_headers import PAGE_BREAK, page_headers
from rules.refusal import Refusal

CHARACTERS = str.maketrans(
    dict.fromkeys("\r\v\x85\u2028\u2029", "\n")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x00\x1a", "")
    | dict.fromkeys("‐‑−", "-")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\uf0b7": "•"}
    | {PAGE_BREAK: f"\n{PAGE_BREAK}\n"}
    # pdfium's marks for a hyphen at the end of a line.
    | dict.fromkeys("\x02\ufffe", "-\n")
)
# A soft hyphen within a line, a terminal's colours, and the break in a range that wrapped.
UNSEEN = re.compile(r"\xad(?!\n)|\x1b\[[\d;]*m|(?<=\d[-–]) ?\n(?=\d{1,3}\b(?![-–]\s))")
# Excel's name for its delimiter, and the edge of a website's box.
MARK = re.compile(r"sep=.?|:{3,4} ?[\w-]*")
SPREADSHEET = re.compile(r"(?:.*\n){0,2}?(?:\d?d[\d%]+|roll)[,\t]\S", re.I)
EMPTY_ROW = re.compile(r"^\d{1,3}(?:[-–]\d{1,3})?[,\t]+$", re.M)
BARE_DIE = re.compile(r"\d?d\d{1,3}")
BARE_NUMBER = re.compile(r"\d{1,3}(?:[-–]\d{1,3})?[.)]?")


@dataclass(frozen=True)
class SourceLines:
    lines: list[Line]
    front_matter: list[str]
    # Page headers and numbers, and an editor's own marks.
    set_aside: list[str]


def read_source(text: str) -> SourceLines:
    """Its lines are still as they were wrapped."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"That is over {MOST_CHARACTERS:,} characters. Bring it in a part at a time.")
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").translate(CHARACTERS)
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"That is over {MOST_LINES:,} lines. Bring it in a part at a time.")
    front_matter, text = obsidian.split_front_matter(UNSEEN.sub("", text))
    text = obsidian.with_comments_unbroken(text)
    if SPREADSHEET.match(text):  # Or a row with no result would pass for a page's number.
        text = EMPTY_ROW.sub(r'\g<0>""', text)
    rows = [row if row == PAGE_BREAK else row.rstrip() for row in text.split("\n")]
    lines = list(_lines(list(obsidian.without_callouts(obsidian.unboxed(rows)))))
    aside = page_headers([line.text.strip(" \t") for line in lines])
    aside |= {index for index, line in enumerate(lines) if _is_only_a_mark(line)}
    aside = {index for index in aside if not lines[index].is_verbatim}
    kept = _with_numbers_joined([line for index, line in enumerate(lines) if index not in aside])
    set_aside = [lines[index].text.strip().strip("`~:") for index in sorted(aside)]
    return SourceLines(kept, front_matter, list(filter(None, set_aside)))


def _is_only_a_mark(line: Line) -> bool:
    is_a_mark = MARK.fullmatch(line.text) or obsidian.BLOCK_ID.fullmatch(line.text)
    return bool(is_a_mark or markup.FENCE.match(line.text))


def _lines(rows: list[str]) -> Iterator[Line]:
    verbatim = _verbatim(rows)
    after_blank = False
    for index, row in enumerate(rows):
        if index in verbatim and row:
            yield Line(row, after_blank, is_verbatim=True)
        elif row in ("", ">", "> ") or markup.RULE.fullmatch(row):
            # A rule straight under a table's header parts nothing.
            after_blank = after_blank or not row.strip("> ") or not rows[index - 1]
            continue
        else:
            below = rows[index + 1] if index + 1 < len(rows) else ""
            is_underlined = re.fullmatch(r"={3,}|-{3,}", below) and (after_blank or not index)
            if is_underlined and re.match(r"[\w*][^\t|]{0,80}$", row) and "  " not in row:
                row = row if markup.is_finished(row) else f"{'#' if '=' in below else '##'} {row}"
            yield Line(re.sub(r"^(\W{0,4}\d{1,3})\\\.", r"\1.", row), after_blank)
        after_blank = False


def _verbatim(rows: list[str]) -> set[int]:
    """Fences round a stat block or a drawing. Any other holds text like the rest."""
    fences = [index for index, row in enumerate(rows) if markup.FENCE.match(row)]
    found: set[int] = set()
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        inside = "".join("".join(rows[start + 1 : end]).split())
        if "statblock" in rows[start] or sum(map(str.isalnum, inside)) < len(inside) / 3:
            found.update(range(start, end + 1))
    return found


def _with_numbers_joined(lines: list[Line]) -> list[Line]:
    """A PDF may give each cell of a table a line of its own."""
    joined: list[Line] = []
    for line in lines:
        is_a_cell = joined and not line.is_verbatim and line.text[0] not in "#>|"
        is_named = is_a_cell and BARE_DIE.fullmatch(joined[-1].text) and line.text[0].isupper()
        if is_named or (is_a_cell and _is_a_lone_number(joined)):
            joined[-1] = Line(f"{joined[-1].text} {line.text.strip()}", joined[-1].after_blank)
        else:
            joined.append(line)
    return joined


def _is_a_lone_number(lines: list[Line]) -> bool:
    """Whether the last is, and isn't the end of "XP / 25" or of "leads to room / 12."."""
    last = lines[-1]
    if last.is_verbatim or not BARE_NUMBER.fullmatch(last.text):
        return False
    above = lines[-2].text if len(lines) > 1 and not last.after_blank else ""
    ends_a_sentence = last.text.endswith(".") and len(above) > 30 and above[-1].islower()
    return not ends_a_sentence and not figures.ENDS_WITH_A_LABEL.search(above[-20:])
