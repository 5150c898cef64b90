"""Whether a hoard's card would only repeat the text that it was read from."""

import re
from collections import Counter

from adventures.treasure.finding.hoards import Hoard
from adventures.treasure.finding.passages import BULLET, plain

# They join a list of treasure together, and tell the GM nothing.
_JOINING_WORDS = frozenset(
    {"a", "an", "and", "the", "of", "with", "plus", "worth", "treasure", "loot", "hoard"}
    | {"there", "is", "are", "lie", "lies", "hold", "holds", "contain", "contains"}
)


def _words(text: str) -> Counter[str]:
    words = re.findall(r"\d+(?:[.,]\d+)*|[^\W\d]+|[+−%?]", text.casefold())
    return Counter(word for word in words if word not in _JOINING_WORDS)


def says_it_all(hoard: Hoard, markdown: str) -> bool:
    """Whether the card has every word and figure of that text, and guesses at none."""
    if any(line.doubt for line in hoard.lines):
        return False
    text = plain("\n".join(BULLET.sub("", line) for line in markdown.splitlines()))
    on_the_card = " ".join([hoard.label, *(line.text for line in hoard.lines)])
    return bool(text) and _words(text) <= _words(on_the_card)
