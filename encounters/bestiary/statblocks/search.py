"""Finding monsters by a few letters, forgiving plurals, accents, word order and slips."""

import re
from collections.abc import Sequence
from functools import cache

from encounters.bestiary.statblocks.names import singular
from rules.slips import has_same_letters, is_close, unaccented

# How well a word fits, best first.
WORD, PREFIX, WITHIN, SLIP, UNFINISHED_SLIP, IN_NOTES, MISS = range(7)
MAX_WORDS = 6


def search(query: str, entries: Sequence[tuple[str, str]]) -> list[int]:
    """The indexes of the (name, notes) that match every word of the query, best first."""
    typed = _words(query[:100])[:MAX_WORDS]
    fit = cache(_fit)
    starts = [re.compile(rf"\b{re.escape(singular(word))}", re.I) for word in typed]
    ranked = []
    for i, (name, notes) in enumerate(entries):
        words = _words(name)
        words.append("".join(words))  # "lizardman" finds the lizard man.
        fits = [min(fit(each, word) for word in words) for each in typed]
        fits = [
            IN_NOTES if found == MISS and len(each) > 2 and start.search(notes) else found
            for found, each, start in zip(fits, typed, starts, strict=True)
        ]
        if MISS not in fits:
            slip = SLIP in fits or UNFINISHED_SLIP in fits
            ranked.append((sum(fits), len(words) if typed else 0, words[:-1], i, slip))
    # A slip is only supposed when no name matches as typed.
    if any(score <= WITHIN * len(typed) and not slip for score, *_, slip in ranked):
        ranked = [each for each in ranked if not each[-1]]
    return [each[3] for each in sorted(ranked)]


def _fit(typed: str, word: str) -> int:
    one = singular(typed)
    if one == singular(word):
        return WORD
    if word.startswith((typed, one)):
        return PREFIX
    if len(one) > 2 and one in word:
        return WITHIN
    if has_same_letters(typed, word) or (len(typed) > 3 and is_close(one, word)):
        return SLIP
    return UNFINISHED_SLIP if len(typed) > 3 and is_close(typed, word[: len(typed)]) else MISS


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unaccented(text).casefold())
