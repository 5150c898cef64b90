"""Putting together what a room's sentences mention, as a hoard for each paragraph or list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from adventures.reading import read_room
from adventures.reading.found import Block, StatLine
from adventures.treasure.finding import things
from adventures.treasure.finding.carriers import carrier_of, for_each_carrier
from adventures.treasure.finding.fakes import seen_through
from adventures.treasure.finding.passages import (
    BULLET,
    TREASURE_LABEL,
    TreasureText,
    passages_in,
    plain,
)
from adventures.treasure.finding.sums import sums_in, unread_sums_in
from adventures.treasure.finding.wording import STOWED, Mention, with_sums_in_figures
from rules.gear.lists import MOST_THINGS
from rules.gear.reading import Reading
from rules.gear.wares import words_of
from rules.refusal import Refusal
from rules.treasure import amounts, rolling

LONGEST_SENTENCE = 1500
LONGEST_LABEL = 40
MOST_HOARDS = 200

# Most text has none of these, and is passed over at once.
_SIGN = re.compile(
    r"\d ?[pgesc]\.?p|\b[pgesc]p\b|coins|gold|silver|copper|platinum|electrum"
    r"|treasure|loot|hoard|\btt\b|[-+−][1-5]\b"
    r"|gem|jewel|agate|amethyst|diamond|emerald|garnet|opal|pearl|rub[yi]|sapphire|topaz|potion"
    r"|elixir|philtre|scroll|magic|crystal ball|carpet|elven|displacer"
    r"|(?:ring|wand|staff|stave|rod|amulet|medallion|talisman|scarab|cloak|robe|boots|helm|girdle"
    r"|gauntlet|bracer|broom|horn|mirror|rope|drum|necklace|periapt|orb|bag)s? of "
)
_FULL_STOP = re.compile(
    r"(?<!\bvs)(?<!\bea)(?<!\b[pgesc]\.p)[.!?][\"”’)]{0,3} (?=[^a-z])|(?<=\.p\.) (?=[A-Z])"
)
_FIGURES = re.compile(r"\((?:[^()]|\([^()]*\))*\b(?:AC|HD)\b(?:[^()]|\([^()]*\))*\)")


@dataclass(frozen=True)
class HoardLine:
    # As gear is typed.
    text: str
    # Why it may not be what the module meant.
    doubt: str = ""
    # The words for whoever has it on them, such as "Each orc". Empty if it lies somewhere.
    carrier: str = ""


@dataclass(frozen=True)
class Hoard:
    # The index in `read_room` of the text that tells of it.
    block: int
    label: str
    lines: tuple[HoardLine, ...]


@lru_cache(maxsize=1024)
def find_hoards(text: str) -> tuple[Hoard, ...]:
    """One for each paragraph or list that has treasure."""
    if not _SIGN.search(text.lower()):
        return ()
    blocks = read_room(text)
    hoards: list[Hoard] = []
    for passage in passages_in(blocks):
        if len(hoards) < MOST_HOARDS and (passage.is_a_list or _SIGN.search(passage.text.lower())):
            hoard = _hoard_in(passage, blocks)
            hoards += [hoard] if hoard.lines else []
    return tuple(hoards)


def _sentences(passage: str, *, is_a_list: bool) -> Iterator[tuple[str, bool]]:
    """Each, and whether it is in a list of treasure."""
    for item in re.split(r"\n(?=\s*(?:[-*+•▶►]|\d{1,2}[.)])\s|\||\*\*)", passage):
        is_listed = is_a_list
        text = plain(BULLET.sub("", item))
        for sentence in _FULL_STOP.split(text):
            if label := TREASURE_LABEL.match(sentence):
                is_listed = True
                is_a_list = is_a_list or label.end() == len(sentence)
                if not re.fullmatch(r"(?:[A-V](?:, ?| ?\+ ?| and )?)+\.?", sentence[label.end() :]):
                    sentence = sentence[label.end() :]
            sentence = sentence[:LONGEST_SENTENCE]
            if "AC" in sentence or "HD" in sentence:
                sentence = _FIGURES.sub("", sentence)
            yield with_sums_in_figures(amounts.spaced(sentence)), is_listed
            is_a_list = is_a_list or bool(sentence.endswith(":") and STOWED.search(sentence))


def _hoard_in(passage: TreasureText, blocks: Sequence[Block]) -> Hoard:
    lines: list[HoardLine] = []
    label = before = opening = ""
    index = passage.block
    foes = [words_of(block.name)[-1:] for block in blocks if isinstance(block, StatLine)]
    sentences = [*_sentences(passage.text, is_a_list=passage.is_a_list), ("", False)]
    for (sentence, is_listed), (after, _) in pairwise(sentences):
        if len(lines) < MOST_THINGS and (is_listed or _SIGN.search(sentence.lower())):
            # A count past all limits is refused. Its words are still there for the GM.
            with suppress(Refusal):
                mentions = _mentions(sentence, before, foes, is_a_list=is_listed)
                for mention in seen_through(mentions, sentence, after):
                    ahead = f"{opening} {sentence[: mention.start]}".lstrip()
                    label = label if lines else _label(ahead)
                    carrier = carrier_of(ahead, sentence[mention.end :], blocks[index])
                    for each in for_each_carrier(mention, sentence, blocks, index):
                        lines.append(replace(_checked(each), carrier=carrier))
        before, opening = sentence, sentence if sentence.endswith(":") else opening
    return Hoard(index, label or "Treasure", tuple(lines[:MOST_THINGS]))


def _mentions(
    sentence: str, before: str, foes: Sequence[list[str]], *, is_a_list: bool
) -> list[Mention]:
    """`before` is the sentence before. Words that one kind of thing has taken are no other's."""
    found: list[Mention] = []

    def take(mentions: Iterable[Mention]) -> None:
        found.extend(
            [m for m in mentions if not any(o.start < m.end and m.start < o.end for o in found)]
        )

    take(things.types_in(sentence))
    take(sums_in(sentence, before))
    take(things.magic_in(sentence))
    take(things.stones_in(sentence, is_among_treasure=is_a_list or bool(found)))
    take(unread_sums_in(sentence))
    if found or is_a_list:
        gear = things.gear_in(sentence, is_a_list=is_a_list)
        take(each for each in gear if words_of(each.text)[-1:] not in foes)
    return sorted(found, key=lambda mention: mention.start)


def _label(ahead: str) -> str:
    """Where it is: "Under the altar", or "A chest"."""
    ahead = re.sub(r" ?\([^()]*\)", "", ahead)
    where = re.match(r"(.+?)(?::| (?:holds?|contains?|hides?|conceals?|is|are|lies?)\b)", ahead)
    if where is None or len(where[1]) > LONGEST_LABEL:
        return ""
    says_nothing = re.match(r"(?i)(?:there|it|they|this|these|each|he|she|here)\b", where[1])
    return "" if says_nothing else where[1][0].upper() + where[1][1:]


def _checked(mention: Mention) -> HoardLine:
    """With any doubt that the reader of gear has of it."""
    try:
        read = rolling.read(mention.text)
    except Refusal as refusal:
        return HoardLine(mention.text, str(refusal))
    guesses = (each.doubt for each in read if isinstance(each, Reading) and each.is_a_guess)
    return HoardLine(mention.text, mention.doubt or next(guesses, ""))
