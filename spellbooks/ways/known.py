"""What slots and magic dice share: a book of spells, each from the spell list or a bare name."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict
from django.utils.functional import cached_property

from campaigns.act import Act
from rules.effects import read_effects
from rules.memorising import Memorised
from rules.refusal import Refusal
from rules.spells import SpellDefinition, SpellList, Use
from rules.spells.wording import for_reading
from spellbooks import rulings, spell_list
from spellbooks.models import Casting, Spell
from spellbooks.ways.base import ReadySpell, SpellPlan, Way, choose_a_use


@dataclass(frozen=True, kw_only=True)
class KnownSpell:
    # What a page calls it.
    id: str
    name: str
    level: int
    # Its key, or else its bare name.
    key: str
    # Empty if only a ruling can say.
    uses: tuple[Use, ...] = ()
    listed: SpellDefinition | None = None
    # Those uses are only a guess from its name.
    is_offered: bool = False
    is_reversed: bool = False
    # None for one that is known without being written down, as a cleric's are.
    row: int | None = None

    @property
    def memorised(self) -> Memorised:
        return Memorised(self.key, self.level, self.is_reversed)

    @property
    def card(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name}

    def each_way_round(self) -> Iterator["KnownSpell"]:
        """Itself, and then its reverse as a spell of its own, if it has one."""
        usual = tuple(use for use in self.uses if use.is_reversed == self.uses[0].is_reversed)
        yield replace(self, uses=usual)
        if other := tuple(use for use in self.uses if use not in usual):
            name = other[0].name
            yield replace(self, id=f"{self.id}.r", name=name, uses=other, is_reversed=True)


def from_the_list(spell: SpellDefinition) -> KnownSpell:
    return KnownSpell(
        id=f"listed.{spell.key}",
        name=spell.name,
        level=spell.level,
        key=spell.key,
        uses=spell.uses,
        listed=spell,
    )


def from_a_book(row: Spell, spells: SpellList, school: str) -> KnownSpell:
    bare = KnownSpell(
        id=str(row.pk), name=row.name, level=row.level, key=row.key or row.name, row=row.pk
    )
    if listed := spells.by_key.get(row.key):
        return replace(bare, name=listed.name, uses=listed.uses, listed=listed)
    own = None if row.effects is None else read_effects(row.effects, row.name)
    found = None if row.stays_bare else spells.named(row.name, school)
    # Dice that were stored with the name come before those of a listed spell.
    if found and (own is None or own.amount == found[1].effects.amount):
        listed, named = found
        # It keeps its own name, by which the grimoire knows it.
        uses = (replace(named, name=row.name), *(use for use in listed.uses if use != named))
        return replace(bare, uses=uses, listed=listed, is_offered=True)
    return replace(bare, uses=(Use(row.name, own),), is_offered=True) if own else bare


class WayWithSpells(Way):
    @property
    @abstractmethod
    def school(self) -> str:
        """Whose spell is meant, if several lists have its name."""

    @property
    @abstractmethod
    def castable(self) -> Sequence[KnownSpell]:
        """All that they know, whether or not it is ready."""

    @property
    @abstractmethod
    def on_offer(self) -> Iterable[SpellDefinition]:
        """What a tap could add to the book."""

    def check_may_know(self, spell: SpellDefinition) -> None:
        """The GM can set this aside."""
        if spell.hidden:
            raise Refusal(f"{spell.name} isn't played in this campaign.", "names")
        if not spell.level:
            raise Refusal(f"{spell.name} is a cantrip, which only its school teaches.", "names")

    def check_has_room(self, more: int) -> None:
        """For so many more spells. The GM can set this aside."""

    @cached_property
    def spells(self) -> SpellList:
        return spell_list.spells(self.caster.campaign)

    @cached_property
    def rows(self) -> list[Spell]:
        rows = self.caster.campaign.snapshot.filter(Spell, creature=self.caster.who.creature.pk)
        return [row for row in rows if row.way == self.key]

    @property
    def known(self) -> list[str]:
        return [spell.name for spell in self.castable]

    def write_down(self, act: Act, name: str, level: int, key: str) -> Spell:
        creature = self.caster.who.creature
        row = act.add(Spell, creature=creature, way=self.key, name=name, level=level, key=key)
        self.rows.append(row)
        return row

    def find(self, spell_id: object) -> KnownSpell:
        found = next((spell for spell in self.castable if spell.id == spell_id), None)
        if found is None:
            raise Refusal("That spell is no longer on the list.")
        return found

    def plan_of(self, spell: KnownSpell, data: QueryDict) -> SpellPlan:
        """All but its cost."""
        if not spell.uses:
            return SpellPlan(way=self.key, name=spell.name)
        use, choices = choose_a_use(spell.uses, data)
        return SpellPlan(
            way=self.key,
            name=use.name,
            spell=spell.listed.key if spell.listed else "",
            effects=use.effects,
            offered=spell.is_offered,
            choices=choices,
        )

    def each_use(self, spell: KnownSpell, **cost: Any) -> Iterator[ReadySpell]:
        """`cost` is the rest of a `ReadySpell`."""
        for name in [use.name for use in spell.uses] or [spell.name]:
            asked = QueryDict(mutable=True)
            asked["use"] = name
            casting = Casting(**self.plan_of(spell, asked).fields)
            effects, _ = rulings.effects_of(casting, self.caster.campaign)
            yield ReadySpell(name=name, effects=effects, **cost)

    def study(self) -> dict[str, Any]:
        spells = [spell for spell in self.castable if not spell.is_reversed]
        have = {spell.listed.key for spell in spells if spell.listed}
        rows = {row.pk: row for row in self.rows}
        return {
            "pages": [
                {
                    **spell.card,
                    "level": spell.level,
                    "row": spell.row,
                    "listed": spell.listed and for_reading(spell.listed),
                }
                for spell in spells
            ],
            "spell_list": self.school,
            "is_empty": not any(spell.level for spell in spells),
            "guesses": [
                {
                    "row": spell.row,
                    "name": spell.name,
                    "listed": for_reading(guess),
                    "sure": spell.is_offered,
                }
                for spell in spells
                if spell.row and (guess := self._guess(spell, rows[spell.row]))
            ],
            "on_offer": sorted(
                (for_reading(spell) for spell in self.on_offer if spell.key not in have),
                key=lambda spell: (spell.level, spell.name),
            ),
        }

    def _guess(self, spell: KnownSpell, row: Spell) -> SpellDefinition | None:
        """The listed spell that a bare name is, or may be a slip for."""
        if row.stays_bare or row.key in self.spells.by_key:
            return None
        if spell.uses:
            return spell.listed
        return next((listed for listed, _ in self.spells.near(row.name, self.school, 1)), None)
