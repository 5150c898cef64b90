"""Phrases that may name a room or a table. Whether there is one is for the caller to find."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from adventures.live_text.markdown import Paragraph

_NUMBERED = r"(?:[A-Za-z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3})?[a-zA-Z]?"
_KEY = rf"(?:{_NUMBERED}|(?-i:[IVX]{{2,5}}|[A-Z]))"
# Not a size, a count of coins or a die.
_NO_MEASURE = r"(?![\w'’\"″′%×]|[.,]\d|\s?(?:x\s?\d|×|(?:ft|feet|foot|yards?|[cesgp]p)\b))"
_TIME = r"\s?(?:rounds?|turns?)\b"
_ENDS = rf"{_NO_MEASURE}(?!{_TIME})"
# After "room" or "#": 7 is a key in "room 7 turns on its tail", but not in "room 7 turns later".
_NAMED_ENDS = rf"{_NO_MEASURE}(?!{_TIME}\s(?:later|earlier|ago|after\w*|before)\b)"
_PLACE = r"room|area|location|chamber|cave(?:rn)?|hall|cell|hex|encounter|entry|lair|key|rm\.?"
KEY = re.compile(rf"{_KEY}{_ENDS}")
NAMED = re.compile(
    rf"""(?<!\ba\s)(?<!\bthe\s)(?<!\bthis\s)(?<!\beach\s)\b(?:{_PLACE})(?P<several>s|es)?\s?
        (?:\#\s?|no\.\s?|(?<=\s))(?P<key>{_KEY}){_NAMED_ENDS}
    | (?<![\w&])\#(?P<hashed>{_NUMBERED}){_NAMED_ENDS}
    | \bsee\s(?:also\s)?(?P<seen>{_NUMBERED}){_ENDS}
        (?=\s*(?:[^\w\s]|$)|\s(?:for|and|or|below|above|if|when|to|in)\b)""",
    re.I | re.X,
)
ANOTHER = re.compile(
    rf"(?:,\s(?:and\s|or\s)?|\s(?:and|or|to|through|&)\s|\s?[–/]\s?)\#?(?P<key>{_KEY})"
    rf"{_NAMED_ENDS}(?!\s?(?:rounds|turns)\b)"
)
KEY_AND_TITLE = re.compile(rf"(?:(?:{_PLACE})\s)?\#?({_KEY})(?:[.:)]?\s(.+))?", re.I)
SENDS = r"\b(?:roll\w*(?:\s[\w+]+){0,2}\son|see|use|consult|table:?)\s(?:the\s)?[\"“‘]?"


@dataclass(frozen=True)
class Reference:
    start: int
    end: int
    key: str = ""
    title: str = ""


def keys_in(text: str) -> Iterator[Reference]:
    """Such as "room 5", "area #24", "rooms 3 and 4" and "see 12a"."""
    for match in NAMED.finditer(text):
        key = match["key"] or match["hashed"] or match["seen"]
        start, end = match.start("seen") if match["seen"] else match.start(), match.end()
        yield Reference(start, end, key)
        # "3-5" is one room's key in some modules, and a run of rooms in others.
        if match["several"] and (run := re.fullmatch(r"(\d+)-(\d+)", key)):
            yield Reference(start, end - len(run[2]) - 1, run[1])
            yield Reference(end - len(run[2]), end, run[2])
        while (match["several"] or match["seen"]) and (another := ANOTHER.match(text, end)):
            end = another.end()
            yield Reference(another.start("key"), end, another["key"])


def references_in(paragraph: Paragraph) -> Iterator[Reference]:
    for span in paragraph.spans:
        if span.target:
            yield Reference(span.start, span.end, title=span.target)
            if keyed := KEY_AND_TITLE.fullmatch(span.target):
                yield Reference(span.start, span.end, keyed[1], keyed[2] or "")
    yield from keys_in(paragraph.text)
    for span in paragraph.spans:
        text = paragraph.text[span.start : span.end]
        if (
            "strong" in span.tags
            and not span.target
            and _is_a_bare_key(paragraph.text, span.start, text)
        ):
            yield Reference(span.start, span.end, text.strip("()"))


def _is_a_bare_key(text: str, start: int, bold: str) -> bool:
    """A bold number may also count what follows it, or be a figure such as "HP **4**"."""
    if not KEY.fullmatch(bold.strip("()")) or not KEY.match(text, start + bold.startswith("(")):
        return False
    before, after = text[max(0, start - 12) : start], text[start + len(bold) :][:12]
    if re.search(r"\b(?:AC|HD|HP|ML|XP|DC|level|of|on an?|rolls?(?: an?)?):? $", before, re.I):
        return False
    is_led_to = re.search(r"\b(?:to|from|in|into|at|via|see|towards?) $", before, re.I)
    counts = bold.isdecimal() and re.match(r" (?!and|or|is|are|if|by|via|to|in|on|at)\w", after)
    return bool(start and (is_led_to or not counts))


def mentions_of(title: str, text: str) -> Iterator[tuple[int, int]]:
    """Where a table is named. A title of one word, such as "Treasure", is also just a word."""
    name = r"\s".join(map(re.escape, title.split()))
    if len(title.split()) > 1:
        pattern = rf"(?<!\w)({name})(?!\w)"
    else:
        pattern = rf"{SENDS}({name})(?!\w)|(?<!\w)({name})\W{{0,2}}\stable\b"
    for match in re.finditer(pattern, text, re.I):
        yield match.span(match.lastindex or 0)
