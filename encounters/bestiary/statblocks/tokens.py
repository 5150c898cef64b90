"""Cutting a stat block into a heading and labelled fields, and keeping account of the rest."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from encounters.bestiary.statblocks.labels import CLASS_TAG, ROOM_KEY, FieldKind
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.scanner import Mark, Scanner
from rules.refusal import Refusal

T = TypeVar("T")

EDGES = " \n,;:|"
NOTHING = ("", "nil", "none", "standard")
BULLETS = "▶►•●▪"
BREAK = re.compile(
    rf"[;\n)\]{BULLETS}]|(?<!\bvs)\. (?=[A-Z])"
    r"|(?<=[\d)']) (?=[A-Z][a-z]* [a-z]+ [a-z]+|\d+\. [A-Z]{3})"
    rf"|(?P<tag>(?<=[\w)'\"]),? (?={CLASS_TAG}))"
)
CLAUSE = re.compile(r";(?![^()]*\))|(?<=[\d)])(?:\n|\.\s)(?=[A-Z][a-z]* [a-z]|[▶►•●▪])")
UNFINISHED = re.compile(r"(?:[,+×/-]|\b(?:or|and|plus|x|by))$")
CARRIES_ON = re.compile(r"(?![\w -]+:|\d+$)(?:[a-z\d(\[+×/]|[WPBS]\d)")
NUMBERED = re.compile(r"\d+ [A-Z]\w\w|\d+[a-z]?\. \w")
ANOTHER_ATTACK = re.compile(r"; [\w ×:]{1,35}\(\d*d\d")
RUNS_INTO_A_TAG = (FieldKind.ATTACKS, FieldKind.DAMAGE, FieldKind.MOVE, FieldKind.UNUSED)
# A second figure for a special case casts no doubt on the first: "(10 with a chief)".
QUALIFIER = re.compile(
    r"(?:[ ,]*(?:\((?![^()]*\dd\d)[^()]*\)|(?:or )?[-+]?\d+(?: ?\[\d+\])? "
    r"(?:if|when|while|with(?:out)?|in|on|at|after|vs|against|for|near|as)\b[^\d(]*"
    r"|[^\d(]*(?=$|\(|, \d)))*+",
    re.I,
)
OWN_CLAUSE = re.compile(r", [a-z]{5}")  # The surprise of "MV 9, surprises on 1-3".
SENTENCE = re.compile(rf"[{BULLETS}]|.*\w: [A-Z]|[A-Z].*[.!?]$|(?:\S+ ){{25}}|\d+[a-z]?[.:)] [A-Z]")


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
    text: str  # Empty if it is understood, and is simply one for the notes.
    note: str  # The same with enough around it to make sense, for the GM to read.
    beside: str = ""  # The stat block's field that a figure here casts doubt on.
    at: int = 0  # Roughly where it is in the text.


class Tokens:
    """Every character ends in the heading, a field or `leftovers`, and readers hand back the rest.

    `masked` is `text` with blanks over anything that the caller has read for itself.
    """

    def __init__(self, text: str, masked: str | None = None) -> None:
        self.text = text
        self.fields: dict[FieldKind, Field] = {}
        self.leftovers: list[Leftover] = []
        self.unsure: set[str] = set()
        self.derived: set[str] = set()  # Labelled, but with no figure that could be used.
        self.problems: list[str] = []  # Why figures were odd, for whoever has just typed them.
        self.bonuses: list[int] = []  # To hit, printed within other fields.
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

    def read(self, reader: Callable[["Tokens", Field], T], field: Field | None) -> T | None:
        """None if there is no such field, or if its figure is odd, which then costs only itself."""
        if field is None:
            return None
        try:
            return reader(self, field)
        except Question:
            raise
        except Refusal as problem:
            self.derived.add(field.kind.fills)
            self.lose(str(field), field.kind.fills, str(problem))
            return None

    def leave(self, field: Field, rest: str) -> None:
        """Take back the part of a field that its reader had no use for."""
        qualifier = QUALIFIER.match(rest)
        end = qualifier.end() if qualifier else 0
        if rest[end:].strip():  # Only brackets can be told from what follows them.
            end = rest.rfind(")", 0, end) + 1
        if re.search(r"\w", rest[:end]):
            self.keep(str(field).removesuffix(rest[end:]))
        if re.search(r"\w", rest[end:]):
            beside = "" if OWN_CLAUSE.match(rest, end) else field.kind.fills
            self.leftovers.append(
                Leftover(rest[end:].strip(EDGES), str(field), beside, field.start)
            )

    def keep(self, note: str) -> None:
        self.leftovers.append(Leftover("", note))

    def lose(self, text: str, figure: str, problem: str = "") -> None:
        """This was meant for that figure, and couldn't be put there."""
        self.leftovers.append(Leftover("", text, figure))
        self.problems += [problem] if problem else []

    def rewrite(self, values: Mapping[Field, str | None]) -> str:
        """The whole text, with new values for some fields. None takes a field out."""
        text = self.text
        for field in sorted(values, key=lambda field: field.start, reverse=True):
            colon = ":" if re.match(r" ?[:|]", text[field.start + len(field.label) :]) else ""
            written = "" if values[field] is None else f"{field.label}{colon} {values[field]}"
            text = text[: field.start] + written + text[field.end :]
        return text

    def ask(self, question: str, field: Field, answers: Mapping[str, str]) -> Question:
        """Each answer is a button's label, and the value that it gives the field."""
        texts = (self.rewrite({field: value}) for value in answers.values())
        return Question(question, map(Interpretation, answers, texts))

    def _take(self, mark: Mark, limit: int) -> None:
        text = self._scanner.text
        end = mark.end if mark.figure_first else self._value_end(mark, limit)
        end = mark.start + len(text[mark.start : end].rstrip(EDGES))
        value = mark.figure_first or _unwrap(text[mark.end : end])
        field = Field(mark.kind, mark.label, value, mark.start, end)
        if mark.kind is FieldKind.SPECIAL:
            if value.lower() not in NOTHING:
                self.keep(value)
        elif mark.label.lower() == "treasure" and value.count(" ") > 3 and not self._scanner.headed:
            self.keep(str(field))  # The room's, and no treasure type.
        elif mark.kind is FieldKind.UNUSED:
            if re.search(r"\d", value):  # An attack may follow "AL C".
                self.leftovers.append(Leftover(value.partition(", ")[2], str(field), at=end))
        elif (first := self.fields.get(mark.kind)) and first.value:
            self._repeat(first, field)
        else:
            self.fields[mark.kind] = field
        # The bracket that closes a module's figures is no part of the notes on either side.
        depths = self._scanner.depths
        closes = next((at for at in range(end, limit) if depths[at] < depths[mark.start]), limit)
        if not text[end:limit].strip(EDGES):
            return
        for clause in CLAUSE.split(text[end:closes]):
            rest = _trim(clause)
            # A number on the next line is more likely the page's, unless hit points go on there.
            is_near = "\n" not in clause or (mark.kind is FieldKind.HIT_POINTS and "," not in value)
            beside = mark.kind.fills if is_near and re.fullmatch(r"[\W\d]+", rest) else ""
            self.leftovers.append(Leftover("" if SENTENCE.match(rest) else rest, rest, beside, end))
        self.keep(_trim(text[closes:limit]))

    def _repeat(self, first: Field, again: Field) -> None:
        """A second figure is a leader's if it is in a note, and otherwise a mistake."""
        between = self.text[first.end : again.start]
        if again.label.lower().startswith(("missile", "ranged")) and not between.strip():
            choices = [each.value for each in (first, again) if each.value.lower() not in NOTHING]
            self.fields[first.kind] = replace(first, value=" or ".join(choices), end=again.end)
            return
        if again.value[:1].isdigit() and not any(bullet in between for bullet in BULLETS):
            self._repeated.add(again.kind)
        clause = re.split(r"[\n;]", between)[-1]
        is_anothers = re.search(rf"[{BULLETS}]|[^\W\d]{{3}}[:.]|(?:[a-z]+ ){{3}}", clause)
        if again.value != first.value and re.search(r"\d", again.value) and not is_anothers:
            problem = f"“{first}” and “{again}” disagree. Give one, for one kind of foe."
            self.lose(str(again), again.kind.fills, "" if between.strip() else problem)
        else:
            self.keep(f"{again.value}:" if again.kind is FieldKind.NAME else str(again))

    def _value_end(self, mark: Mark, limit: int) -> int:
        text, depths = self._scanner.text, self._scanner.depths
        depth = depths[mark.start]
        if quoted := re.match(r'"[^"\n]*"(?!\S| \()', text[mark.end : limit]):
            return mark.end + quoted.end()
        if mark.label == "Notes" and self._scanner.headed:  # Such as an Obsidian trait.
            return mark.end + len(text[mark.end : limit].partition("\n")[0])
        for found in BREAK.finditer(text, mark.end, limit):
            at = found.start()
            if depths[at] < depth:
                return at
            is_own_tag = found["tag"] and mark.kind not in RUNS_INTO_A_TAG
            if depths[at] > depth or found[0] in ")]" or is_own_tag:
                continue
            has_its_line = mark.kind in self._scanner.headed and mark.kind is not FieldKind.SPECIAL
            lists_more = mark.kind is FieldKind.ATTACKS and ANOTHER_ATTACK.match(text, at)
            if found[0] == ";" and (has_its_line or lists_more):
                continue
            if found[0] != "\n" or not _wraps(text[mark.end : at], text, at + 1, limit):
                return at
        return limit


def _wraps(so_far: str, text: str, start: int, limit: int) -> bool:
    """Whether a value runs on to the next line, as it does in a PDF's narrow column."""
    line, newline, after = text[start:limit].partition("\n")
    is_page_number = line.isdecimal() and after[:1].isupper()
    if not line or is_page_number or ROOM_KEY.match(line) or NUMBERED.match(line):
        return False
    before_a_label = not newline and limit < len(text) and len(line) < 30
    return bool(before_a_label or UNFINISHED.search(so_far[-6:]) or CARRIES_ON.match(line))


def _trim(piece: str) -> str:
    return " ".join(piece.lstrip(f"{EDGES}.)]").rstrip(f"{EDGES}(-").split())


def _unwrap(value: str) -> str:
    value = " ".join(value.split()).strip(EDGES).removesuffix(".")
    if value.startswith('"') and value.endswith('"'):
        value = value[1:-1]
    return value.removeprefix("- ").removesuffix(" -").strip()
