"""Cutting a stat block into its heading, its labelled fields and whatever is left over."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.scanner import Mark, Scanner
from rules.refusal import Refusal

EDGES = " \n,;:|"
BULLETS = "▶►•●▪"
BREAK = re.compile(rf"[;\n)\]{BULLETS}]|\. (?=[A-Z])|(?<=[\d)']) (?=[A-Z][a-z]* [a-z]+ [a-z]+)")
UNFINISHED = re.compile(r"(?:[,+×/-]|\b(?:or|and|plus|x|by))$")
CARRIES_ON = re.compile(r"(?![\w -]+:|\d+$)(?:[a-z\d(\[+×/]|[WPBS]\d)")
ANOTHER_ATTACK = re.compile(r"; [\w ×]{1,25}\(\d*d\d")


@dataclass(frozen=True)
class Field:
    kind: FieldKind
    label: str
    value: str
    start: int  # Where the label and value lie in the text.
    end: int

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


@dataclass(frozen=True)
class Leftover:
    text: str
    note: str  # The same with enough around it to make sense, for the GM to read.


class Tokens:
    """`masked` is `text` with blanks over anything that the caller has read for itself."""

    def __init__(self, text: str, masked: str | None = None) -> None:
        self.text = text
        self.fields: dict[FieldKind, Field] = {}
        self.leftovers: list[Leftover] = []
        self._scanner = Scanner(masked or text)
        self._repeated: set[FieldKind] = set()
        marks = self._scanner.scan()
        starts = [mark.start for mark in marks] + [len(text)]
        self.heading = self._scanner.text[: starts[0]]
        for mark, limit in zip(marks, starts[1:], strict=True):
            self._take(mark, limit)
        if {FieldKind.AC, FieldKind.HIT_DICE} <= self._repeated:
            raise Refusal("That looks like more than one monster. Add them one at a time.")

    def get(self, *kinds: FieldKind) -> Field | None:
        return next((self.fields[kind] for kind in kinds if kind in self.fields), None)

    def leave(self, field: Field, rest: str) -> None:
        """Keep the part of a field that its reader had no use for."""
        if re.search(r"\w", rest):
            self.leftovers.append(Leftover(rest.strip(EDGES), str(field)))

    def rewrite(self, values: Mapping[Field, str | None]) -> str:
        """The whole text, with new values for some fields. None takes a field out."""
        text = self.text
        for field in sorted(values, key=lambda field: field.start, reverse=True):
            colon = ":" if text.startswith(f"{field.label}:", field.start) else ""
            written = "" if values[field] is None else f"{field.label}{colon} {values[field]}"
            text = text[: field.start] + written + text[field.end :]
        return text

    def _take(self, mark: Mark, limit: int) -> None:
        text = self._scanner.text
        end = mark.end if mark.figure_first else self._value_end(mark, limit)
        end = mark.start + len(text[mark.start : end].rstrip(EDGES))
        value = mark.figure_first or _unwrap(text[mark.end : end])
        field = Field(mark.kind, mark.label, value, mark.start, end)
        if mark.kind is FieldKind.SPECIAL:
            if value.lower() not in ("", "nil", "none", "standard"):
                self.keep(value)
        elif first := self.fields.get(mark.kind):
            self._repeat(first, field)
        elif mark.kind is not FieldKind.UNUSED:
            self.fields[mark.kind] = field
        # The bracket that closes a module's figures is no part of the notes on either side.
        depths = self._scanner.depths
        closes = next((at for at in range(end, limit) if depths[at] < depths[mark.start]), limit)
        for piece in (text[end:closes], text[closes:limit]):
            if rest := " ".join(piece.lstrip(f"{EDGES}.)]").rstrip(f"{EDGES}(-").split()):
                self.leftovers.append(Leftover(rest, rest))

    def _repeat(self, first: Field, again: Field) -> None:
        """A second figure is a leader's if it is in a note, and otherwise a mistake."""
        between = self.text[first.end : again.start]
        if again.value[:1].isdigit() and not any(bullet in between for bullet in BULLETS):
            if again.value != first.value and not between.strip():
                raise Refusal(f"“{first}” and “{again}” disagree. Give one, for one kind of foe.")
            self._repeated.add(again.kind)
        self.keep(f"{again.value}:" if again.kind is FieldKind.NAME else str(again))

    def keep(self, note: str) -> None:
        self.leftovers.append(Leftover("", note))

    def _value_end(self, mark: Mark, limit: int) -> int:
        text, depths = self._scanner.text, self._scanner.depths
        depth = depths[mark.start]
        if quoted := re.match(r'"[^"\n]*"', text[mark.end : limit]):
            return mark.end + quoted.end()
        for found in BREAK.finditer(text, mark.end, limit):
            at = found.start()
            if depths[at] < depth:
                return at
            if depths[at] > depth or found[0] in ")]":
                continue
            if mark.kind is FieldKind.ATTACKS and ANOTHER_ATTACK.match(text, at):
                continue
            if found[0] != "\n" or not _wraps(text[mark.end : at], text, at + 1, limit):
                return at
        return limit


def _wraps(so_far: str, text: str, start: int, limit: int) -> bool:
    """Whether a value runs on to the next line, as it does in a PDF's narrow column."""
    line, newline, _ = text[start:limit].partition("\n")
    before_a_label = not newline and limit < len(text) and len(line) < 30
    return bool(
        line and (before_a_label or UNFINISHED.search(so_far[-6:]) or CARRIES_ON.match(line))
    )


def _unwrap(value: str) -> str:
    value = " ".join(value.split()).strip(EDGES).removesuffix(".")
    if value.startswith('"') and value.endswith('"'):
        value = value[1:-1]
    return value.removeprefix("- ").removesuffix(" -").strip()
