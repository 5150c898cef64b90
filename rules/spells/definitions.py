"""What a spell is (M3), and a list of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from rules import spell_slots
from rules.effects import Effects
from rules.refusal import Refusal
from rules.spells.names import plain, without_notes
from rules.spells.schools import School

CLERIC, MAGIC_USER = "cleric", "magic-user"
# The lists that fill slots. Every other list is a school of magic dice.
CLASSIC = {MAGIC_USER: "Magic-User", CLERIC: "Cleric"}
LONGEST_NAME = 100


@dataclass(frozen=True)
class Use:
    """One way to cast a spell. Light can light the way, blind a foe, or be reversed."""

    # What the spell is called when it is cast so, such as "Darkness" or "Light, to blind".
    name: str
    effects: Effects
    is_reversed: bool = False
    # Other names that people know it by.
    also: tuple[str, ...] = ()
    # Whom it works on, such as "snakes", if only the GM can tell.
    only_on: str = ""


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
    # It is offered to nobody, but whoever already has it can still cast it.
    hidden: bool = False
    # The same, and its name no longer means it.
    removed: bool = False


def check_level(school: str, level: int) -> None:
    if school in CLASSIC and not 1 <= level <= spell_slots.HIGHEST_SPELL:
        raise Refusal(f"A spell for slots is of level 1 to {spell_slots.HIGHEST_SPELL}.", "level")
    if school not in CLASSIC and level not in (0, 1):
        raise Refusal("A spell for magic dice is of level 1, or 0 for a cantrip.", "level")


class SpellList:
    """Only `by_key` has the spells that were removed. It and `named` have the hidden ones."""

    def __init__(self, spells: Iterable[SpellDefinition], schools: Iterable[School] = ()) -> None:
        self.by_key = {spell.key: spell for spell in spells}
        self.schools = {school.key: school for school in schools}

    def __iter__(self) -> Iterator[SpellDefinition]:
        return (spell for spell in self.standing if not spell.hidden)

    @cached_property
    def standing(self) -> list[SpellDefinition]:
        return [spell for spell in self.by_key.values() if not spell.removed]

    def of(
        self, school: str, level: int | None = None, *, with_hidden: bool = False
    ) -> list[SpellDefinition]:
        """By level, and then by name."""
        among = self.standing if with_hidden else self
        found = [each for each in among if each.school == school and level in (None, each.level)]
        return sorted(found, key=lambda spell: (spell.level, spell.name.casefold()))

    @property
    def list_names(self) -> dict[str, str]:
        """What each `school` of a spell is called."""
        return CLASSIC | {key: school.name for key, school in self.schools.items()}

    def named(self, text: str, school: str = "") -> tuple[SpellDefinition, Use] | None:
        """The spell that a typed name means, from `school` if several lists have it."""
        text = text[:LONGEST_NAME]
        found = self._by_name.get(plain(text)) or self._by_name.get(plain(without_notes(text)), [])
        return min(found, key=lambda each: (each[0].school != school, each[0].hidden), default=None)

    def near(self, text: str, school: str = "", most: int = 3) -> list[tuple[SpellDefinition, Use]]:
        """What a name that isn't known may be a slip for, likeliest first."""
        typed = plain(without_notes(text[:LONGEST_NAME]))
        names = get_close_matches(typed, self._by_name, len(self._by_name) or 1, cutoff=0.75)
        names += [name for name in self._by_name if len(typed) > 3 and name.startswith(typed)]
        found: dict[str, tuple[SpellDefinition, Use]] = {}
        for name in names:
            for spell, use in sorted(self._by_name[name], key=lambda one: one[0].school != school):
                if not spell.hidden:
                    found.setdefault(use.name, (spell, use))
        return list(found.values())[:most]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[SpellDefinition, Use]]]:
        uses = [(spell, use) for spell in self.standing for use in spell.uses]
        proper, others = defaultdict(list), defaultdict(list)
        for spell, use in uses:
            proper[plain(use.name)].append((spell, use))
            for name in use.also:
                others[plain(name)].append((spell, use))
        # A spell's own name beats another's nickname.
        return {name: found for name, found in (others | proper).items() if name}
