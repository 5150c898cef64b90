"""How often a module says to check for wanderers, and at what chance."""

import re
from dataclasses import dataclass

from adventures.live_text.rolls import CHANCE
from adventures.live_text.sentences import sentences
from adventures.reading.creature_names import NUMBERS
from rules.exploring import Watch, read_interval
from rules.refusal import Refusal

COUNTS = NUMBERS | {"other": 2, "second": 2, "third": 3}
INTERVAL = re.compile(
    rf"\b(?:every|each|per|once an?) (?:(\d{{1,3}}|{'|'.join(COUNTS)}) )?(turn|hour|day)s?\b", re.I
)
ABOUT_WANDERERS = re.compile(r"\b(?:wander\w*|encounter\w*|roam\w*|patrol\w*)\b", re.I)
ABOUT_CHECKING = re.compile(r"\b(?:check\w*|roll\w*|chance)\b", re.I)


@dataclass(frozen=True)
class Checks:
    """Either is 0 where the text doesn't give it plainly."""

    turns: int = 0
    chance: int = 0

    def in_place_of(self, watch: Watch) -> Watch:
        return Watch(self.turns or watch.turns, self.chance or watch.chance)


def checks_in(text: str) -> Checks:
    """A text that gives two chances, such as by day and by night, gives neither plainly."""
    intervals, chances = set(), set()
    for _, sentence in sentences(text):
        if ABOUT_WANDERERS.search(sentence) or ABOUT_CHECKING.search(sentence):
            intervals |= set(map(_turns, INTERVAL.finditer(sentence)))
            chances |= set(map(_in_six, CHANCE.finditer(sentence)))
    return Checks(*(found.pop() if len(found) == 1 else 0 for found in (intervals, chances)))


def _turns(interval: re.Match[str]) -> int:
    count = (interval[1] or "1").lower()
    try:
        return read_interval(f"{COUNTS.get(count, count)} {interval[2]}")
    except Refusal:
        return 0


def _in_six(chance: re.Match[str]) -> int:
    faces = 0
    if chance["out_of"] == "6":
        faces = int(chance["in"])
    elif chance["sides"] == "6":
        low, high = int(chance["low"]), int(chance["high"] or chance["low"])
        faces = 2 if chance["or"] else high - low + 1
    return faces if 1 <= faces <= 6 else 0
