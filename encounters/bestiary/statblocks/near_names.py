"""A typed name that isn't in the bestiary but comes near one: taken if it is sure, else asked."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from encounters.bestiary.statblocks.names import find, singular, words_of
from encounters.bestiary.statblocks.questions import Interpretation, Question
from rules.stat_block import StatBlock

JOINED = re.compile(r"(?i:, and|,|;| and| &| \+) ")
MOST_OFFERED = 6
SHORTEST = 3
CLOSE_ENOUGH = 0.82
NEW = "A new creature"


def opening_with(name: str, bestiary: Sequence[StatBlock]) -> list[StatBlock]:
    """The entries whose first words these are, as "marsh" is of the marsh troll."""
    typed = words_of(singular(name))
    if len("".join(typed)) < SHORTEST:
        return []
    longer = (block for block in bestiary if len(words_of(block.name)) > len(typed))
    return _distinct([b for b in longer if all(map(str.startswith, words_of(b.name), typed))])


def is_known(name: str, bestiary: Sequence[StatBlock]) -> bool:
    return bool(find(name, bestiary) or opening_with(name, bestiary))


def nearest(name: str, text: str, bestiary: Sequence[StatBlock]) -> StatBlock | None:
    """The entry that `name`, which is part of `text`, means. None if it is like no entry."""
    opening = opening_with(name, bestiary)
    # A plural is a whole name: "3 guards" are not guard dogs unless the GM says so.
    if len(opening) == 1 and singular(name) == name:
        return opening[0]
    like = _distinct([*opening, *_holding(name, bestiary), *_misspelt(name, bestiary)])
    if not like or name not in text:
        return None
    answers = [Interpretation(b.name, text.replace(name, b.name, 1)) for b in like[:MOST_OFFERED]]
    raise Question(
        f"“{name}” isn't in the bestiary. Which is meant?",
        [*answers, Interpretation(NEW, f"{text} hd1")],
    )


def check_it_is_one_kind(
    name: str, text: str, bestiary: Sequence[StatBlock], *, has_figures: bool
) -> None:
    """In "2 wights, zealot", the wights must not vanish into one made-up name."""
    first, *rest = kinds = JOINED.split(name)
    known = [find(first, bestiary)] if has_figures else [is_known(k, bestiary) for k in kinds]
    if not rest or not any(known) or name not in text:
        return
    is_counted = re.search(r"\d", text.partition(name)[0])
    readings = {"Another kind of foe": ("" if is_counted else "1 ") + ", 1 ".join(kinds)}
    if known[0]:
        readings["A note"] = f"{first}: {', '.join(rest)}"
    as_one = " ".join(reversed(kinds))
    readings["Part of a new creature's name"] = as_one if has_figures else f"{as_one} hd1"
    answers = (
        Interpretation(label, text.replace(name, said, 1)) for label, said in readings.items()
    )
    raise Question(f"In “{name}”, what is “{rest[0]}”?", answers)


def _holding(name: str, bestiary: Sequence[StatBlock]) -> list[StatBlock]:
    typed = set(words_of(singular(name)))
    return [block for block in bestiary if typed and typed <= set(words_of(singular(block.name)))]


def _misspelt(name: str, bestiary: Sequence[StatBlock]) -> list[StatBlock]:
    by_name = {block.name.casefold(): block for block in reversed(bestiary)}
    close = get_close_matches(singular(name).casefold(), by_name, cutoff=CLOSE_ENOUGH)
    return [by_name[each] for each in close]


def _distinct(blocks: Sequence[StatBlock]) -> list[StatBlock]:
    """A GM's own come first, and hide a classic of the same name."""
    found: dict[str, StatBlock] = {}
    for block in blocks:
        found.setdefault(block.name.casefold(), block)
    return list(found.values())
