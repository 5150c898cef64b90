"""Telling a label from the same word in a name, a value or a sentence."""

import re
from dataclasses import dataclass
from itertools import accumulate

from encounters.bestiary.statblocks.labels import LABEL, NUMBER, FieldKind, label_of

# This many words without a label, and the statistics have given way to description.
PROSE_WORDS = 14
# After this many, even a line that opens with a label is about some other creature.
ESSAY_WORDS = 40

WORDY = (FieldKind.ATTACKS, FieldKind.DAMAGE, FieldKind.SPECIAL, FieldKind.UNUSED)
SUFFIXES = (FieldKind.HIT_DICE, FieldKind.HIT_POINTS, FieldKind.AC)

WORD = re.compile(r"[^\W\d]{3,}")
FIGURE_BEFORE = re.compile(r"(?<![^\s,;(])(?:\d+(?:[-+/]\d+)?|½)\** ?\Z")
SUFFIXED_FIGURE = re.compile(r"\d+ ?(?:hp|hd|ac)\b(?!:? ?\d)", re.I)


@dataclass(frozen=True)
class Mark:
    """A label found in the text. Its value starts at `end`, unless it came first, as in 2HD."""

    kind: FieldKind
    label: str
    start: int
    end: int
    figure_first: str = ""


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.depths = bracket_depths(text)
        self.marks: list[Mark] = []

    def scan(self) -> list[Mark]:
        for match in LABEL.finditer(self.text):
            # A whole block may sit in brackets, but brackets within it only qualify a value.
            nested = self.marks and self.depths[match.start()] > self.depths[self.marks[-1].start]
            if not nested and (mark := self._judge(match)):
                self.marks.append(mark)
        return self.marks

    def _judge(self, match: re.Match[str]) -> Mark | None:
        label, spelt = label_of(match)
        mark = Mark(label.kind, spelt, match.start(), match.end())
        last = self.marks[-1] if self.marks else None
        gap = self.text[last.end if last else 0 : match.start()]
        after = self.text[match.end() : match.end() + 60]
        in_a_cell = "|" in match["mark"] and gap.rstrip(" ")[-1:] in "|\n"
        if in_a_cell or match["mark"].strip(". |"):
            return mark
        if suffix := self._as_suffix(mark, gap, after):
            return suffix
        if not re.match(label.before, after, re.I) or self._is_part_of_value(mark, gap, after):
            return None

        numeric = bool(re.match(NUMBER, after, re.I))
        opens_clause = gap.rstrip(" ").endswith(("\n", ";", ",", "|", "(", "[", ":"))
        if last is None:
            if label.kind is FieldKind.UNUSED or label.before:
                abbreviation = opens_clause and spelt.isupper()
                return mark if numeric or abbreviation else None
            return mark if numeric or opens_clause or not re.search(r"[\n:.]", gap) else None
        words = len(WORD.findall(gap))
        if words >= (ESSAY_WORDS if gap.rstrip(" ").endswith(("\n", ";")) else PROSE_WORDS):
            return None
        if opens_clause or not words:
            return mark
        # Amid words, "morale 9" and "AC against" are description, and "ML 9" is a figure.
        if label.before or last.kind is FieldKind.SPECIAL:
            return None if spelt.islower() else mark
        return mark if numeric or label.kind not in SUFFIXES else None

    def _as_suffix(self, mark: Mark, gap: str, after: str) -> Mark | None:
        """Read "2HD" and "9 hp", where the figure comes first."""
        figure = FIGURE_BEFORE.search(gap[-20:])
        if mark.kind not in SUFFIXES or not figure or after.startswith(("per ", "/")):
            return None
        earlier = gap.removesuffix(figure[0])
        if self.marks:
            last = self.marks[-1]
            taken = not earlier.strip() and not last.figure_first
            if taken or last.kind in WORDY or re.search(r"[^\W\d]{3}|[-+|/] ?$", earlier):
                return None
        elif re.search(r"[\n.]", earlier):
            return None
        if figure[0].endswith(" ") and re.match(NUMBER, after) and not SUFFIXED_FIGURE.match(after):
            return None
        return Mark(mark.kind, mark.label, mark.start - len(figure[0]), mark.end, figure[0].strip())

    def _is_part_of_value(self, mark: Mark, gap: str, after: str) -> bool:
        if (
            mark.kind is FieldKind.HIT_POINTS
            and re.search(r"\d ?\Z", gap[-2:])
            and not after[:1].isdigit()
        ):
            # "HD 1d4 hp" and "D 1 hp", but not "HD 2 hp abc".
            return not re.match(r"[a-z]+$", after) or any(m.kind in WORDY for m in self.marks)
        if mark.label == "D" and re.search(r"\bW(?:is)? ?\d+,? $", gap[-10:]):
            return True  # Dexterity, in a row of ability scores.
        if mark.kind is FieldKind.DAMAGE and re.match(r"\d+'", after):
            return True
        last = self.marks[-1] if self.marks else None
        if last and last.kind in WORDY and mark.label == "special":
            return True  # "Damage 1d4 bite, special spray"
        if last and not gap and not last.figure_first:  # "Dam special", "SV D 12", "ML NA"
            return mark.kind in (FieldKind.SPECIAL, FieldKind.DAMAGE, FieldKind.UNUSED)
        return gap[-3:].lower() in ("by ", "as ")


def bracket_depths(text: str) -> list[int]:
    """How deep each character lies. A bracket with no partner is ignored."""
    steps = [0] * len(text)
    opened: list[int] = []
    for i, character in enumerate(text):
        if character in "([":
            opened.append(i)
        elif character in ")]" and opened:
            steps[opened.pop()], steps[i] = 1, -1
    return list(accumulate(steps))
