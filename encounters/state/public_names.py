"""What players may call a side or a group, whose own name can give a hidden creature away."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.utils.functional import cached_property

from campaigns.log.lines import Span, name
from encounters.bestiary.statblocks import plural
from sheets.models import Creature

SMALL_WORDS = {"a", "an", "and", "at", "from", "in", "of", "on", "s", "the", "with"}
OWNED = re.compile(r"(?P<before>.+?) of .+|.+['’]s? (?P<after>.+)")


@lru_cache(maxsize=1024)
def _mentions(creature_name: str) -> frozenset[str]:
    """The ways to mention a "Vampire lord": whole or by one word, singular or plural."""
    whole = {creature_name.casefold(), plural(creature_name).casefold()}
    words = {word for each in whole for word in re.findall(r"\w+", each)} - SMALL_WORDS
    return frozenset(whole | words | {plural(word).casefold() for word in words})


def _all_mentions(creatures: Iterable[Creature]) -> set[str]:
    return set().union(*map(_mentions, {creature.name for creature in creatures}))


def _has_any(text: str, mentions: Iterable[str]) -> bool:
    text = text.casefold()
    within = (each for each in mentions if each in text)
    return any(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text) for each in within)


class PublicNames:
    def __init__(self, creatures: Sequence[Creature]) -> None:
        """`creatures` are all who are, or ever were, in the fight."""
        self._creatures = creatures

    @cached_property
    def _giveaways(self) -> set[str]:
        if not (hidden := {c.name for c in self._creatures if c.secret}):
            return set()
        seen = {c.name for c in self._creatures if not c.secret}
        return set().union(*map(_mentions, hidden)).difference(*map(_mentions, seen))

    def text(self, own_name: str, members: Sequence[Creature]) -> str:
        """Its own name, unless that mentions someone hidden: then that of its first in sight."""
        visible = [creature for creature in members if not creature.secret]
        if not visible or not _has_any(own_name, self._giveaways):
            return own_name
        first = visible[0].name
        return plural(first) if sum(c.name == first for c in visible) > 1 else first

    def for_members(self, name: str, members: Sequence[Creature]) -> str:
        """What they can be called without naming anyone who is, or may come to be, hidden.

        Of "Wolf of the Vampire" that is "Wolf". Empty if there is nothing safe in it.
        """
        others = [c for c in self._creatures if c.is_monster and c not in members]
        if (parts := OWNED.fullmatch(name)) and _has_any(name, _all_mentions(others)):
            own = parts["before"] or parts["after"]
            name = own[0].upper() + own[1:]
        in_sight = [*members, *(c for c in others if not c.hidden)]
        giveaways = _all_mentions(c for c in others if c.hidden) - _all_mentions(in_sight)
        return "" if _has_any(name, giveaways) else name

    def for_the_log(self, own_name: str, members: Sequence[Creature]) -> Span:
        """Tied to the creature that it mentions, so that hiding that one later blanks it."""
        text = self.text(own_name, members)
        bearer = min(members, key=lambda creature: creature.secret)
        if not bearer.secret:
            visible = [c for c in (*members, *self._creatures) if c.is_monster and not c.secret]
            counts = Counter(creature.name for creature in visible)
            mentioned = {each for each in counts if _has_any(text, _mentions(each))}
            # Of "Wolves of the Vampire", it is the one vampire who is likely to vanish.
            namesakes = (creature for creature in visible if creature.name in mentioned)
            bearer = min(namesakes, key=lambda creature: counts[creature.name], default=bearer)
        return name(text, bearer.ref, hidden=bearer.secret)
