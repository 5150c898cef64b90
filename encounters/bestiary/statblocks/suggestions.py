"""Bestiary names for what is being typed in the tracker's box."""

import re
from collections.abc import Sequence

from encounters.bestiary.statblocks.questions import Interpretation
from encounters.bestiary.statblocks.search import search
from encounters.bestiary.statblocks.sentences import COUNT
from rules.stat_block import StatBlock

MOST_SUGGESTED = 6
LAST_NAME = re.compile(
    rf"(?is)(?:.*(?:[,;&+\n]| and ))?\s*(?:hidden )?(?:(?:{COUNT}) ?(?:[x×] )?|an? )?(?:hidden )?"
    r"([^\W\d][^\d,;&+:(\n]+?) *"
)


def suggest(text: str, bestiary: Sequence[StatBlock]) -> list[Interpretation]:
    """Each is a name, with the whole text as it would be if that finished its last kind of foe."""
    last = LAST_NAME.fullmatch(text)
    if not last:
        return []
    names = list(dict.fromkeys(block.name for block in bestiary))
    found = (names[i] for i in search(last[1], [(name, "") for name in names]))
    others = [name for name in found if name.casefold() != last[1].casefold()]
    return [Interpretation(name, text[: last.start(1)] + name) for name in others[:MOST_SUGGESTED]]
