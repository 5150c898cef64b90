"""Turning what a module prints or names into foes that can be fought."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from adventures.reading.creature_names import AMOUNT, COUNT, LINK, MEASURE, amount_of
from adventures.reading.markup import plain
from adventures.reading.stat_lines import PrintedCreature, creatures_in
from encounters.bestiary.statblocks import Foes, plural, read_foes
from encounters.bestiary.statblocks.foes import check_count
from encounters.bestiary.statblocks.hit_points import read_hit_points
from encounters.bestiary.statblocks.names import singular, words_of
from encounters.bestiary.statblocks.reader import NAMELESS
from rules.dice import BadDice, Expression, parse
from rules.monsters import HitDice
from rules.refusal import Refusal
from rules.stat_block import StatBlock

SCORE = re.compile(r"\b(?:STR|DEX|WIL)\b", re.I)
ARMOUR_POINTS = re.compile(r"\b([0-3]) armou?r\b(?!:? \d)|\barmou?r:? ([0-3])\b", re.I)
UNARMOURED = 10
HP_PER_DIE = 4

_WORD = r"[^\W\d_][\w'’-]{0,30}"
WORDS = re.compile(rf"{_WORD}(?: {_WORD}){{0,4}}")
COUNTED_AFTER = re.compile(
    rf"(?<![\w'’-])({_WORD}(?:,? {_WORD}){{0,4}})"
    rf"(?: ?\([x×]? ?({AMOUNT})\)| \| ({AMOUNT})(?= \||$)|,? [x×] ?({AMOUNT})\b"
    rf"|[:,] ({AMOUNT})\.?$)"
)
INDEXED = re.compile(rf"{_WORD}, {_WORD}(?: {_WORD})?")
PRINTED_HP = re.compile(r" ?\((?:hp|hit points):? ?(\d[^()]{0,200})\)", re.I)
# After a name, these show that it only describes something else: "3 goblin skulls".
THING = re.compile(
    r"[ -](?:skull|bone|corpse|bod(?:y|ie)|carcass|head|hide|pelt|skin|tooth|teeth|egg|statue"
    r"|statuette|figurine|idol|mask|track|print|trap|hole|nest|lair|den|tail|ear|claw|fang|feather"
    r"|scale|web|arrow|spear|sword|shield|coin|banner|dropping|pit|cage|pen|bane|key|crest)s?\b",
    re.I,
)
NOT_ALIVE = re.compile(r"\b(?:dead|slain|stuffed|carved|painted|toy|roast\w*|dried|of)\b", re.I)


def foes_of(creature: PrintedCreature, notes: str = "") -> Foes:
    """Raises `Refusal` if the figures can't be read."""
    named, figures = creature.named, creature.figures
    if not figures.lstrip().startswith(("```", "~~~")):
        # Emphasis that opened before the figures closes within them.
        figures = re.sub(r"^([A-Za-z ]{2,12}:?)(?:\*\*|__)", r"\1", figures)
        figures = re.sub(r"(?<=[).a-z])[*_]+$|_+$", "", figures)
        name = named.name or NAMELESS
        is_one_of_many = named.count not in ("", "1") and singular(name) == name
        figures = f"{named.count} {plural(name) if is_one_of_many else name}: {figures}".strip()
    try:
        foes = read_foes(figures, (), "\n".join(filter(None, (creature.tail, notes)))[:2000])
    except BadDice as error:
        raise Refusal(str(error)) from None
    is_by_scores = SCORE.search(figures) or ARMOUR_POINTS.search(figures)
    return _from_cairn(foes, figures) if is_by_scores and foes.block.hp else foes


def _from_cairn(foes: Foes, figures: str) -> Foes:
    """Cairn and Into the Odd print no AC or Hit Dice, and list weapons to choose from."""
    block = foes.block
    if not {"ac", "hit_dice"} <= foes.derived:
        return foes
    armour = ARMOUR_POINTS.search(figures)
    block = replace(
        block,
        ac=UNARMOURED + 2 * int(armour[1] or armour[2]) if armour else UNARMOURED,
        hit_dice=HitDice(Fraction(min(20, max(1, round(max(block.hp) / HP_PER_DIE))))),
        attacks=tuple((attack,) for routine in block.attacks for attack in routine),
    )
    return replace(foes, block=block)


def foes_named_in(text: str, known: Sequence[StatBlock]) -> list[Foes]:
    """Those with a stat line in a sentence or a row, and those of `known` that it counts."""
    printed, mentions = _read_sentence(text)
    if not mentions:
        return list(printed)
    # The first of a name wins.
    by_name = {_key(block.name): block for block in reversed(known)}
    found = {_key(foes.block.name): foes for foes in printed}
    for count, phrases, after in mentions:
        with suppress(Refusal, BadDice):
            if foes := _known_foes(count, phrases, after, by_name):
                found.setdefault(_key(foes.block.name), foes)
    return list(found.values())


# How many, the phrases that may name them with the likeliest first, and the text from there on.
Mention = tuple[str, tuple[str, ...], str]


