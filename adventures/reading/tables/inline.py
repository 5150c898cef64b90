"""A table within one line: "The lever (1d4): 1) opens the grate; 2) floods the pit…"."""

import re
from dataclasses import replace
from itertools import pairwise

from adventures.reading import figures, markup
from adventures.reading.numbers import NUMBERS, numbers_of
from adventures.reading.tables.captions import DIE, Caption, dice_in, title_of
from adventures.reading.tables.lists import unnumbered
from adventures.reading.tables.rough import RoughTable, rows_from, span_of

LEAD_IN = re.compile(
    rf"({DIE})(?:[^.:;\d]{{0,50}}:|[)\]*_]{{0,3}}(?:\.|,| [-–—])?)[*_]{{0,2}}(?=\s)"
    r"|(?<=[a-z]):[*_]{0,2}(?= \(?1\b)"
)
ROW = re.compile(
    rf"(?P<gap>[,;.|/·•]?)\s+(?:or |and )??[(\[*]{{0,2}}{NUMBERS}\**"
    r"(?P<mark>[.,):\]]| ?[=–—]| -|)\**\s+(?=\S)"
)
SENTENCE_ENDS = re.compile(r"(?<=[.!?])\s+(?=[A-Z*])")
LONGEST = 4000


def inline_table(text: str, index: int, above: Caption) -> RoughTable | None:
    """`above` is the caption that the lines above would give it."""
    for lead_in in LEAD_IN.finditer(text, 0, LONGEST):
        dice = dice_in(lead_in[1] or "")
        lowest, highest = span_of(dice[0]) if dice else (1, 100)
        rows = _rows(text, lead_in.end(), lowest, highest)
        is_marked = any(row["mark"] or row["high"] for row in rows)
        is_whole = is_marked and numbers_of(rows[-1])[1] == highest
        before = text[: lead_in.end()]
        title = title_of(before) or (above.title if len(before) < 16 else "")
        caption = Caption("" if markup.is_finished(before) else title, dice)
        if len(rows) < (2 if is_whole else 3) or not (dice or is_marked):
            items = _items(text[lead_in.end() :]) if ":" in lead_in[0] and not rows else []
            if dice and (lowest, highest) == (1, len(items)) and len(items) > 2:
                return replace(unnumbered(items, index, index + 1, caption), before=before)
            continue
        texts = [text[row.end() : following.start()] for row, following in pairwise(rows)]
        last, after = [*SENTENCE_ENDS.split(text[rows[-1].end() :], maxsplit=1), ""][:2]
        if last.count(")") > last.count("("):  # The whole table was in brackets.
            last, _, rest = last.rpartition(")")
            after = f"{rest} {after}".strip(" .,")
        numbered = list(zip(rows, (each.strip(" .,;") for each in (*texts, last)), strict=True))
        found = rows_from(numbered, caption)
        return RoughTable(index, index + 1, found, caption, before=before, after=after)
    return None


def _items(text: str) -> list[str]:
    """Those of a list with no numbers, which ends its line: "smoke, wet dog, bread, tar"."""
    if len(text) > LONGEST or SENTENCE_ENDS.search(text) or figures.LABELLED.search(text):
        return []
    return text.strip(" .").split("; " if "; " in text else ", ")


def _rows(text: str, start: int, lowest: int, highest: int | None) -> list[re.Match[str]]:
    first = ROW.match(text, start)
    if not first or numbers_of(first)[0] != lowest or not highest:
        return []
    rows = [first]
    while (high := numbers_of(rows[-1])[1]) < highest:
        later = [
            row
            for row in ROW.finditer(text, rows[-1].end(), rows[-1].end() + 400)
            if row["mark"] == first["mark"] and (row["gap"] or row["mark"])
        ]
        following = [row for row in later if numbers_of(row)[0] == high + 1]
        # With a gap or an overlap, it is still a table.
        following += [row for row in later if high < numbers_of(row)[1] <= highest]
        if not following:
            break
        rows.append(following[0])
    return rows
