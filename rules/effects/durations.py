"""How long something lasts, as people write it: "4d4 turns", "1 hour", "6+[level] turns"."""

import re
from dataclasses import dataclass

from rules import time
from rules.effects.formula_words import show
from rules.effects.formulas import Power, fixed, read_formula
from rules.refusal import Refusal

UNITS = time.UNITS | {"minute": time.MINUTE, "week": 7 * time.DAY}
LONGEST = 9999

_SPELLINGS = {"rd": "round", "rnd": "round", "min": "minute", "hr": "hour", "h": "hour"}
_ENDLESS = ("", "permanent", "forever", "indefinite", "until removed")
_DURATION = re.compile(
    rf"(?:for )?(?P<count>.*?) ?(?<![a-z])(?P<unit>{'|'.join([*UNITS, *_SPELLINGS])})s?\.?"
    r"(?: ?\+ ?(?P<more>\d{1,3}) ?(?:(?P=unit)s? ?)?)?(?P<per_level> ?(?:/ ?|per |a )level)?"
)


@dataclass(frozen=True)
class Duration:
    count: str
    unit: str

    def rounds(self, count: int) -> int:
        return max(1, count) * UNITS[self.unit]

    def shown(self, power: Power | None) -> str:
        if power and (count := fixed(self.count, power)) is not None:
            return time.duration(self.rounds(count))
        return f"{show(self.count, power)} {self._units}"

    @property
    def written(self) -> str:
        """As it is stored and edited."""
        return f"{self.count} {self._units}"

    @property
    def _units(self) -> str:
        return self.unit if self.count == "1" else f"{self.unit}s"


def read_duration(text: str) -> Duration | None:
    """None for one that lasts until it is removed. A bare number is rounds."""
    text = " ".join(text.lower().split())
    if text in _ENDLESS:
        return None
    written = _DURATION.fullmatch(text)
    if written is None and re.search(r"[a-z]{3}", re.sub(r"\[.*\]", "", text)):
        raise Refusal(f"“{text[:20]}” isn't a length of time, such as 3 rounds or 1d4 hours.")
    if written is None:
        return Duration(read_formula(text, 1, LONGEST), "round")
    count = "1" if written["count"] in ("", "a", "an", "one") else written["count"]
    if written["more"] and not written["per_level"]:
        count = f"{count}+{written['more']}"
    elif written["more"]:
        count += "+[level]" if written["more"] == "1" else f"+[level*{written['more']}]"
    elif written["per_level"]:
        count += " per level"
    unit = _SPELLINGS.get(written["unit"], written["unit"])
    return Duration(read_formula(count, 1, LONGEST), unit)