@lru_cache(maxsize=2048)
def _read_sentence(text: str) -> tuple[tuple[Foes, ...], tuple[Mention, ...]]:
    printed = []
    for creature in creatures_in(_count_first(text)):
        text = text.replace(creature.figures, "").replace(creature.named.name, "", 1)
        with suppress(Refusal):
            printed.append(_foes_of_a_row(creature))
    return tuple(printed), tuple(_mentions(plain(text)))


def _foes_of_a_row(creature: PrintedCreature) -> Foes:
    """Its number may have just been rolled, while it lists hit points for the most there can be."""
    foes, count = foes_of(creature), creature.named.count
    if count.isdecimal() and not foes.block.hp and foes.block.leftovers:
        everyone = foes_of(replace(creature, named=replace(creature.named, count="")))
        if len(everyone.block.hp) > int(count):
            return replace(foes, block=replace(everyone.block, name=foes.block.name))
    return foes


def _count_first(row: str) -> str:
    return re.sub(rf"^([^|\d]{{1,60}}) \| ({AMOUNT}) \|", r"\2 \1:", row)


def _mentions(text: str) -> Iterator[Mention]:
    for counted in COUNTED_AFTER.finditer(text):
        count = next(filter(None, counted.groups()[1:]))
        name = counted[1] if INDEXED.fullmatch(counted[1]) else LINK.split(counted[1])[-1].strip()
        # "A wolf (1d6)" gives its bite.
        if not re.match(r"an? ", name, re.I):
            yield count, (name, name.rpartition(", ")[2]), ""
    for counted in COUNT.finditer(text):
        words = WORDS.match(text, counted.end())
        is_a_key = re.search(r"(?:room|area|level|page) $", text[: counted.start()][-8:], re.I)
        if words and not is_a_key and not MEASURE.match(words[0]):
            each = LINK.split(words[0])[0].split() or words[0].split()[:1]
            phrases = [" ".join(each[:length]) for length in range(len(each), 0, -1)]
            indexed = INDEXED.match(text, counted.end())
            phrases = [indexed[0], *phrases] if indexed else phrases
            yield amount_of(counted) or "1", tuple(phrases), text[counted.end() :][:300]
    if whole := re.fullmatch(rf"(?:The )?({WORDS.pattern}|{INDEXED.pattern})(?: \|[^\d]*)?", text):
        yield "", (whole[1],), ""


def _known_foes(
    count: str, phrases: Sequence[str], after: str, known: dict[str, StatBlock]
) -> Foes | None:
    for phrase in phrases:
        rest = after[len(phrase) :]
        block = known.get(_key(phrase))
        if not block and count and "," not in phrase and not NOT_ALIVE.search(phrase):
            block = _ends_in_a_name(phrase, count, known)
        if not block:
            continue
        is_describing = count not in ("", "1") and plural(phrase) != phrase and rest[:1] == " "
        if _is_only_a_thing(count, phrase, rest) or (is_describing and not _names_a_band(rest)):
            return None
        if is_describing:  # "1d6 goblin archers"
            phrase = f"{phrase} {rest.split()[0].strip('.,;:')}"
            block = replace(block, name=singular(phrase[0].upper() + phrase[1:]))
        number = check_count(parse(count) if count else _appearing(block), ())
        hp: tuple[int, ...] = block.hp if len(block.hp) == 1 else ()
        if points := PRINTED_HP.match(rest):
            hp = read_hit_points(points[1], number.maximum)[0]
            check_count(number, hp)
        name = block.name if str(number) == "1" else singular(block.name)
        return Foes(number, replace(block, name=name, hp=hp), plural(name), from_bestiary=True)
    return None


def _is_only_a_thing(count: str, phrase: str, rest: str) -> bool:
    """Unless the word is a verb, as in "2 goblins hide" and "a goblin hides"."""
    thing = THING.match(rest)
    if not thing or singular(phrase) != phrase:
        return False
    return not (count == "1" and thing[0].endswith("s"))


def _names_a_band(rest: str) -> bool:
    return bool(
        re.match(r" (?:\w+(?:ers|ors|men)|guards|scouts|sentries|thugs|brutes|acolytes)\b", rest)
    )


def _ends_in_a_name(phrase: str, count: str, known: dict[str, StatBlock]) -> StatBlock | None:
    """So "brine goblins" are goblins, under their own name."""
    words = phrase.split()
    # In "3 turns until goblins come", the count is of something else.
    if any(singular(word) != word for word in words[:-1]) or len(words) > 4:
        return None
    for start in range(1, len(words)):
        if block := known.get(_key(" ".join(words[start:]))):
            name = phrase[0].upper() + phrase[1:]
            return replace(block, name=name if count == "1" else singular(name))
    return None


def _appearing(block: StatBlock) -> Expression | None:
    usual = re.match(AMOUNT, block.appearing)
    return parse(usual[0]) if usual and usual[0] != "0" else None


@lru_cache(maxsize=32768)
def _key(name: str) -> str:
    return "".join(words_of(singular(re.sub(r"^the ", "", unaccented(name), flags=re.I))))


def unaccented(text: str) -> str:
    """So that a doppelganger is a Doppelgänger."""
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
