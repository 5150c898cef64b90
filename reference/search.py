"""Finding rules by their words, their tables or their ids, and spells by their names."""

import re
from dataclasses import dataclass, replace
from functools import cache

from reference import book, prose, spell_lists
from reference.book import Rule
from reference.tables import TABLES
from rules.slips import Vocabulary
from rules.spells import SPELLS, SpellDefinition

MOST_WORDS = 12
WORD = re.compile(r"(\w+)")
FILLER = "a an and at can do does how i in is my of on the to what when work"


@dataclass(frozen=True)
class FoundRule:
    rule: Rule
    # The passage that matches best, in pieces, each with whether it is a word that was sought.
    passage: list[tuple[str, bool]]


@dataclass(frozen=True)
class SearchResults:
    # What was searched for, which is not what was typed if that had a slip.
    query: str
    hits: list[FoundRule]
    # How many of the query's words each hit has.
    words_found: int
    # The spells of that very name, and others whose names are like it.
    called: list[SpellDefinition]
    like: list[SpellDefinition]


def _stem(word: str) -> str:
    """Near enough that "saves" finds "saving", and "armor" finds "armour"."""
    word = word.casefold().replace("mour", "mor").replace("iz", "is")
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", word)


def _stems(*texts: str) -> set[str]:
    return {_stem(word) for text in texts for word in WORD.findall(text)}


def _matches(sought: str, stem: str) -> bool:
    # A short word or a number is meant whole: "AC" isn't "action", nor "P1" "P12".
    return stem.startswith(sought) if len(sought) > 3 and sought.isalpha() else stem == sought


@cache
def _passages(rule: Rule) -> list[str]:
    sentences = re.split(r"(?<=[.?]) ", prose.plain(rule.text))
    return [*sentences, *(f"Ruling: {prose.plain(ruling)}" for ruling in rule.rulings)]


def _places(rule: Rule) -> tuple[tuple[int, list[str]], ...]:
    """A rule's texts, each with what a word in it weighs."""
    return (
        (1, [rule.chapter.title]),
        (2, [text for name in rule.tables for text in TABLES[name]().words]),
        (3, _passages(rule)),
        (5, [rule.also]),
        (8, [rule.title]),
        (20, [rule.id]),
    )


@cache
def _weights(rule: Rule) -> dict[str, int]:
    """Each of a rule's words, weighed by the most telling place that it is in."""
    return {stem: weight for weight, texts in _places(rule) for stem in _stems(*texts)}


@cache
def _vocabulary() -> Vocabulary:
    places = (place for rule in book.rules().values() for place in _places(rule))
    spell_names = [use.name for spell in SPELLS for use in spell.uses]
    return Vocabulary([*(text for _, texts in places for text in texts), *spell_names])


def _is_known(word: str) -> bool:
    sought = _stem(word)
    stems = (stem for rule in book.rules().values() for stem in _weights(rule))
    return any(_matches(sought, stem) for stem in stems) or bool(spell_lists.like(word))


def _score(rule: Rule, sought: set[str]) -> tuple[int, int]:
    """How many of the words it has, and what they weigh."""
    weights = _weights(rule).items()
    best = [max((w for stem, w in weights if _matches(s, stem)), default=0) for s in sought]
    return sum(map(bool, best)), sum(best)


def _hit(rule: Rule, sought: set[str]) -> FoundRule:
    def marked(passage: str) -> list[tuple[str, bool]]:
        pieces = WORD.split(passage)
        return [(piece, any(_matches(s, _stem(piece)) for s in sought)) for piece in pieces]

    passages = map(marked, _passages(rule))
    return FoundRule(
        rule, max(passages, key=lambda p: len({_stem(word) for word, lit in p if lit}))
    )


def search(query: str) -> SearchResults:
    """A slip is supposed only in a word that no rule has, and only if that finds more."""
    found = _as_typed(query)
    if found.called or found.like:
        return found
    meant = _vocabulary().corrected(query, _is_known)
    if meant != query:
        instead = _as_typed(meant)
        if instead.called or instead.like or instead.words_found > found.words_found:
            return instead
    if all(map(_is_known, WORD.findall(query))) and found.hits:
        return found
    return replace(found, like=spell_lists.near(query))


def _as_typed(query: str) -> SearchResults:
    """The rules that have the most of the words, best first."""
    words = _stems(*WORD.findall(query)[:MOST_WORDS])
    sought = words - _stems(FILLER) or words
    scores = {rule: _score(rule, sought) for rule in book.rules().values()}
    most = max(count for count, _ in scores.values())
    found = [rule for rule, (count, _) in scores.items() if count == most > 0]
    hits = [_hit(rule, sought) for rule in sorted(found, key=scores.__getitem__, reverse=True)]
    called = spell_lists.called(query)
    like = [spell for spell in spell_lists.like(query) if spell not in called]
    return SearchResults(query, hits, most, called, like)
