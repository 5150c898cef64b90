"""Joining the lines that a narrow column broke."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adventures.reading import figures, markup, read_aloud
from adventures.reading.keys import opening_of
from adventures.reading.line import Line
from adventures.reading.numbers import NUMBERED, numbers_of

OPEN_ENDED = re.compile(
    r"(?:[,&+×(]|(?<![\w'’-])(?:the|an?|of|and|or|to|in|on|at|by|for|from|with|than|worth|is|are"
    r"|see|rooms?|areas?|level|page|vs\.|takes?|holds?|contains?))$"
)
RUN_IN_LABEL = re.compile(r"[*_]{2}[A-Z]|[A-Z][\w'’]*(?:,? [A-Z][\w'’]*){0,3}:(?: |$)")
NAME_AND_FIGURES = re.compile(
    r"[^.:()]{2,60}(?:\([^()]{1,20}\))?[*_]{0,2}:[*_]{0,2} ?(?:AC|HD|\d+ HP)\b"
)
NARROWEST, WIDEST = 24, 135
NEARBY = 12


def unwrap(lines: Sequence[Line]) -> Iterator[Line]:
    known_words = set(re.findall(r"(?<![\w-])[a-z]+(?![\w-])", "\n".join(x.text for x in lines)))
    lengths = [len(line.text) for line in lines]
    is_cut = [line.text.lstrip("> ")[:1].islower() for line in lines]
    # For each way of numbering, the numbers that would carry on a list.
    expected: dict[str, list[int]] = {}
    start, pieces = 0, [line.text for line in lines[:1]]
    for index, line in enumerate(lines):
        nearby = slice(max(0, index - NEARBY), index + NEARBY)
        width = _width(lengths[nearby]) if any(is_cut[nearby]) else 0
        numbered = NUMBERED.match(line.text)
        low, high = numbers_of(numbered) if numbered else (0, 0)
        mark = numbered["mark"].strip() if numbered else ""
        is_next = bool(numbered) and low in expected.get(mark, ())
        if index and _carries_on(lines[start], lines[index - 1], line, width, is_next):
            _add(pieces, line.text.lstrip("> \t"), known_words)
            continue
        if index:
            yield replace(lines[start], text=" ".join(pieces))
            start, pieces = index, [line.text]
        if numbered:
            expected[mark] = [*expected.get(mark, ())[-1:], high + 1]
    if lines:
        yield replace(lines[start], text=" ".join(pieces))


def _width(lengths: list[int]) -> int:
    """0 if these lines are no column."""
    width = sorted(lengths)[-2 if len(lengths) > 6 else -1]
    return width if NARROWEST <= width <= WIDEST else 0


def _carries_on(first: Line, last: Line, line: Line, width: int, is_next: bool) -> bool:
    before, text = last.text, line.text
    if last.is_verbatim or line.is_verbatim or _stands_alone(before) or _stands_alone(text):
        return False
    if before.startswith(">") or text.startswith(">"):
        is_same = before.startswith("> ") and text.startswith("> ") and not line.after_blank
        is_unfinished = text[2:3].islower() or (width and len(before) > 0.8 * width)
        return bool(is_same and is_unfinished and not markup.LIST_ITEM.match(text[2:]))
    if markup.BULLET.match(text) or read_aloud.LABEL.match(text):
        return False
    is_indented = text.startswith("  ") and not first.text.startswith("  ")
    text = text.lstrip()
    is_finished = markup.is_finished(before)
    is_open = len(before) >= NARROWEST and bool(OPEN_ENDED.search(before[-12:]))
    is_lower = text[0].islower() and not re.match(r"d[\d%]|[a-z][.)] |[\w-]+: ", text)
    if line.after_blank:
        return (
            (is_open or is_lower)
            and not is_finished
            and len(before) >= NARROWEST
            and (is_lower or bool(figures.OPENS_WITH_A_LABEL.match(text)))
        )
    is_full = bool(width) and len(before) + len(text.partition(" ")[0]) >= 0.85 * width
    if figures.ENDS_WITH_A_LABEL.search(before[-20:]) and figures.FIGURE.search(before):
        return True
    if NAME_AND_FIGURES.match(text) and not is_open:
        return False
    opening = opening_of(text)
    if opening and opening.is_titled and opening.style != "plain" and opening.mark:
        return False
    if numbered := NUMBERED.match(text):
        return _is_a_number_in_a_sentence(before, numbered, is_open, is_full, is_next)
    if is_open or before.endswith(",") or (before.endswith(";") and figures.FIGURE.search(before)):
        return True
    if is_lower:
        return not _is_a_heading(before) and (len(before) >= NARROWEST or is_indented or is_full)
    if is_indented and markup.LIST_ITEM.match(first.text) and not figures.has_figures(text):
        return not is_finished or is_full
    if not is_full or (last is first and _is_a_heading(before)) or before.endswith(":"):
        return False
    if figures.FIGURE.search(before) and figures.has_figures(f"{first.text} {before}"):
        in_brackets = "(" in first.text.partition("AC")[0] or before.count("(") > before.count(")")
        return in_brackets and not is_finished
    if not is_finished:
        return not re.match(r"\d?d\d+ [A-Z]", text)
    is_new = opening or RUN_IN_LABEL.match(text) or _is_a_heading(text) or figures.has_figures(text)
    return not is_new and len(before) + len(text.partition(" ")[0]) >= 0.95 * width


def _is_a_number_in_a_sentence(
    before: str, numbered: re.Match[str], is_open: bool, is_full: bool, is_next: bool
) -> bool:
    """As in "sound from area / 24. Anyone", and "for the next / 3 turns"."""
    if is_open:
        return not is_next or bool(re.search(r"(?:rooms?|areas?|see|the|of|worth)$", before))
    if is_next or not is_full or before.endswith(":") or _is_a_heading(before):
        return False
    is_prose = not numbered["mark"].strip() and numbered["text"][:1].islower()
    if markup.is_finished(before):
        return False
    return is_prose and numbers_of(numbered)[0] != 1


def _stands_alone(text: str) -> bool:
    is_a_row = "|" in text or "\t" in text.strip()
    is_marked = markup.heading_level(text) or markup.RULE.fullmatch(text) or markup.is_bold(text)
    return bool(is_a_row or is_marked or figures.HP_ROW.match(text))


def _is_a_heading(text: str) -> bool:
    return markup.is_title(text) and not figures.FIGURE.search(text)


def _add(pieces: list[str], text: str, known_words: set[str]) -> None:
    """A hyphen at the break stays if it joins two words, as in "well-kept"."""
    head = re.search(r"([^\W\d]+)[-\xad]$", pieces[-1][-30:])
    tail = re.match(r"[^\W\d]+", text)
    if not head or not tail:
        pieces.append(text)
        return
    halves = head[1].lower(), tail[0]
    is_two_words = all(half in known_words for half in halves[:1]) and len(halves[1]) > 3
    keeps = tail[0][0].isupper() or (is_two_words and "".join(halves) not in known_words)
    front, space, word = pieces.pop().rpartition(" ")
    pieces += [front] if space else []
    pieces.append(word[:-1] + ("-" if keeps else "") + text)
