"""The blocks of one room's text, whether it was read from a module or typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from adventures.reading import markup, obsidian
from adventures.reading.creature_names import count_in
from adventures.reading.foes import foes_of
from adventures.reading.found import Block, Comment, Prose, ReadAloud, StatLine, TableLine
from adventures.reading.read_aloud import LABEL
from adventures.reading.stat_lines import PrintedCreature, StatSpan, stat_spans
from adventures.reading.tables.captions import DICE, DIE, ROLL_COLUMN
from encounters.bestiary.statblocks.heading import CLASS_TAG
from encounters.bestiary.statblocks.reader import NAMELESS
from rules.refusal import Refusal

TABLE_LINE = re.compile(r"\s*\[\[([^\[\]]+)\]\]\s*")
COLUMN_NAMES = re.compile(rf"\((.+ · .+|{DIE})\)")
# What is read aloud, and a comment.
NO_FIGURES = re.compile(rf"{markup.QUOTE.pattern}|{obsidian.COMMENT.pattern}")
TRAIT = re.compile(r"(?:[-*+] )?[*_]{0,3}([A-Z][\w' -]{2,30})[*_]{0,3}[:.]")
TOLD_APART = re.compile(r" (?:\([^()]+\)|\d+)$")
MOST_TRAITS = 12
LONGEST_CAPTION = 500


@lru_cache(maxsize=512)
def read_room(text: str) -> tuple[Block, ...]:
    lines = list(obsidian.without_callouts(obsidian.with_comments_apart(text).splitlines()))
    spans = list(stat_spans(["" if NO_FIGURES.match(line) else line for line in lines]))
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


def _stat_line(
    creature: PrintedCreature, before: str, traits: str, is_in_a_sentence: bool
) -> StatLine:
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


def _text_blocks(lines: Sequence[str]) -> list[Block]:
    blocks: list[Block] = []
    for kind, group in groupby(_with_kinds(lines), key=lambda pair: pair[0]):
        run = [line for _, line in group]
        text = "\n".join(run)
        if kind == "table":
            for line in run:
                _add_table(blocks, line.strip())
        elif kind == "comment":
            blocks.append(Comment(obsidian.with_comments_in_brackets(text)))
        elif text.strip():
            blocks.append(ReadAloud(text.strip()) if kind == "quote" else Prose(text))
    return blocks


def _add_table(blocks: list[Block], text: str) -> None:
    """It takes the place of the blocks above that its own card would repeat."""

    def above() -> str:
        return blocks[-1].text if blocks and isinstance(blocks[-1], Prose) else ""

    title, columns = text[2:-2].strip(), []
    if len(above()) < LONGEST_CAPTION and (names := COLUMN_NAMES.fullmatch(above())):
        columns = [name for name in names[1].split(" · ") if not ROLL_COLUMN.fullmatch(name)]
        text = f"{blocks.pop().text}\n\n{text}"
    caption = DICE.sub("", markup.plain(above()[:LONGEST_CAPTION])).replace("()", "").strip(" :")
    # Titles that were alike have been given a place or a number.
    if caption.casefold() in (title.casefold(), TOLD_APART.sub("", title).casefold()) and caption:
        text = f"{blocks.pop().text}\n\n{text}"
    blocks.append(TableLine(text, title, tuple(columns)))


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
        elif obsidian.COMMENT.fullmatch(line):
            kind = "comment"
        elif TABLE_LINE.fullmatch(line):
            kind = "table"
        elif markup.heading_level(line):
            kind = "heading"
        elif not (kind == "quote" and line[0].islower()):
            kind = "prose"
        yield kind, line
