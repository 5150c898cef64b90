"""Slips in typing: whether a word is one, and which word was meant. Every search shares this."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher

CLOSE_ENOUGH = 0.75
# For the start of a word, or one with another first letter: "horse" is no slip for "worse".
VERY_CLOSE = 0.85
SHORTEST = 4
MOST_CORRECTED = 6
LETTERS = re.compile(r"\b[^\W\d_]+\b")


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def has_same_letters(typed: str, word: str) -> bool:
    return len(typed) == len(word) and sorted(typed) == sorted(word)


def is_close(typed: str, word: str) -> bool:
    return _likeness(typed, word) >= CLOSE_ENOUGH


def _likeness(typed: str, word: str) -> float:
    # Most words are ruled out by their letters, which is far quicker than comparing them.
    if len(set(typed) - set(word)) > 2:
        return 0
    return SequenceMatcher(None, typed, word).ratio()


class Vocabulary:
    """The words of whatever is being searched."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._counts = Counter(word for text in texts for word in LETTERS.findall(text.lower()))

    def has(self, typed: str) -> bool:
        """Whole, or as part of a word."""
        typed = typed.lower()
        return any(typed in word for word in self._counts)

    def meant_by(self, typed: str) -> str | None:
        """The likeliest word that this is a slip for, and of two as likely, the commoner."""
        typed = unaccented(typed.lower())
        scored = ((_score(typed, unaccented(word)), n, word) for word, n in self._counts.items())
        score, _, word = max(scored, default=(0, 0, ""))
        return word if score else None

    def corrected(self, query: str, is_known: Callable[[str], bool] | None = None) -> str:
        """With each unknown word put right, if it can be. All else stays as it was typed."""
        is_known = is_known or self.has

        def put_right(word: re.Match[str]) -> str:
            return word[0] if is_known(word[0]) else self.meant_by(word[0]) or word[0]

        return LETTERS.sub(put_right, query, count=MOST_CORRECTED)


def _score(typed: str, word: str) -> float:
    """0 if it is no slip for that word."""
    if typed == word:
        return 1
    if _swaps_two_letters(typed, word):
        # About as likely as a letter left out.
        return 1 - 0.5 / len(typed)
    if len(typed) < SHORTEST:
        return 0
    likeness = _likeness(typed, word) if abs(len(typed) - len(word)) <= 2 else 0
    if likeness >= (CLOSE_ENOUGH if typed[0] == word[:1] else VERY_CLOSE):
        return likeness
    is_unfinished = len(typed) < len(word) and _likeness(typed, word[: len(typed)]) >= VERY_CLOSE
    return CLOSE_ENOUGH if is_unfinished else 0


def _swaps_two_letters(typed: str, word: str) -> bool:
    if len(typed) < 3 or not has_same_letters(typed, word):
        return False
    wrong = [at for at, letter in enumerate(typed) if letter != word[at]]
    return len(wrong) == 2 and wrong[1] - wrong[0] == 1
