"""The foes that a room's text gives: by a stat line, or only by a count and a known name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from adventures.live_text.markdown import plain_text
from adventures.live_text.references import keys_in
from adventures.live_text.sentences import sentences
from adventures.live_text.wandering_checks import ABOUT_WANDERERS, INTERVAL
from adventures.models import Room
from adventures.reading import foes_named_in, read_room
from adventures.reading.concealment import concealed
from adventures.reading.creature_names import NUMBERS
from adventures.reading.foes import unaccented
from adventures.reading.found import Block, Prose, ReadAloud, StatLine
from adventures.room_foes.known_monsters import KnownMonsters
from adventures.room_foes.mentions import without_mentions
from encounters.bestiary.statblocks import Foes
from encounters.bestiary.statblocks.names import singular, words_of
from rules.stat_block import StatBlock

CLAUSES = re.compile(r";|, (?:and|but|while|who|which)\b|\bbut\b|\bwhile\b")
LEADS_TO_A_ROOM = re.compile(r"(?:\b(?:in|from|at|of|inside|within)\s|\()$", re.I)
ANOTHER_ROOM = re.compile(
    r"\b(?:in|from) (?:the|an?) (?:next|adjacent|adjoining|neighbou?ring|nearby|previous) "
    r"(?:room|area|chamber|cave|hall)|\bnext door\b|\belsewhere\b",
    re.I,
)
HERE = re.compile(r"\bhere\b|\bthis (?:room|area|chamber|cave|hall)", re.I)
ONLY_A_LIKENESS = re.compile(
    r"\b(?:statues?|carvings?|paintings?|murals?|mosaics?|images?|bones|bodies|corpses|remains"
    r"|skulls|heads|tracks|pelts|hides|shape|form|size|smell|work|face) of \S+ \S+"
    r"|\b(?:like|as|resembl\w+|depict\w+|for) an? \S+",
    re.I,
)
# In a table's row a bare name is some monsters, but in a room it is a heading or a label.
HAS_A_COUNT = re.compile(rf"\d|\b(?:{'|'.join(NUMBERS)})\b", re.I)
WANDERING = re.compile(r"(?:wandering|roaming|roving)\b", re.I)


@dataclass(frozen=True)
class Printed:
    foes: Foes
    # The index in `read_room` of the text that tells of them.
    block: int
    has_a_stat_line: bool
    # They are the area's wandering monsters, of which there are always more.
    wanders: bool = False


def printed_foes(room: Room, known: KnownMonsters) -> tuple[Printed, ...]:
    """In the order of the text. An introduction's prose only speaks of what is elsewhere."""
    if not room.is_room:
        return _with_stat_lines_only(room.text)
    return foes_in_text(room.text, room.key, known.named_in(room.text))


@lru_cache(maxsize=512)
def _with_stat_lines_only(text: str) -> tuple[Printed, ...]:
    return _as_told(list(_with_stat_lines(text)), text)


@lru_cache(maxsize=512)
def foes_in_text(text: str, key: str, known: tuple[StatBlock, ...]) -> tuple[Printed, ...]:
    found = list(_with_stat_lines(text))
    blocks = read_room(text)
    taken = [block.name for block in blocks if isinstance(block, StatLine)]
    uncounted = [each.foes.block for each in found if _gives_no_count(blocks[each.block])]
    for place, foes in _counted(text, key, (*uncounted, *known)):
        own = next((block for block in uncounted if block.name == foes.block.name), None)
        if own:
            uncounted.remove(own)
            found = [_counted_as(p, foes) if p.foes.block is own else p for p in found]
        elif not any(_are_the_same(foes.block.name, name) for name in taken):
            taken.append(foes.block.name)
            found.append(Printed(foes, place, has_a_stat_line=False))
    return _as_told(sorted(found, key=lambda each: each.block), text)


def _as_told(found: Sequence[Printed], text: str) -> tuple[Printed, ...]:
    """With what the GM's text says of them: that they hide, or that they wander."""
    blocks = read_room(text) if found else ()
    told = ["" if isinstance(block, ReadAloud) else plain_text(block.text) for block in blocks]
    bands = concealed([each.foes for each in found], "\n\n".join(told))
    return tuple(
        replace(each, foes=foes, wanders=_wanders(foes, told[max(0, each.block - 1) :][:2]))
        for each, foes in zip(found, bands, strict=True)
    )


def _wanders(foes: Foes, paragraphs: Sequence[str]) -> bool:
    """A Wandering Minstrel is one man. Wanderers come in a rolled number, or every so often."""
    is_rolled = foes.count.minimum != foes.count.maximum
    is_so_named = bool(WANDERING.match(foes.block.name))
    noun = foes.plural.casefold().split()[-1]
    checks = [
        sentence.casefold()
        for _, sentence in sentences("\n\n".join(paragraphs))
        if INTERVAL.search(sentence) and ABOUT_WANDERERS.search(sentence)
    ]
    if is_so_named:
        return is_rolled or bool(checks)
    return is_rolled and any(noun in each or "wandering" in each for each in checks)


def _with_stat_lines(text: str) -> Iterator[Printed]:
    for place, block in enumerate(read_room(text)):
        if isinstance(block, StatLine) and block.foes:
            yield Printed(block.foes, place, has_a_stat_line=True)


def _gives_no_count(line: Block) -> bool:
    if not isinstance(line, StatLine) or line.foes is None:
        return False
    return line.count is None and line.foes.count.maximum == 1


def _counted_as(printed: Printed, counted: Foes) -> Printed:
    return replace(printed, foes=replace(printed.foes, count=counted.count))


def _counted(text: str, key: str, known: Sequence[StatBlock]) -> Iterator[tuple[int, Foes]]:
    """The GM's own text comes before the read-aloud, which tells only what can be seen."""
    blocks = list(enumerate(read_room(text))) if known else []
    for kind in (Prose, ReadAloud):
        for place, block in blocks:
            if isinstance(block, kind):
                for clause in _clauses_about_here(plain_text(block.text), key):
                    named = foes_named_in(without_mentions(clause), known)
                    yield from ((place, foes) for foes in named if foes.from_bestiary)


def _clauses_about_here(text: str, key: str) -> Iterator[str]:
    for _, sentence in sentences(ONLY_A_LIKENESS.sub("", text)):
        for clause in filter(HAS_A_COUNT.search, CLAUSES.split(sentence)):
            is_elsewhere = ANOTHER_ROOM.search(clause) or any(
                other.key.casefold() != key.casefold()
                and LEADS_TO_A_ROOM.search(clause[: other.start])
                and not clause[: other.start].endswith("as in ")
                for other in keys_in(clause)
            )
            if not is_elsewhere:
                yield clause
            elif (here := HERE.search(clause)) and not _names_a_room(clause[: here.start()]):
                yield clause[: here.start()]


def _names_a_room(opening: str) -> bool:
    """Whether those before "here" are another room's, as in "4 orcs from room 2 come here"."""
    return bool(ANOTHER_ROOM.search(opening) or any(keys_in(opening)))


def _are_the_same(counted: str, printed: str) -> bool:
    """The prose's "3 ghouls" are the stat line's Candle Ghouls."""
    ours, theirs = (set(map(singular, words_of(unaccented(name)))) for name in (counted, printed))
    return bool(theirs) and (ours <= theirs or theirs <= ours)
