"""Cutting a chapter, a module or a long paste into one entry for each monster."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, MAX_NOTES, Excerpt, TooMany
from encounters.bestiary.statblocks.labels import ROOM_KEY, FieldKind
from encounters.bestiary.statblocks.outline import SIZED, WORDS_BEFORE_PROSE, OutlineLine, outline
from encounters.bestiary.statblocks.sentences import PLACE
from encounters.bestiary.statblocks.tidy import MAX_TEXT, plain
from encounters.bestiary.statblocks.titles import (
    BULLET,
    DIVIDER,
    find_title,
    heading_level,
    names_itself,
)

FIGHTING = {FieldKind.ATTACKS, FieldKind.DAMAGE, FieldKind.MORALE, FieldKind.SAVES}
REPEATABLE = {FieldKind.SPECIAL, FieldKind.UNUSED}
IN_A_SENTENCE = re.compile(
    r"\b(?:an?|the|is|are|has|having|will|who|with \d+ HD)\b|^[a-z ]+\(|\bHD (?:and|\(\d+ XP)"
)
OWN_FIGURES = re.compile(r":|(?i:\bhp|\bat[tk]?\b|\bac as)|\bd\d|\dd\d")
NEAR, FAR = 2, 8  # How many other lines may interrupt a block: a wrapped value, or a page's end.


@dataclass
class FigureLines:
    """Lines of figures that belong together, by their indexes."""

    first: int
    last: int
    kinds: set[FieldKind]

    @property
    def is_monster(self) -> bool:
        """One with no Hit Dice counts, so that it is reported and not passed over."""
        sized = self.kinds & {*SIZED, FieldKind.HIT_POINTS}
        return len(sized) > 1 or bool(sized and self.kinds & FIGHTING)


def split_blocks(text: str) -> list[Excerpt]:
    """Empty if nothing in the text looks like a stat block."""
    lines: list[OutlineLine] = []
    runs: list[FigureLines] = []
    for line in outline(text):
        lines.append(line)
        if line.kinds:
            _place(lines, runs)
    runs = [run for run in runs if run.is_monster]
    floors = [0, *(run.last + 1 for run in runs)]
    starts = [_start(lines, run, floor) for run, floor in zip(runs, floors, strict=False)]
    limits = [*starts[1:], len(lines)]
    return [_entry(lines, *each) for each in zip(runs, starts, limits, strict=False)]


def _place(lines: list[OutlineLine], runs: list[FigureLines]) -> None:
    """Add the latest line to the run that it continues, or start another with it."""
    at, line = len(lines) - 1, lines[-1]
    kinds = set(line.kinds)
    if runs and _continues(lines, runs[-1], line):
        runs[-1].last = at
        runs[-1].kinds |= kinds
        return
    if runs and not runs[-1].is_monster:
        runs.pop()
    if runs and _is_aside(lines, runs[-1]):
        return
    if len(runs) >= MAX_MONSTERS and kinds & SIZED:
        raise TooMany
    runs.append(FigureLines(at, at, kinds))


def _continues(lines: Sequence[OutlineLine], run: FigureLines, line: OutlineLine) -> bool:
    opener, kinds = lines[run.first], set(line.kinds)
    if line.row or opener.row or "\n" in line.text or len(lines) - run.last > 4 * FAR:
        return False
    between = [other for other in lines[run.last + 1 : -1] if other.text.strip()]
    if run.is_monster and any(heading_level(b) or "@@" in b.text for b in between):
        return False
    # A family's trait, or a description that wrapped just before "level 3", opens no block.
    is_prose = not run.is_monster and opener.bare[:1].islower()
    if (is_prose or not run.kinds & {*SIZED, FieldKind.NAME}) and find_title(between) is not None:
        return False
    if run.kinds >= SIZED and any(_opens_a_room(other, opener) for other in (*between, line)):
        return False
    is_first_bullet = BULLET.match(line.text) and not BULLET.match(lines[run.last].text)
    if is_first_bullet and run.is_monster and run.kinds & FIGHTING:
        return False
    is_title = opener.kinds == (FieldKind.HIT_DICE,) and opener.lead and run.last - run.first < 4
    if is_title and not line.lead and kinds & run.kinds == {FieldKind.HIT_DICE}:
        return True  # "Hellhound, 4 HD" was its name.
    is_ascending = line.kinds.count(FieldKind.AC) == 1 and line.bare[:3].upper() in ("AAC", "ASC")
    if is_ascending and not between:
        return len(kinds) == 1 or not kinds & run.kinds - {FieldKind.AC}
    if (kinds & run.kinds) - REPEATABLE:
        # "▶ Chief: AC 4" repeats a label, but in passing.
        return bool(line.lead and not between and not kinds & {*SIZED, FieldKind.NAME})
    if kinds & SIZED and line.lead.endswith((":", "(")) and names_itself(line):
        return False
    whole = run.kinds >= {FieldKind.AC, FieldKind.HIT_POINTS, FieldKind.ATTACKS}
    if whole and FieldKind.HIT_DICE in kinds and find_title(between) is not None:
        return False  # Someone with a class has no Hit Dice, and mustn't take the next one's.
    if run.kinds >= SIZED and line.bare[:6].lower() == opener.bare[:6].lower():
        return False  # The next block opens as this one did, with "No. Enc." or "Frequency".
    if kinds <= REPEATABLE or FieldKind.NAME in kinds:
        return len(between) <= NEAR and not (run.is_monster and find_title(between) is not None)
    return len(between) <= (FAR if kinds & (FIGHTING | SIZED) and not line.lead else NEAR)


def _opens_a_room(line: OutlineLine, opener: OutlineLine) -> bool:
    """Under a bestiary's block, a numbered line is more likely one of its powers."""
    title = re.split(r"[:.](?: |$)", re.sub(r"^\w{1,4}[.)] ", "", line.bare))[0]
    if ROOM_KEY.match(line.bare):
        return bool(opener.lead or title.isupper() or PLACE.search(title))
    return bool(title.isupper() and PLACE.search(title) and not line.kinds)


