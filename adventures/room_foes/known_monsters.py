"""The monsters that an adventure can name without giving their figures there and then."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from adventures.models import Room
from adventures.reading import read_room
from adventures.reading.foes import unaccented
from adventures.reading.found import StatLine
from campaigns.models import Member
from campaigns.snapshot.memo import memo
from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks.names import singular
from encounters.bestiary.statblocks.shipped import SHIPPED
from encounters.models import Monster
from rules.stat_block import StatBlock


def known_monsters(me: Member, adventure_id: int | None) -> list[StatBlock]:
    """Those of its introduction and appendices come before the GM's bestiary."""
    return [*_of_the_adventure(me, adventure_id), *monster_rows.blocks(me.user_id)]


class KnownMonsters:
    """The same, for a page that reads many rooms: a monster is loaded only if one may name it."""

    def __init__(self, me: Member, adventure_id: int) -> None:
        self.own = _of_the_adventure(me, adventure_id)
        self._own_by_word = _by_word(enumerate(block.name for block in self.own))
        names = monster_rows.names(me.user_id or 0)
        self._ids_by_word = _by_word((pk, name) for name, pk in names.items())
        self._loaded: dict[int, StatBlock] = {}

    def named_in(self, text: str) -> tuple[StatBlock, ...]:
        own, ids, shipped = (
            sorted({each for word in _words(text) & by_word.keys() for each in by_word[word]})
            for by_word in (self._own_by_word, self._ids_by_word, _shipped_by_word())
        )
        if missing := set(ids) - self._loaded.keys():
            rows = Monster.objects.filter(pk__in=missing)
            self._loaded |= {row.pk: monster_rows.as_block(row) for row in rows}
        return (
            *(self.own[place] for place in own),
            *(self._loaded[pk] for pk in ids if pk in self._loaded),
            *(SHIPPED[place] for place in shipped),
        )


def _by_word(names: Iterable[tuple[int, str]]) -> dict[str, list[int]]:
    """The numbers of those names, under each of their words."""
    found = defaultdict(list)
    for number, name in names:
        for word in _words_of_a_name(name):
            found[word].append(number)
    return found


@cache
def _shipped_by_word() -> dict[str, list[int]]:
    return _by_word(enumerate(block.name for block in SHIPPED))


def _of_the_adventure(me: Member, adventure_id: int | None) -> list[StatBlock]:
    sections = me.campaign.snapshot.filter(Room, adventure_id=adventure_id or 0, is_room=False)
    return [block for section in sections for block in _printed_in(section)]


@memo
def _printed_in(section: Room) -> list[StatBlock]:
    lines = (block for block in read_room(section.text) if isinstance(block, StatLine))
    return [line.foes.block for line in lines if line.foes]


def _singular_words(text: str) -> frozenset[str]:
    words = set(re.findall(r"[^\W\d_]+", unaccented(text).casefold())) - {
        "the",
        "of",
        "a",
        "in",
        "at",
    }
    return frozenset(map(singular, words))


_words = lru_cache(maxsize=512)(_singular_words)
_words_of_a_name = lru_cache(maxsize=16384)(_singular_words)
