"""Telling a label from the same word in a name, a value or a sentence."""

import re
from dataclasses import dataclass
from itertools import accumulate

from encounters.bestiary.statblocks.labels import DETAILS, LABEL, NUMBER, WORN, FieldKind, label_of

# This many words without a label, and the statistics have given way to description.
PROSE_WORDS = 14
# After this many, even a line that opens with a label is about some other creature.
ESSAY_WORDS = 40
MOST_LABELS = 30  # In one block.

WORDY = (FieldKind.ATTACKS, FieldKind.DAMAGE, FieldKind.SPECIAL, *DETAILS)
SUFFIXES = (FieldKind.HIT_DICE, FieldKind.HIT_POINTS, FieldKind.AC, FieldKind.XP)

WORD = re.compile(r"[^\W\d]{3,}")
FIGURE_BEFORE = re.compile(r"(?<![^\s,;(])(?:\d+(?:[-+/]\d+|,\d{3})?|½)\** ?\Z")
SUFFIXED_FIGURE = re.compile(r"\d+ ?(?:hp|hd|ac|xp)\b(?!:? ?\d)", re.I)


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
        self.labels = list(LABEL.finditer(text))
        # Where figures have a line each, a label that has its line is a label nowhere else.
        opening = [m for m in self.labels if m["mark"].strip(". ") and self._opens_a_line(m)]
        self.headed = {label_of(m)[0].kind for m in opening} if len(opening) > 2 else set()
        self.headed |= {FieldKind.AC} if FieldKind.ASCENDING_AC in self.headed else set()

    def scan(self) -> list[Mark]:
        for match in self.labels:
            # A whole block may sit in brackets, but brackets within it only qualify a value.
            nested = self.marks and self.depths[match.start()] > self.depths[self.marks[-1].start]
            if not (nested or self._is_in_the_name(match)) and (mark := self._judge(match)):
                self.marks.append(mark)
        return self.marks

    def _opens_a_line(self, match: re.Match[str]) -> bool:
        return self.text[match.start() - 1 : match.start()] in ("", "\n")

    def _is_in_the_name(self, match: re.Match[str]) -> bool:
        """As in "Hellhound, 4 HD", when the Hit Dice are given again among the figures."""
        kind = label_of(match)[0].kind
        if self.marks or kind.fills != "hit_dice":
            return False
        after = self.text[match.start("mark") :]
        if self._opens_a_line(match):  # "Level 2 Acolyte"
            is_in_a_title = kind is FieldKind.LEVEL and re.match(r" \d+ [A-Z][a-z]", after)
        else:
            is_in_a_title = re.match(r"[\d+* ]*\)? ?[\n:(]", after)
        later = [label_of(m)[0].kind for m in self.labels[:MOST_LABELS] if m.end() > match.end()]
        is_one_block = FieldKind.HIT_DICE in later and later.count(FieldKind.AC) == 1
        return bool(is_in_a_title) and is_one_block

    def _judge(self, match: re.Match[str]) -> Mark | None:
        label, spelt = label_of(match)
        mark = Mark(label.kind, spelt, match.start(), match.end())
        last = self.marks[-1] if self.marks else None
        gap = self.text[last.end if last else 0 : match.start()]
        after = self.text[match.end() : match.end() + 60]
        is_verbatim = last and (last.label == "Notes" or last.kind is FieldKind.NAME)
        if is_verbatim and self.headed and "\n" not in gap:
            return None
        in_a_cell = "|" in match["mark"] and gap.rstrip(" ")[-1:] in "|\n"
        in_capitals = spelt.isupper() and label.kind in DETAILS and self._opens_a_line(match)
        if in_a_cell or in_capitals or match["mark"].strip(". |"):
            return mark
        if label.kind in self.headed:
            return None
        if suffix := self._as_suffix(mark, gap, after):
            return suffix
        if not re.match(label.before, after, re.I) or self._is_part_of_value(mark, gap, after):
            return None

        numeric = bool(re.match(NUMBER, after, re.I))
        opens_clause = gap.rstrip(" ").endswith(("\n", ";", ",", "|", "(", "[", ":"))
        if last is None:
            if label.before:
                abbreviation = opens_clause and spelt.isupper()
                return mark if numeric or abbreviation else None
            return mark if numeric or opens_clause or not re.search(r"[\n:.]", gap) else None
        words = len(WORD.findall(gap))
        if words >= (ESSAY_WORDS if gap.rstrip(" ").endswith(("\n", ";")) else PROSE_WORDS):
            return None
        if opens_clause or not words:
            return mark
        # Amid words, "morale 9" and "AC against" are description, and "ML 9" is a figure.
        if label.kind in SUFFIXES and not (numeric or label.before or re.match(WORN, after)):
            return None
        may_be_a_word = label.before or last.kind is FieldKind.SPECIAL
        return None if may_be_a_word and spelt.islower() else mark

    def _as_suffix(self, mark: Mark, gap: str, after: str) -> Mark | None:
        """Read "2HD" and "9 hp", where the figure comes first."""
        figure = FIGURE_BEFORE.search(gap[-20:])
        if mark.kind not in SUFFIXES or not figure or after.startswith(("per ", "/")):
            return None
        earlier = gap.removesuffix(figure[0])
        if self.marks:
            last = self.marks[-1]
            taken = not earlier.strip() and not last.figure_first
            is_wordy = last.kind in WORDY or re.search(r"[^\W\d]{3}|[-+|/] ?$", earlier)
            is_a_clause = mark.kind is FieldKind.XP and earlier.endswith((", ", "; "))
            if taken or (is_wordy and not is_a_clause):
                return None
        elif re.search(r"[\n.]", earlier):
            is_under_a_name = "\n" not in earlier.strip() and re.match(r"[,;]? ?AC|, \d", after)
            if not is_under_a_name:
                return None
        if figure[0].endswith(" ") and re.match(NUMBER, after) and not SUFFIXED_FIGURE.match(after):
            return None
        whose = "".join(re.findall(r"^(?:each|ea|total)\b", after))
        start, end = mark.start - len(figure[0]), mark.end + len(whose)
        return Mark(mark.kind, mark.label, start, end, f"{figure[0].strip()} {whose}".strip())

    def _is_part_of_value(self, mark: Mark, gap: str, after: str) -> bool:
        is_a_unit = re.search(r"\d ?\Z", gap[-2:]) and not after[:1].isdigit()
        if mark.kind is FieldKind.HIT_POINTS and is_a_unit:
            # "HD 1d4 hp" and "D 1 hp", but not "HD 2 hp abc".
            return not re.match(r"[a-z]+$", after) or any(m.kind in WORDY for m in self.marks)
        if mark.label == "D" and re.search(r"\bW(?:is)? ?\d+,? $", gap[-10:]):
            return True  # Dexterity, in a row of ability scores.
        last = self.marks[-1] if self.marks else None
        if last and last.kind in WORDY and mark.label == "special":
            return True  # "Damage 1d4 bite, special spray"
        if last and last.kind is FieldKind.TREASURE and mark.label == "D":
            return not re.match(r"\d", after)
        if last and not gap and not last.figure_first:  # "Dam special", "SV D 12", "ML NA"
            return mark.kind in (FieldKind.SPECIAL, FieldKind.DAMAGE, last.kind, *DETAILS)
        if last and last.kind is mark.kind is FieldKind.ATTACKS and mark.label.islower():
            return True  # "Att 1 × tail attack (1d6)"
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