def _is_aside(lines: Sequence[OutlineLine], run: FigureLines) -> bool:
    """Whether the latest line is said of that block: a leader's few figures, or a trait."""
    line, opener = lines[-1], lines[run.first]
    # In a bestiary's description, "a captain (AC 18, 4 HD)" has no attack or hit points.
    is_in_passing = IN_A_SENTENCE.search(line.bare) and not OWN_FIGURES.search(line.bare)
    is_described = run.last - run.first > NEAR and not opener.lead
    if is_in_passing and is_described and FieldKind.DAMAGE not in line.kinds and not line.row:
        return True
    if not BULLET.match(line.text) or len(set(line.kinds)) > 3:
        return False
    if BULLET.match(opener.text):
        return bool(line.lead and not opener.lead)
    between = lines[max(run.last + 1, len(lines) - 4 * FAR) : -1]
    return bool(line.lead) or find_title(between) is None


def _start(lines: Sequence[OutlineLine], run: FigureLines, floor: int) -> int:
    opener = lines[run.first]
    if FieldKind.NAME in run.kinds or names_itself(opener) or (opener.row and opener.row.name):
        return run.first
    title = find_title(lines[floor : run.first])
    return run.first if title is None else floor + title


def _entry(lines: Sequence[OutlineLine], run: FigureLines, start: int, limit: int) -> Excerpt:
    rooms = (i for i in range(run.last + 1, limit) if _opens_a_room(lines[i], lines[run.first]))
    limit = _end_of_description(lines, start, run.last + 1, next(rooms, limit))
    end = run.last + 1
    while end < limit and _may_hold_figures(lines[end]) and "\n" not in lines[run.first].text:
        end += 1
    title = lines[start : min(start + 1, run.first)]
    prose = _join([*lines[start + 1 : run.first], OutlineLine(0, ""), *lines[end:limit]])
    notes = re.sub(r"\n\s*\n", "\n", plain(prose[:MAX_NOTES]))
    source = _join(lines[start:limit])
    if row := lines[run.first].row:
        text = f"{_join(title)}\n{row.text}".strip()
        notes = "\n".join(filter(None, (row.notes, notes if title else "")))
        return replace(row, text=text, notes=notes, source=source if title else row.source)
    text = _join([*title, *lines[run.first : end]])
    if len(text) > MAX_TEXT:  # A description on the same line as the figures.
        text, notes = text[:MAX_TEXT], f"{text[MAX_TEXT:MAX_NOTES]}\n{notes}".strip()
    return Excerpt(text, f"line {lines[start].number}", source, notes=notes)


def _end_of_description(lines: Sequence[OutlineLine], start: int, first: int, limit: int) -> int:
    """A description stops at a divider, or at a heading as large as the monster's own."""
    level = heading_level(lines[start]) or 6
    for i in range(first, limit):
        if DIVIDER.fullmatch(lines[i].text) or 0 < heading_level(lines[i]) <= level:
            if lines[i].text.lstrip().startswith("-") and heading_level(lines[start]):
                continue  # Under a heading, a rule is only decoration.
            return i
    return limit


def _may_hold_figures(line: OutlineLine) -> bool:
    """The tail of a wrapped value, or an attack with no label."""
    short = len(line.bare.split()) <= WORDS_BEFORE_PROSE
    return bool(line.bare) and short and not BULLET.match(line.text)


def _join(lines: Sequence[OutlineLine]) -> str:
    return "\n".join(line.text for line in lines).strip()
