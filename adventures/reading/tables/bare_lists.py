"""A whole text that is one list, with no numbers or bullets."""

import re
from collections.abc import Sequence
from itertools import pairwise

from adventures.reading import figures, markup
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED, follows, numbers_of
from adventures.reading.tables.captions import caption_above, dice_in
from adventures.reading.tables.lists import unnumbered
from adventures.reading.tables.rough import RoughTable
from adventures.reading.vocabulary import TABLE_HEADING

SPREADSHEET_ROW = re.compile(r"\d[\w-]*[,;\t]\S")
LONGEST_ROW = 200
FULL_LINE = 35


def bare_list(lines: Sequence[Line]) -> list[RoughTable]:
    """One table, or none."""
    start = 1 if len(lines) > 2 and _has_a_title(lines) else 0
    texts = [line.text for line in lines[start:]]
    is_marked = _is_marked(texts) and not only_counts(lines)
    if len(texts) < 3 or is_marked or _is_prose(lines[start:], has_a_title=bool(start)):
        return []
    return [unnumbered(texts, start, len(lines), caption_above(lines[:start]))]


def only_counts(lines: Sequence[Line]) -> bool:
    """Whether its numbers say how many, as its dice do: "2 wolves / 1d6 bandits / 8 goblins"."""
    numbered = [each for line in lines if (each := NUMBERED.match(line.text))]
    if any(each["mark"] or each["high"] or each["text"][0].isdigit() for each in numbered):
        return False
    numbers = [numbers_of(each)[0] for each in numbered]
    later = iter(numbers)  # Wrapped lines may put other numbers between a table's own.
    counts_on = all(follows(b, a) for a, b in pairwise(numbers)) or all(
        number in later for number in (1, 2, 3, 4)
    )
    return not counts_on and any(re.match(r"\dd\d\S* [a-z]", line.text) for line in lines[1:])


def _has_a_title(lines: Sequence[Line]) -> bool:
    first = lines[0].text
    is_set_off = lines[1].after_blank and not lines[2].after_blank
    is_marked = markup.heading_level(first) or markup.is_bold(first) or first.endswith(":")
    has_their_die = f"1d{len(lines) - 1}" in dice_in(first) and not first[0].isdigit()
    titles = sum(markup.is_title(line.text) for line in lines[1:])
    is_unlike_them = not titles or first.endswith("Names") or TABLE_HEADING.search(first)
    stands_out = markup.is_title(first) and " " in first and first[0].isalpha() and is_unlike_them
    return bool(stands_out or is_set_off or is_marked or has_their_die)


def _is_marked(texts: Sequence[str]) -> bool:
    """Numbers that don't count up only say how many: "3 prisoners", "1 slug"."""
    if any(markup.LIST_ITEM.match(text) or text[0] in "#|>" for text in texts):
        return True
    if sum(bool(figures.OPENS_WITH_A_LABEL.match(text)) for text in texts) > 1:
        return True  # It is a stat block.
    if sum(bool(SPREADSHEET_ROW.match(text)) for text in texts) > len(texts) / 2:
        return True
    numbered = [each for each in map(NUMBERED.match, texts) if each]
    counts_up = all(a < b for a, b in pairwise(map(numbers_of, numbered)))
    return counts_up and len(numbered) >= max(2, len(texts) - 2)


def _is_prose(lines: Sequence[Line], has_a_title: bool) -> bool:
    texts = [line.text for line in lines]
    sentences = sum(markup.is_finished(text) or text.endswith(",") for text in texts)
    is_wrapped = any(
        len(above) > FULL_LINE and not markup.is_finished(above) and text[0].islower()
        for above, text in pairwise(texts)
    )
    if max(map(len, texts)) > LONGEST_ROW or (is_wrapped and sentences):
        return True
    is_in_paragraphs = any(line.after_blank for line in lines[1:])
    return sentences > len(texts) / 2 and (is_in_paragraphs or (len(texts) < 6 and not has_a_title))
