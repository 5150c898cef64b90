"""What each of a room's foes carries, added up."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from adventures.reading.found import Block, StatLine
from adventures.treasure.finding.wording import Mention
from rules.gear.wares import words_of
from rules.gear.written import NUMBER, take_apart
from rules.treasure import amounts

MOST_CARRIERS = 200

_EACH_HAS = re.compile(
    r"\b(?:each|every)(?: of(?: the)?)?(?P<who>(?: [\w-]+){0,3}?) (?:has|have|carries|carry|holds"
    r"|holding|contain(?:s|ing)?|hides|wears?|keeps|(?:is )?carrying|with)\b",
    re.I,
)
_SOME_HAVE = re.compile(rf"\b(?P<count>{NUMBER}) (?P<who>[a-z]+s) (?:(?:have|carry) )?$", re.I)
_HAS_IT = re.compile(r"\b(?:has|have|carr(?:ies|y|ying)|wear(?:s|ing)?|wield(?:s|ing)?)\b", re.I)
_LIES_ELSEWHERE = re.compile(
    r"\b(?:hid(?:den)?|stashed|buried|chest|coffer|strongbox|under|beneath|behind)\b", re.I
)
_ON_A_PERSON = re.compile(
    r"\b(?:in|on|at|a?round) (?P<whose>his|her|their|its|the [\w ]{1,30}['’]s?) (?:\w+ )?"
    r"(?:belt|neck|finger|wrist|arm|head|pocket|pouch|purse|boot|person|gizzard|stomach)",
    re.I,
)
_SOMEONE = {"he", "she", "they", "his", "her", "their", "its", "each", "one", "leader", "chief"}


def carrier_of(ahead: str, behind: str, block: Block) -> str:
    """Who has a thing on them, by the words on each side of it. `carried_by` says who that is."""
    if isinstance(block, StatLine) and not block.is_in_a_sentence:
        return block.name
    clause, next_words = ahead.rpartition(";")[2], re.split(r"[,;]| and ", behind)[0]
    if worn := _ON_A_PERSON.search(f"{clause} {next_words}"):
        return f"{clause[:60]} {worn['whose']}"
    has = _HAS_IT.search(clause)
    if has is None or _LIES_ELSEWHERE.search(f"{clause[has.end() :]} {next_words}"):
        return ""
    return clause[: has.start()].strip()


def carried_by(carrier: str, foes: Collection[str]) -> set[str]:
    """Those of a room's foes whom the words best fit. "Each" is any of them, and a statue none."""
    words = set(words_of(carrier)) - {"the", "of", "in", "a"}
    fits = {}
    for foe in foes:
        name = set(words_of(foe))
        if name & words:
            fits[foe] = (len(name & words), -len(name - words))
    if fits:
        return {foe for foe, fit in fits.items() if fit == max(fits.values())}
    return set(foes) if _SOMEONE & set(carrier.lower().split()) else set()


def for_each_carrier(
    mention: Mention, sentence: str, blocks: Sequence[Block], index: int
) -> list[Mention]:
    """If the room has six orcs, "each orc has 1d6 sp" is 6d6 sp."""
    ahead = sentence[: mention.start]
    each = _EACH_HAS.search(ahead.rpartition(";")[2])
    some = _SOME_HAVE.search(ahead)
    is_followed_by_each = re.match(r" (?:each|apiece)\b", sentence[mention.end :])
    if some and (is_followed_by_each or re.match(amounts.DICE, mention.text)):
        count, who, is_sure = take_apart(some[0]).count or 1, some["who"], bool(is_followed_by_each)
    elif each or is_followed_by_each:
        named = (each["who"] or ahead[: each.start()]) if each else ahead
        count, who, is_sure = _carriers(named, sentence, blocks, index)
    else:
        return [mention]
    if not count or count > MOST_CARRIERS:
        return [replace(mention, doubt="That is for each of them. Correct it to say how many.")]
    doubt = mention.doubt or ("" if is_sure else f"Taken as {mention.text} each for {count} {who}.")
    text = mention.text if re.match(r"\d|d\d|treasure type", mention.text) else f"1 {mention.text}"
    text = re.sub(r"(\d [pgesc]p)\)$", r"\1 each)", text)
    return [replace(mention, text=line, doubt=doubt) for line in amounts.repeated(text, count)]


def _carriers(
    named: str, sentence: str, blocks: Sequence[Block], index: int
) -> tuple[int, str, bool]:
    """How many there are, what they are called, and whether that is sure."""
    words = set(words_of(named))
    for counted in re.finditer(rf"\b({NUMBER}) (?:[a-z]+ )??([a-z]+s)\b", sentence, re.I):
        if words & set(words_of(counted[2])):
            return take_apart(counted[0]).count or 1, counted[2], True
    foes = {n: block for n, block in enumerate(blocks) if isinstance(block, StatLine)}
    by_name = [foe for foe in foes.values() if words & set(words_of(foe.name)[-1:])]
    meant = by_name or _nearest(foes, index)
    if not meant or not all(map(_how_many, meant)):
        return 0, "", False
    who = meant[0].name.lower() if len(meant) == 1 else "foes"
    names_nobody = words <= {"one", "them", "each"}
    is_sure = len(by_name) == 1 or (len(foes) == 1 and names_nobody)
    return sum(map(_how_many, meant)), who, is_sure


def _how_many(foe: StatLine) -> int:
    """0 if dice will say. One that has no number is alone."""
    return foe.count or int(foe.foes is not None and foe.foes.count.maximum == 1)


def _nearest(foes: Mapping[int, StatLine], index: int) -> list[StatLine]:
    """Those whose figures follow the block, or else lead up to it."""
    if index in foes:
        return [foes[index]]
    for places in (range(index + 1, max(foes, default=0) + 1), range(index - 1, -1, -1)):
        if run := [foes[place] for place in takewhile(foes.__contains__, places)]:
            return run
    return list(foes.values()) if len(foes) == 1 else []
