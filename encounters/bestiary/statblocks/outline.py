"""A first look at a long text: which lines hold figures, and which could be a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from encounters.bestiary.statblocks.excerpts import Excerpt
from encounters.bestiary.statblocks.grids import read_grid
from encounters.bestiary.statblocks.labels import DETAILS, LABEL, WORN, FieldKind, label_of
from encounters.bestiary.statblocks.obsidian import CLOSING, FENCE, FRONT_MATTER, HAS_A_SIZE
from encounters.bestiary.statblocks.scanner import WORDY
from encounters.bestiary.statblocks.spells import opens_a_list
from encounters.bestiary.statblocks.tidy import CHARACTERS, MAX_TEXT, is_cut, rejoin
from rules.refusal import Refusal

MAX_LINES = 500_000
MAX_FRONT_MATTER = 200
SIZED = frozenset({FieldKind.AC, FieldKind.HIT_DICE})
SAME = {FieldKind.ASCENDING_AC: FieldKind.AC, FieldKind.LEVEL: FieldKind.HIT_DICE}
SAME |= dict.fromkeys(DETAILS, FieldKind.UNUSED)
WORDS_BEFORE_PROSE = 12

MARKUP = re.compile(
    r"\x1b\[[\d;]*m|</?[A-Za-z][^<>]*>|&nbsp;|\[![a-z]+\][-+]?|[*`]|\b_+|_+\b|^[\s>#|+-]+"
)
KEY_FIGURE = re.compile(
    r"(?<![a-z])(?:a?ac|h[dp]|class|dice|points|thac[0o]|m[lv]|at[tk]?|dam|dmg|sv|morale|saves?)"
    r"[\s:=|.]{0,4}[-+]?[\d½¼]|\d ?hd\b|^\d+ hp, "
    rf"|\b(?:ac|def|defen[cs]e|armou?r):? {WORN}",
    re.I,
)
FIGURE = re.compile(r"[-+]?[\d½¼]|d\d|[A-Z]{1,2}\d")
# A blog's "HD 1 Pike 1d8" or Cairn's "4 HP, 12 STR, bite (d8)", whose attack has no label.
BARE_ATTACK = re.compile(r"(?i)hd:? ?\S+ [a-z ]{3,20} \(?\d*d\d|\d+ hp, .{0,80}\(d\d")
# "- **Speed:** Always strikes first."
TRAIT = re.compile(r"\s*[-*+▶►•●▪] [^:]*:\S* (?!.{0,30}\dd\d)(?:\S+ ){2,}\S*\.\W*$")
# What comes before the label in a description's "a leader of 3+3 HD".
MENTIONED = re.compile(r"\b(?:of|with|has|have|an?)(?: [\d+*-]+)? ?\Z")
BACK_TO_PROSE = re.compile(r"^[^(]*\)|\. |\b(?:the|an?|of|has|have|is|are|who|but|will)\b|^\(")
# Where one block ends and the next one's name begins, within a line.
JOINT = re.compile(r"[)\].;,] +(?:and |with |plus )?(?=(?:\d+ )?[^\W\d]{2}|an? )")


@dataclass(frozen=True, slots=True)
class OutlineLine:
    number: int
    text: str
    bare: str = ""  # Without markup.
    kinds: tuple[FieldKind, ...] = ()  # The labels on it, if it is a line of figures.
    lead: str = ""  # What comes before the first of them.
    row: Excerpt | None = None  # A table's row is read already.


def outline(text: str) -> Iterator[OutlineLine]:
    if text.count("\n") > MAX_LINES or text.count("\r") > MAX_LINES:
        raise Refusal(f"That is over {MAX_LINES:,} lines. Bring it in parts.")
    lines = re.split(r"\r{0,2}\n|\r", text.removeprefix("\ufeff"))
    i = 0
    if front := FRONT_MATTER.match("\n".join(lines[:MAX_FRONT_MATTER])):
        i = front[0].count("\n") + 1
        if HAS_A_SIZE.search(front[1]) and not FENCE.search(text):
            yield OutlineLine(1, front[0], "statblock", (FieldKind.NAME, *SIZED))
    while i < len(lines):
        if FENCE.match(lines[i]):
            ends = (j for j in range(i + 1, len(lines)) if CLOSING.match(lines[j]))
            end = next(ends, len(lines)) + 1
            fenced = "\n".join(lines[i:end])
            named = (FieldKind.NAME,) if re.search(r"(?im)^\W*name:", fenced) else ()
            yield OutlineLine(i + 1, fenced, "statblock", (*named, *SIZED))
        elif grid := read_grid(lines, i):
            rows, end = grid
            for row in rows:
                yield OutlineLine(i + 1, row.source, "row", tuple(SIZED), row=row)
        else:
            line, end = lines[i], i + 1
            while end < len(lines) and len(line) < MAX_TEXT and is_cut(line, lines[end]):
                line, end = rejoin(f"{line}\n{lines[end]}"), end + 1
            yield from _look_at(i + 1, line)
        i = end


def _look_at(number: int, text: str) -> Iterator[OutlineLine]:
    line = _line(number, text)
    if min(line.kinds.count(kind) for kind in SIZED) < 2:
        yield line
        return
    marks = [(match, _kind(match)) for match in LABEL.finditer(text)]
    cuts, seen = [0], set[FieldKind]()
    for (before, kind), (match, following) in pairwise(marks):
        seen.add(kind)
        joints = list(JOINT.finditer(text, before.end(), match.start()))
        if seen >= SIZED and following in SIZED and joints:
            cuts.append(joints[-1].end())
            seen = set()
    for start, end in pairwise([*cuts, len(text)]):
        yield _line(number, re.sub(r" (?:and|with|plus) $", "", text[start:end]))


def _line(number: int, text: str) -> OutlineLine:
    if not text.strip():
        return OutlineLine(number, text)
    bare = " ".join(MARKUP.sub("", text if text.isascii() else text.translate(CHARACTERS)).split())
    marks = _labels_on(bare, is_trait=bool(TRAIT.match(text)))
    lead = bare[: marks[0].start()].strip() if marks else ""
    unlabelled = [FieldKind.DAMAGE] if marks and BARE_ATTACK.match(bare) else []
    return OutlineLine(number, text, bare, (*map(_kind, marks), *unlabelled), lead)


def _labels_on(bare: str, *, is_trait: bool) -> list[re.Match[str]]:
    """None unless it is a line of figures."""
    opening = LABEL.match(bare)
    if not (opening and _has_value(opening)):
        if not KEY_FIGURE.search(bare):
            return []
        marks = [mark for mark in LABEL.finditer(bare) if _has_value(mark)]
        is_wordy = len(re.findall(r"[a-z]{3,}", bare[:MAX_TEXT])) > WORDS_BEFORE_PROSE
        is_prose = is_wordy or any(MENTIONED.search(bare, 0, mark.start()) for mark in marks[:2])
        return [] if is_prose and not _has_a_stat_line(bare, marks) else marks
    is_level = label_of(opening)[0].kind is FieldKind.LEVEL
    if is_level and (opens_a_list(bare) or re.fullmatch(r"\w+ \d+ [A-Z]\D+", bare)):
        return []  # "Level 2: web" or "Level 2 Acolyte"
    if is_trait and not FIGURE.match(bare, opening.end()):
        return []
    if not KEY_FIGURE.search(bare, opening.end()):
        return [opening]
    marks = [mark for mark in LABEL.finditer(bare) if _has_value(mark)]
    # "Damage: 1d6 (HD 6), 1d8 (HD 12)" gives no Hit Dice.
    is_wordy = label_of(opening)[0].kind in (*WORDY, FieldKind.NAME) and ":" in opening["mark"]
    is_a_note = is_wordy or _kind(opening) is FieldKind.SPECIAL
    return [opening] if is_a_note and not set(map(_kind, marks)) >= SIZED else marks


def _has_a_stat_line(prose: str, marks: list[re.Match[str]]) -> bool:
    """Prose mentions figures one at a time, where a stat line gives them in a row."""
    row: set[FieldKind] = set()
    is_announced = False
    for mark, following in zip_longest(marks, marks[1:]):
        if not row:
            is_announced = prose.endswith((":", ": ", "("), 0, mark.start())
        row |= {_kind(mark)} - {FieldKind.UNUSED}
        value = prose[mark.end() : following.start() if following else None]
        goes_on = not BACK_TO_PROSE.search(value)
        if len(row) > 2 or (is_announced and (len(row) > 1 or (goes_on and not following))):
            return True
        if not goes_on:
            row = set()
    return False


def _has_value(match: re.Match[str]) -> bool:
    label, spelt = label_of(match)
    bare, opens = match.string, match.start() == 0
    if match["mark"].strip(". ") or FIGURE.match(bare, match.end()):
        return label.kind is not FieldKind.LEVEL or opens or spelt[0].isupper()
    before = bare[max(match.start() - 4, 0) : match.start()]
    if spelt.upper() == "HD" and re.search(r"[\d½*] ?$", before):
        return True
    if re.search(r"[a-z]{3} $", before) and not KEY_FIGURE.match(bare, match.start()):
        return False  # "5 over AC"
    alone = opens and match.end() == len(bare)  # Its value is on the next line.
    # "Att Needle", "HD abc", "Armour Class No hit roll required"
    plainly = spelt.isupper() or (spelt[0].isupper() and (not label.before or " " in spelt))
    return alone or (plainly and (opens or spelt.isupper() or label.kind is FieldKind.ATTACKS))


def _kind(match: re.Match[str]) -> FieldKind:
    kind = label_of(match)[0].kind
    return SAME.get(kind, kind)
