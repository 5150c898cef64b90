"""The blocks of one room's text, whether it was read from a module or typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from adventures.reading import markup, obsidian
from adventures.reading.creature_names import count_in
from adventures.reading.foes import foes_of
from adventures.reading.found import Block, Prose, ReadAloud, StatLine, TableLine
from adventures.reading.read_aloud import LABEL
from adventures.reading.stat_lines import Creature, StatSpan, stat_spans
from encounters.bestiary.statblocks.heading import CLASS_TAG
from encounters.bestiary.statblocks.reader import NAMELESS
from rules.refusal import Refusal

TABLE_LINE = re.compile(r"\s*\[\[([^\[\]]+)\]\]\s*")
TRAIT = re.compile(r"(?:[-*+] )?[*_]{0,3}([A-Z][\w' -]{2,30})[*_]{0,3}[:.]")
MOST_TRAITS = 12


@lru_cache(maxsize=512)
def read_room(text: str) -> tuple[Block, ...]:
    lines = list(obsidian.without_callouts(text.splitlines()))
    # What is read aloud has no figures.
    unquoted = ["" if markup.QUOTE.match(line) else line for line in lines]
    spans = list(stat_spans(unquoted))
    blocks: list[Block] = []
    done = 0
    for index, span in enumerate(spans):
        blocks += _text_blocks(lines[done : span.end if span.is_in_a_sentence else span.start])
        limit = spans[index + 1].start if index + 1 < len(spans) else len(lines)
        traits = _traits(span, lines[span.end : min(limit, span.end + MOST_TRAITS)])
        for creature in span.creatures:
            before = "\n".join(lines[done : span.start + span.is_in_a_sentence])
            blocks.append(_stat_line(creature, before, traits, span.is_in_a_sentence))
            if creature.tail and not span.is_in_a_sentence:
                blocks.append(Prose(creature.tail.strip()))
        done = span.end
    return (*blocks, *_text_blocks(lines[done:]))


def _stat_line(creature: Creature, before: str, traits: str, is_in_a_sentence: bool) -> StatLine:
    name, count = CLASS_TAG.sub("", creature.named.name) or NAMELESS, creature.named.count
    if not count:
        creature = replace(creature, named=replace(creature.named, count=count_in(before, name)))
    try:
        foes, problem = foes_of(creature, traits), ""
    except Refusal as refusal:
        foes, problem = None, str(refusal)
    fixed = int(count) if count.isdecimal() else None
    return StatLine(creature.text, name, fixed, foes, problem, is_in_a_sentence)


def _traits(span: StatSpan, below: Sequence[str]) -> str:
    """The list under a monster's own heading, or lines such as "Poison:" that its figures name."""
    figures = span.creatures[-1].figures.casefold()
    traits = []
    for line in filter(str.strip, below if len(span.creatures) == 1 else ()):
        trait = TRAIT.match(line)
        is_named = trait and trait[1].casefold() in figures
        if not is_named and not (span.is_headed and markup.BULLET.match(line)):
            break
        traits.append(markup.plain(line).lstrip("-*+ "))
    return "\n".join(traits)


def _text_blocks(lines: Sequence[str]) -> Iterator[Block]:
    for kind, group in groupby(_with_kinds(lines), key=lambda pair: pair[0]):
        run = [line for _, line in group]
        if kind == "quote":
            yield ReadAloud("\n".join(run).strip())
        elif kind == "table":
            yield from (TableLine(line, line.strip()[2:-2].strip()) for line in map(str.strip, run))
        elif kind != "blank":
            yield Prose("\n".join(run))


def _with_kinds(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    kind, in_a_fence = "blank", False
    for line in lines:
        in_a_fence ^= bool(markup.FENCE.match(line))
        if in_a_fence:
            kind = "prose"
        elif opening := markup.QUOTE.match(line) or LABEL.match(line):
            kind, line = "quote", line[opening.end() :]
        elif not line.strip():
            kind = "blank"
        elif TABLE_LINE.fullmatch(line):
            kind = "table"
        elif markup.heading_level(line):
            kind = "heading"
        elif not (kind == "quote" and line[0].islower()):
            kind = "prose"
        yield kind, line
