"""A lone AC 9 or 10 can be read either way. The rest of its module says which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adventures.reading.foes import foes_of
from adventures.reading.found import FoundRoom
from adventures.reading.limits import LONGEST_ROOM
from adventures.reading.stat_lines import PrintedCreature, stat_spans
from encounters.bestiary.statblocks import Question
from rules.refusal import Refusal

LONE_AC = re.compile(r"\b(AC[:* ]{0,5})(-?\d\d?)\b(?! ?[\[(/]\d)")
DOUBTFUL = re.compile(r"\b(AC[:* ]{0,5})(9|10)\b(?! ?[\[(/]\d)")


def with_armour_settled(rooms: Sequence[FoundRoom]) -> Iterator[FoundRoom]:
    """Such an AC is written both ways, as "9 [10]", if all the module's others count one way."""
    figures = {int(ac[2]) for room in rooms for ac in LONE_AC.finditer(room.text)} - {9, 10}
    ascends = {figure > 10 for figure in figures}

    def both_ways(ac: re.Match[str]) -> str:
        descending = 19 - int(ac[2]) if True in ascends else int(ac[2])
        return f"{ac[1]}{descending} [{19 - descending}]"

    for room in rooms:
        text = room.text
        if len(ascends) == 1 and DOUBTFUL.search(text):
            creatures = [each for span in stat_spans(text.split("\n")) for each in span.creatures]
            for creature in filter(_is_doubtful, creatures):
                settled = DOUBTFUL.sub(both_ways, creature.figures, count=1)
                text = text.replace(creature.figures, settled)
        yield replace(room, text=text) if len(text) <= LONGEST_ROOM else room


def _is_doubtful(creature: PrintedCreature) -> bool:
    try:
        if DOUBTFUL.search(creature.figures):
            foes_of(creature)
    except Refusal as refusal:
        return isinstance(refusal, Question)
    return False
