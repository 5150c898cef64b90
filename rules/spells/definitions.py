"""What a spell is (M3), and a list of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.effects import Effects

CLERIC, MAGIC_USER = "cleric", "magic-user"


@dataclass(frozen=True)
class Use:
    """One way to cast a spell. Light can light the way, blind a foe, or be reversed."""

    # What the spell is called when it is cast so, such as "Darkness" or "Light, to blind".
    name: str
    effects: Effects
    is_reversed: bool = False


@dataclass(frozen=True, kw_only=True)
class SpellDefinition:
    key: str
    name: str
    # `CLERIC`, `MAGIC_USER`, or the key of a school of magic dice.
    school: str
    # 0 for a cantrip. A school's other spells are all of level 1.
    level: int
    # These three are for reading. What is applied is in `uses`.
    range: str
    duration: str
    summary: str
    # The usual one first.
    uses: tuple[Use, ...]


class SpellList:
    def __init__(self, spells: Iterable[SpellDefinition]) -> None:
        self.by_key = {spell.key: spell for spell in spells}

    def __iter__(self) -> Iterator[SpellDefinition]:
        return iter(self.by_key.values())

    def of(self, school: str, level: int | None = None) -> list[SpellDefinition]:
        return [each for each in self if each.school == school and level in (None, each.level)]

    def named(self, text: str, school: str = "") -> tuple[SpellDefinition, Use] | None:
        """The spell that a typed name means, from `school` if several lists have it."""
        found = [(s, use) for s in self for use in s.uses if _plain(use.name) == _plain(text)]
        return min(found, key=lambda each: each[0].school != school, default=None)


def _plain(name: str) -> str:
    return re.sub(r"\W", "", name.casefold())
