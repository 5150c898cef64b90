"""The numbers that start a table's row: "3", "4-6", "96–00", "12+", "2 or less"."""

import re

_DASH = r"(?:-{1,2}|[–—])"
# With spaces round it, a dash may only part the number from its row: "1 - 2 goblins".
NUMBERS = (
    rf"(?P<under>[<≤]=? ?)?(?P<low>\d{{1,4}})"
    rf"(?:(?:{_DASH}|(?: ?{_DASH} ?| to | or |, ?)(?=\d{{1,4}}(?![\w'])(?! [a-z])))"
    r"(?P<high>\d{1,4}))?"
    r"(?P<open>\+| or (?:less|lower|under|fewer|more|higher|over|above))?"
)
ONLY_NUMBERS = re.compile(rf"[*_`]{{0,2}}{NUMBERS}(?:\.0|[.):])?[*_`]{{0,2}}")
NUMBERED = re.compile(
    rf"\s{{0,12}}(?:[-*+•] )?(?P<bold>\*\*|__|)[(\[]?{NUMBERS}(?P<closed>\*\*|__|)"
    r"(?P<mark>[.):\]]{1,2}(?!\d)| [-–—:=](?= )|[–—](?!\d)|(?=\s))(?P<shut>\*\*(?=\s)|__(?=\s)|)"
    r"\s*+(?P<text>\S.*)"
)


def numbers_of(match: re.Match[str]) -> tuple[int, int]:
    low, high = match["low"], match["high"] or match["low"]
    return _value(low), _value(high)


def _value(digits: str) -> int:
    return {"00": 100, "000": 1000}.get(digits) or int(digits)


def follows(number: int, last: int) -> bool:
    """After 16 may come the 21 of a d66."""
    return number == last + 1 or (10 < last < 60 and last % 10 == 6 and number == last + 5)


def text_of(numbered: re.Match[str]) -> str:
    """Bold that opened before the number may close in the text."""
    is_open = not (numbered["closed"] or numbered["shut"])
    return (numbered["bold"] if is_open else "") + numbered["text"]
