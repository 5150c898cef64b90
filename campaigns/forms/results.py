"""Boxes on a page that take the results of real dice, and how what is typed in them is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Ask, Stated, Total, Typed
from rules.refusal import Refusal

OUTCOMES = {"+": True, "p": True, "-": False, "−": False, "m": False}
LONGEST_NUMBER = 6


@dataclass(frozen=True)
class ResultBox:
    name: str
    label: str
    # Such as "d8+1", and "needs 12".
    dice: str
    needs: str = ""
    placeholder: str = ""
    # How many numbers it has room for. After those, a space moves on to the next box.
    room: int = 1
    # One key in it says that its roll passed, or that it didn't.
    takes_an_outcome: bool = False
    # What it starts with.
    value: str = ""


@dataclass(frozen=True)
class ResultForm:
    """Sent empty, it leaves the rolling to the app."""

    boxes: tuple[ResultBox, ...]
    help: str = ""
    # The labels of the buttons that state an outcome, if it has them.
    success: str = ""
    failure: str = ""
    # An attack's numbers can mean several things. Each has a button, and the first is Enter's.
    readings: tuple[tuple[str, str], ...] = ()


def words_of(text: str) -> list[str]:
    """A phone's keypad has no space, but it has a comma or a full stop."""
    return re.sub(r"[,.]", " ", text.lower()).split()


def is_a_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= LONGEST_NUMBER


def read_number(word: str, field: str) -> int:
    if not is_a_number(word):
        raise Refusal(f"“{word[:20]}” isn't a number on a die.", field)
    return int(word)


def read_roll(text: str, field: str, *, may_state: bool) -> Typed:
    """One number is the total, several are faces, and + or - is just the outcome."""
    words = words_of(text)
    if len(words) != 1:
        return tuple(read_number(word, field) for word in words)
    if words[0] not in OUTCOMES:
        return Total(read_number(words[0], field))
    if not may_state:
        raise Refusal("That roll needs a number.", field)
    return Stated(OUTCOMES[words[0]])


def form_for(asks: Sequence[Ask], names: Sequence[str], *, is_gm: bool) -> ResultForm:
    """A box for each. Only the GM is told what a roll needs, and may say how it came out."""
    boxes = tuple(
        ResultBox(
            name,
            ask.label,
            ask.with_bonus,
            needs=ask.hint if is_gm else "",
            placeholder=_wanted(ask),
            room=ask.count,
            takes_an_outcome=is_gm and ask.may_be_stated,
        )
        for ask, name in zip(asks, names, strict=True)
    )
    hints = []
    if any(ask.plus for ask in asks):
        hints.append("A total includes the bonus.")
    if any(ask.count > 1 and ask.summed for ask in asks):
        hints.append("Faces will do too: 3 4.")
    if any(box.takes_an_outcome for box in boxes):
        hints.append("P passes, M misses.")
    return ResultForm(boxes, " ".join([*hints, "Empty is rolled for you."]))


def _wanted(ask: Ask) -> str:
    if ask.count == 1:
        return "total" if ask.plus else "face"
    return "total" if ask.summed else f"{ask.count} faces"
