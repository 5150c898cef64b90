"""Reading an ancestry from what a sheet says (X2, K6)."""

from collections.abc import Iterable
from functools import lru_cache

from rules.classes.definitions import Ancestry
from rules.classes.shipped import ANCESTRIES


def ancestry_named(text: str, ancestries: Iterable[Ancestry]) -> Ancestry | None:
    """The one with the longest name that ends the text, so that a "wood elf" is an elf."""
    words = f" {' '.join(text.casefold().split())}"
    named = [each for each in ancestries if words.endswith(f" {each.name.casefold()}")]
    return max(named, key=lambda each: len(each.name), default=None)


@lru_cache(maxsize=1024)
def shipped_ancestry_named(text: str) -> Ancestry | None:
    return ancestry_named(text, ANCESTRIES.values())
