"""Finding the hoards in a room's text. Nothing here knows Django."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from adventures.reading import read_room
from adventures.reading.found import Block, Prose, StatLine
from adventures.treasure.finding import things
from adventures.treasure.finding.carriers import for_each_carrier
from adventures.treasure.finding.sums import sums_in
from adventures.treasure.finding.wording import Mention
from rules.gear.lists import MOST_THINGS
from rules.gear.reading import Reading
from rules.refusal import Refusal
from rules.treasure import amounts, rolling

LONGEST_SENTENCE = 1500
LONGEST_LABEL = 40
MOST_HOARDS = 200

# Most text has none of these, and is passed over at once.
_SIGN = re.compile(
    r"\d ?[pgesc]\.?p|gold|silver|copper|platinum|electrum|treasure|loot|hoard|\btt\b|[-+−][1-5]\b"
    r"|gem|jewel|agate|amethyst|diamond|emerald|garnet|opal|pearl|rub[yi]|sapphire|topaz|potion"
    r"|elixir|philtre|scroll|magic|crystal ball|carpet|elven|displacer"
    r"|(?:ring|wand|staff|stave|rod|amulet|medallion|talisman|scarab|cloak|robe|boots|helm|girdle"
    r"|gauntlet|bracer|broom|horn|mirror|rope|drum|necklace|periapt|orb|bag)s? of "
)
_TREASURE_LABEL = re.compile(r"(?:\w+ )?(?:treasures?|loot|hoard)(?: ?[:.–—]|$) ?", re.I)
_BULLET = re.compile(r"^\s*(?:[-*+•▶►]|\d{1,2}[.)])\s+")
_FULL_STOP = re.compile(
    r"(?<!\bvs)(?<!\bea)(?<!\b[pgesc]\.p)[.!?][\"”’)]{0,3} (?=[^a-z])|(?<=\.p\.) (?=[A-Z])"
)
_FIGURES = re.compile(r"\((?:[^()]|\([^()]*\))*\b(?:AC|HD)\b(?:[^()]|\([^()]*\))*\)")
_BELONGINGS = re.compile(
    r"\b(?:(?:each|he|she|they) )?(?:carries|carry|carrying|wears|has|have)\b"
    r"|\b(?:treasure|possessions|loot):(?! ?[A-V]\b(?! [a-z]{2}))",
    re.I,
)


@dataclass(frozen=True)
class Line:
    # As gear is typed.
    text: str
    # Why it may not be what the module meant.
    doubt: str = ""


@dataclass(frozen=True)
class Hoard:
    # The index in `read_room` of the text that tells of it.
    block: int
    label: str
    lines: tuple[Line, ...]


@lru_cache(maxsize=1024)
def find_hoards(text: str) -> tuple[Hoard, ...]:
    """One for each paragraph or list that has treasure."""
    if not _SIGN.search(text.lower()):
        return ()
    blocks = read_room(text)
    hoards: list[Hoard] = []
    under_a_heading = is_announced = False
    for index, block in enumerate(blocks):
        passage = _passage(block)
        first, _, rest = passage.strip().partition("\n")
        is_a_label = bool(_TREASURE_LABEL.fullmatch(_plain(first)))
        if first.startswith("#"):
            under_a_heading = is_a_label
        is_a_list = under_a_heading or is_announced or is_a_label
        is_announced = is_a_label and not rest
        if is_a_label or first.startswith("#"):
            passage = rest
        if len(hoards) < MOST_HOARDS and (is_a_list or _SIGN.search(passage.lower())):
            hoard = _hoard_in(passage, blocks, index, is_a_list=is_a_list)
            hoards += [hoard] if hoard.lines else []
    return tuple(hoards)


def _passage(block: Block) -> str:
    """A stat line's treasure type is its foes' own, and is offered when they are beaten."""
    if isinstance(block, StatLine) and not block.is_in_a_sentence:
        belongings = _BELONGINGS.search(block.text)
        return block.text[belongings.start() :] if belongings else ""
    return block.text if isinstance(block, Prose) else ""


def _plain(markdown: str) -> str:
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)]]|\[([^\[\]]*)]\([^()]*\)", r"\1\2", markdown)
    text = re.sub(r"(?<=\d) ?\\?\* ?(?=\d)", " × ", text)
    return " ".join(re.sub(r"^#+ |[*_`\\]|==", "", text).replace("|", ", ").split()).strip(", ")


def _sentences(passage: str, *, is_a_list: bool) -> Iterator[tuple[str, bool]]:
    """Each, and whether it is in a list of treasure."""
    for item in re.split(r"\n(?=\s*(?:[-*+•▶►]|\d{1,2}[.)])\s|\||\*\*)", passage):
        is_listed = is_a_list
        text = _plain(_BULLET.sub("", item))
        for sentence in _FULL_STOP.split(text):
            if label := _TREASURE_LABEL.match(sentence):
                is_listed = True
                is_a_list = is_a_list or label.end() == len(sentence)
                if not re.fullmatch(r"(?:[A-V](?:, ?| ?\+ ?| and )?)+\.?", sentence[label.end() :]):
                    sentence = sentence[label.end() :]
            sentence = sentence[:LONGEST_SENTENCE]
            if "AC" in sentence or "HD" in sentence:
                sentence = _FIGURES.sub("", sentence)
            yield amounts.spaced(sentence), is_listed


def _hoard_in(passage: str, blocks: Sequence[Block], index: int, *, is_a_list: bool) -> Hoard:
    lines: list[Line] = []
    label = before = ""
    for sentence, is_listed in _sentences(passage, is_a_list=is_a_list):
        if len(lines) < MOST_THINGS and (is_listed or _SIGN.search(sentence.lower())):
            # A count past all limits is refused. Its words are still there for the GM.
            with suppress(Refusal):
                for mention in _mentions(sentence, before, is_a_list=is_listed):
                    label = label if lines else _label(sentence[: mention.start])
                    lines += map(_checked, for_each_carrier(mention, sentence, blocks, index))
        before = sentence
    return Hoard(index, label or "Treasure", tuple(lines[:MOST_THINGS]))


def _mentions(sentence: str, before: str, *, is_a_list: bool) -> list[Mention]:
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
    if found or is_a_list:
        take(things.gear_in(sentence, is_a_list=is_a_list))
    return sorted(found, key=lambda mention: mention.start)


def _label(ahead: str) -> str:
    """Where it is: "Under the altar", or "A chest"."""
    where = re.match(r"(.+?)(?::| (?:holds?|contains?|hides?|conceals?|is|are|lies?)\b)", ahead)
    if where is None or len(where[1]) > LONGEST_LABEL:
        return ""
    says_nothing = re.match(r"(?i)(?:there|it|they|this|these|each|he|she|here)\b", where[1])
    return "" if says_nothing else where[1][0].upper() + where[1][1:]


def _checked(mention: Mention) -> Line:
    """With any doubt that the reader of gear has of it."""
    try:
        read = rolling.read(mention.text)
    except Refusal as refusal:
        return Line(mention.text, str(refusal))
    doubts = (each.doubt for each in read if isinstance(each, Reading))
    guesses = (doubt for doubt in doubts if doubt.startswith("Taken as"))
    return Line(mention.text, mention.doubt or next(guesses, ""))
