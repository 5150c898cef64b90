"""Finding the page numbers and running headers in text that came from a PDF."""

import re
from collections import defaultdict
from collections.abc import Sequence

from adventures.reading import figures, markup
from adventures.reading.numbers import ONLY_NUMBERS, follows, numbers_of

PAGE_BREAK = "\f"
PAGE_NUMBER = re.compile(r"(?:page |p\. ?|[-–—~] ?)?(\d{1,3})(?: ?(?:of|/) ?\d+| ?[-–—~])?", re.I)
NEVER_A_HEADER = re.compile(
    rf"[#>|*-]|(?:room |area )?\w{{1,4}}[.):] |.*(?:[{figures.BOX}]|[,:;]$|\bd\d|\dd\d)", re.I
)
COLUMN_NAMES = re.compile(r"[|\s*]*(?:\d?[dD][\d%]+|Roll)[*\s|,;]+[A-Z]")
LONGEST_HEADER = 100
# Numbers that count up within this many lines of each other are a table's.
ROWS_APART = 3


def page_headers(lines: Sequence[str]) -> set[int]:
    """The indexes of those lines. None of `lines` is blank."""
    numbers = _page_numbers(lines)
    breaks = numbers | {index for index, line in enumerate(lines) if line == PAGE_BREAK}
    edges = {index + step for index in breaks for step in (-2, -1, 1, 2)}
    edges |= {0, len(lines) - 1} if breaks else set()
    alike = defaultdict(list)
    for index, line in enumerate(lines):
        if index not in breaks and _may_be_a_header(line):
            # Facing pages swap a header's halves, and its number changes.
            alike[tuple(sorted(re.findall(r"[^\W\d]+", line.casefold())))].append(index)
    found = set(breaks)
    for words, places in alike.items():
        at_edges = [index for index in places if index in edges]
        cutting = [index for index in places if _cuts_a_sentence(lines, index, breaks)]
        is_paged = "page" in words and len({lines[index] for index in places}) > 1
        if len(words) > 1 and len(places) > 1 and (is_paged or (cutting and not breaks)):
            found.update(places)
        elif len(at_edges) >= max(2, len(breaks) // 4 if len(words) == 1 else 0):
            found.update(_far_apart(at_edges), cutting)
        else:
            found.update(index for index in cutting if {index - 1, index + 1} & breaks)
    found |= _of_other_chapters(lines, found - breaks, breaks)
    return found | _at_the_foot(lines, numbers) | _column_names_again(lines)


def _page_numbers(lines: Sequence[str]) -> set[int]:
    numbered = {
        index: int(number[1])
        for index, line in enumerate(lines)
        if (number := PAGE_NUMBER.fullmatch(line))
    }
    values = set(numbered.values())
    found = set()
    for index, value in numbered.items():
        # A page may have ended between "XP" and its figure.
        above = [line[-20:] for line in lines[max(0, index - 4) : index]]
        is_labelled = any(map(figures.ENDS_WITH_A_LABEL.search, above))
        is_a_figure = is_labelled and not values & {value - 1, value + 1}
        is_at_a_break = PAGE_BREAK in lines[max(0, index - 1) : index + 2]
        if is_at_a_break or not (is_a_figure or _is_a_row(lines, index, value)):
            found.add(index)
    return found


def _is_a_row(lines: Sequence[str], index: int, value: int) -> bool:
    """Whether a table's last or next number stands close by, on a line of its own."""
    above, below = (
        lines[max(0, index - ROWS_APART) : index],
        lines[index + 1 : index + 1 + ROWS_APART],
    )
    lasts = [numbers_of(each)[1] for each in map(ONLY_NUMBERS.fullmatch, above) if each]
    nexts = [numbers_of(each)[0] for each in map(ONLY_NUMBERS.fullmatch, below) if each]
    is_counted = any(follows(value, last) for last in lasts) or any(
        follows(n, value) for n in nexts
    )
    return lines[index].isdecimal() and is_counted


def _may_be_a_header(line: str) -> bool:
    if len(line) > LONGEST_HEADER or NEVER_A_HEADER.match(line) or figures.LABELLED.search(line):
        return False
    if re.search(r"©|copyright|https?:|www\.", line, re.I):
        return True
    is_prose = line[0].islower() or markup.is_finished(line) or re.search(r"[a-z]{4}\. ", line)
    return not is_prose and not figures.OPENS_WITH_A_LABEL.match(line)


def _cuts_a_sentence(lines: Sequence[str], index: int, breaks: set[int]) -> bool:
    before = index - 2 if index - 1 in breaks else index - 1
    after = index + 2 if index + 1 in breaks else index + 1
    if before < 0 or after >= len(lines) or markup.is_finished(lines[before]):
        return False
    goes_on = lines[after][0].islower() or lines[before].endswith(",")
    if after > index + 1 or before < index - 1:
        goes_on = goes_on or lines[before].endswith(":") or bool(figures.HP_ROW.match(lines[after]))
    return goes_on and markup.is_title(lines[index])


def _at_the_foot(lines: Sequence[str], numbers: set[int]) -> set[int]:
    """A lone page shows its footer only once. Nothing that it could head comes after it."""
    last = len(lines) - 1
    is_a_footer = last > 2 and last in numbers and markup.is_title(footer := lines[last - 1])
    if is_a_footer and footer[0].isalpha() and _may_be_a_header(footer) and footer.count(" ") > 1:
        return {last - 1}
    return set()


def _column_names_again(lines: Sequence[str]) -> set[int]:
    """Where a table runs on to the next page or column."""
    found = set()
    first_rows: dict[str, int] = {}
    for index, line in enumerate(lines):
        if COLUMN_NAMES.match(line):
            below = (re.match(r"[|\s*]*(\d{1,3})", each) for each in lines[index + 1 : index + 3])
            number = next((int(each[1]) for each in below if each), 0)
            if first_rows.setdefault(line, number) < number:
                found.add(index)
    return found


def _far_apart(places: list[int]) -> list[int]:
    """A chapter's title may stand just under a header of the same words."""
    return [
        index for count, index in enumerate(places) if not count or index - places[count - 1] > 1
    ]


def _of_other_chapters(lines: Sequence[str], headers: set[int], breaks: set[int]) -> set[int]:
    """A header that is seen once still starts or ends with the book's name."""
    split = [lines[index].split() for index in headers]
    ends = {tuple(end) for words in split if len(words) > 3 for end in (words[:3], words[-3:])}
    found = set()
    for index in {0, *(index + 1 for index in breaks)} - {len(lines)}:
        words = lines[index].split()
        is_alike = len(words) > 3 and {tuple(words[:3]), tuple(words[-3:])} & ends
        if is_alike and markup.is_title(lines[index]):
            found.add(index)
    return found
