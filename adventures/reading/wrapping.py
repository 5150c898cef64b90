"""Joining the lines that a narrow column broke."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adventures.reading import figures, markup, read_aloud
from adventures.reading.keys import Opening, opening_of
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED, follows, numbers_of
from adventures.reading.vocabulary import CHAPTER, PLACE

OPEN_ENDED = re.compile(
    r"(?:[,&+×(#]|(?<![\w'’-])(?:the|an?|of|and|or|to|in|on|at|by|for|from|with|than|worth|is|are"
    r"|against|versus|until|unless|into|onto|toward|towards|between|but|as|if|must|named|called"
    r"|its|his|their|your|whose|every|was|were|has|have|Sir|Lady|Saint"
    r"|see|rooms?|areas?|level|page|vs\.|takes?|holds?|contains?))$"
)
NEEDS_A_NUMBER = re.compile(r"(?:\b(?:rooms?|areas?|see|the|of|worth)|#)$")
RUN_IN_LABEL = re.compile(r"[*_]{2}[A-Z]|[A-Z][\w'’]*(?:,? [A-Z][\w'’]*){0,3}:(?: |$)")
NAME_AND_FIGURES = re.compile(r"[^.:()]{2,60}(?:\([^()]{1,20}\))?[*_]*:[*_]* ?(?:AC|HD|\d+ HP)\b")
SAVES = re.compile(r"[DWPBS]\d\d? (?:[WPBS]\d|\()")
IN_A_SENTENCE = re.compile(r"\)[,.]? [A-Za-z]+ [a-z]+ ?[^\d]*$")
CSV_ROW = re.compile(r"[^,;]{0,30}[,;](?:[^\s\d]|\d{1,2}(?!\d))")
OPEN_QUOTATION = re.compile(r"(?:^|: )[\"“][^\"“”]+$")
CUT_TITLE = re.compile(r"\d{1,3}[a-z]?\. [A-Z'’/&, -]+")
COMPOUNDS = ("well", "ill", "half", "self", "non", "one", "two", "three", "four", "magic", "year")
NARROWEST, WIDEST = 24, 135
NEARBY = 12
ROWS_APART = 6


@dataclass(frozen=True)
class Break:
    """Between two lines."""

    # The first line of the paragraph so far, its last few, and its last.
    first: str
    so_far: str
    before: str
    after: str
    # 0 if the lines nearby are no column.
    width: int
    # Whether the line after starts with the next number of a list.
    is_next_row: bool

    def is_full(self, share: float = 0.85) -> bool:
        """Whether the next word would not have fitted."""
        word = self.after.lstrip().partition(" ")[0]
        return 0 < share * self.width <= len(self.before) + len(word)

    @property
    def is_open(self) -> bool:
        return len(self.before) >= NARROWEST and bool(OPEN_ENDED.search(self.before[-12:]))

    @property
    def is_in_brackets(self) -> bool:
        return self.so_far.rfind("(") > self.so_far.rfind(")")

    @property
    def is_finished(self) -> bool:
        return markup.is_finished(self.before)


def unwrap(lines: Sequence[Line]) -> Iterator[Line]:
    whole_words = re.compile(r"(?<![\w-])(?<!-\n)[a-z]+(?![\w-])")
    known_words = set(whole_words.findall("\n".join(line.text for line in lines).lower()))
    lengths = [len(line.text) for line in lines]
    is_cut = [line.text.lstrip("> ")[:1].islower() for line in lines]
    numbering = _Numbering(lines)
    start, pieces = 0, [""]
    for index, line in enumerate(lines):
        nearby = slice(max(0, index - NEARBY), index + NEARBY)
        width = _width(lengths[nearby]) if any(is_cut[nearby]) else 0
        last = lines[index - 1]
        so_far = "".join(pieces[-5:])[-300:]
        gap = Break(
            lines[start].text, so_far, last.text, line.text, width, numbering.is_next(index)
        )
        if index and _carries_on(last, line, gap):
            _add(pieces, line.text.lstrip("> \t"), known_words)
            continue
        if index:
            yield replace(lines[start], text="".join(pieces))
        start, pieces = index, [line.text]
        numbering.count(index)
    if lines:
        yield replace(lines[start], text="".join(pieces))


class _Numbering:
    """Which numbers would carry on a list, for each way of marking them."""

    def __init__(self, lines: Sequence[Line]) -> None:
        matches = (NUMBERED.match(line.text[:40]) for line in lines)
        self.rows = [
            (each["mark"].strip(), *numbers_of(each)) if each else None for each in matches
        ]
        self.lasts: dict[str, list[int]] = {}

    def count(self, index: int) -> None:
        if row := self.rows[index]:
            mark, _, high = row
            self.lasts[mark] = [*self.lasts.get(mark, ())[-1:], high]

    def is_next(self, index: int) -> bool:
        if not (row := self.rows[index]):
            return False
        mark, low, high = row
        below = self.rows[index + 1 : index + ROWS_APART]
        following = [each[1] for each in below if each and each[0] == mark]
        if following[:1] == [low]:  # The true row is still to come.
            return False
        counts_on = any(follows(low, last) for last in self.lasts.get(mark, ()))
        return counts_on or (low <= 2 and high + 1 in following)


def _width(lengths: list[int]) -> int:
    width = sorted(lengths)[-2 if len(lengths) > 6 else -1]
    return width if NARROWEST <= width <= WIDEST else 0


def _carries_on(last: Line, line: Line, gap: Break) -> bool:
    before, after = gap.before, gap.after.lstrip()
    if last.is_verbatim or line.is_verbatim or _stands_alone(before) or _stands_alone(gap.after):
        return False
    if before.startswith(">") or after.startswith(">"):
        is_one = before.startswith("> ") and after.startswith("> ") and not line.after_blank
        is_cut = after[2:3].islower() or not gap.is_finished or gap.is_full()
        return is_one and is_cut and not markup.LIST_ITEM.match(after[2:])
    is_a_bonus = after[0] == "+" and gap.is_in_brackets
    if (markup.BULLET.match(after) and not is_a_bonus) or read_aloud.LABEL.match(after):
        return False
    if re.search(r"[^\W\d][-\xad]$", before[-2:]) and after[0].isalpha():
        return True
    if line.after_blank:
        is_cut = _is_lower(after) or (gap.is_open and bool(figures.OPENS_WITH_A_LABEL.match(after)))
        return is_cut and not gap.is_finished and len(before) >= NARROWEST
    if before.endswith(("AC", "HD")) and after[0].isdigit():
        return True
    opening = opening_of(after)
    if figures.LABELLED.search(gap.so_far) and _has_more_figures(gap, opening):
        return True
    if opening and opening.style == "labelled":
        is_a_mention = gap.is_open or (gap.is_full() and not opening.title)
        return is_a_mention and not gap.is_finished and not figures.LABELLED.search(before)
    if opening and opening.is_titled and opening.style != "plain" and opening.mark:
        return False
    if NAME_AND_FIGURES.match(after) and not gap.is_open:
        return _is_half_a_name(gap)
    if numbered := NUMBERED.match(after):
        return _is_a_number_in_a_sentence(gap, numbered, bool(opening and opening.is_titled))
    return _is_one_paragraph(gap, has_a_key=bool(opening and opening.mark))


def _has_more_figures(gap: Break, opening: Opening | None) -> bool:
    """Whether the line after goes on with a stat line."""
    before, after = gap.before, gap.after.lstrip()
    if gap.is_finished:
        return False
    is_a_score = before[-1].isdigit() and re.match(r"(?:STR|DEX|WIL|Armou?r),", after)
    if is_a_score or figures.ENDS_WITH_A_LABEL.search(before[-20:]):
        return not (opening and opening.title and gap.is_next_row and opening.mark)
    if gap.is_next_row or (opening and opening.is_titled and opening.style != "plain"):
        return bool(SAVES.match(after))
    if gap.is_in_brackets or before.endswith((",", ";", "×")):
        return not NAME_AND_FIGURES.match(after)
    if len(before) < NARROWEST or re.match(r"[\w. ]{2,20}: ", after):
        return False  # Each figure has a line of its own.
    is_a_figure = after[0] in "([+" or figures.OPENS_WITH_A_LABEL.match(after)
    is_cut = is_a_figure or figures.LABELLED.search(after) or SAVES.match(after)
    return bool(is_cut) and not NAME_AND_FIGURES.match(after) and not figures.has_figures(after)


def _is_half_a_name(gap: Break) -> bool:
    """As in "Bone Golem of the Third / Abbot: AC 18", where the first line is no heading."""
    before, word = gap.before, re.match(r"[A-Z][a-z]+", gap.after)
    if before is not gap.first or not word or word[0] in before or not _is_a_heading(before):
        return False
    is_other = before.isupper() or PLACE.search(before) or CHAPTER.match(before)
    is_cut = gap.is_full() or re.search(r" (?:the|of)(?: \w+)?$", before)
    return bool(is_cut) and not is_other and not re.search(r"[.:)!?]", before)


def _is_a_number_in_a_sentence(gap: Break, numbered: re.Match[str], is_titled: bool) -> bool:
    """As in "sound from area / 24. Anyone", and "for the next / 3 turns"."""
    is_in_a_cell = numbered["text"][0].islower() and not gap.is_next_row and not numbered["mark"]
    if gap.is_open or (is_in_a_cell and OPEN_ENDED.search(gap.before[-12:])):
        return not gap.is_next_row or bool(NEEDS_A_NUMBER.search(gap.before[-12:]))
    if gap.is_next_row or gap.is_finished or gap.before.endswith(":") or _is_a_heading(gap.before):
        return False
    if numbered["mark"].strip():
        return gap.is_full() and not is_titled and not figures.LABELLED.search(gap.before)
    return gap.is_full() and numbered["text"][0].islower() and not numbered["high"]


def _is_one_paragraph(gap: Break, has_a_key: bool) -> bool:
    before, after = gap.before, gap.after.lstrip()
    is_indented = gap.after.startswith("  ") and not gap.first.startswith("  ")
    if gap.is_open or before.endswith(",") or OPEN_QUOTATION.search(gap.so_far):
        return True
    if re.fullmatch(r"\([A-Za-z]{1,5}\)", after):  # A rumour's "(False)".
        return True
    if CUT_TITLE.fullmatch(gap.so_far) and re.match(r"[A-Z][A-Z'’/&, -]+[:.]", after):
        return gap.is_full(0.7) or before.endswith(("'S", "’S", " OF", " THE", " AND"))
    if after[0] == "(" and not gap.is_finished and len(gap.so_far) >= NARROWEST:
        return not _is_a_heading(before) or figures.has_figures(after)
    if _is_lower(after):
        is_a_heading = before is gap.first and _is_a_heading(before)
        return not is_a_heading and (len(before) >= NARROWEST or is_indented or gap.is_full())
    if is_indented and markup.LIST_ITEM.match(gap.first) and not figures.has_figures(after):
        return not gap.is_finished or gap.is_full()
    if not gap.is_full() or before.endswith(":") or (before is gap.first and _is_a_heading(before)):
        return False
    if figures.has_figures(gap.so_far) and not IN_A_SENTENCE.search(gap.so_far):
        return False  # Figures need no full stop to end them.
    if not gap.is_finished:
        return not re.match(r"\d?d\d+ [A-Z]", after) and not (after.isupper() and len(after) > 8)
    is_new = has_a_key or RUN_IN_LABEL.match(after) or _is_a_heading(after)
    return gap.is_full(0.95) and not is_new and not figures.has_figures(after)


def _is_lower(text: str) -> bool:
    return text[0].islower() and not re.match(r"d[\d%]+ [A-Z]|[a-z][.)] |[\w-]+: ", text)


def _stands_alone(text: str) -> bool:
    is_a_row = "|" in text or "\t" in text.strip() or CSV_ROW.match(text)
    is_marked = markup.heading_level(text) or markup.is_bold(text)
    has_boxes = text[-1] in figures.BOX and figures.HP_ROW.match(text)
    return bool(is_a_row or is_marked or has_boxes)


def _is_a_heading(text: str) -> bool:
    return markup.is_title(text) and not figures.LABELLED.search(text)


def _add(pieces: list[str], text: str, known_words: set[str]) -> None:
    """A hyphen at the break stays if it joins two words, as in "well-kept"."""
    head = re.search(r"([^\W\d]+)([-\xad])$", pieces[-1][-30:])
    tail = re.match(r"[^\W\d]+", text)
    if not head or not tail:
        pieces.append(f" {text}")
        return
    front, back = head[1].lower(), tail[0]
    is_two_words = front in COMPOUNDS or (front in known_words and back in known_words)
    keeps = back[0].isupper() or (is_two_words and front + back not in known_words)
    pieces[-1] = pieces[-1][:-1]
    pieces.append(f"-{text}" if keeps and head[2] == "-" else text)
