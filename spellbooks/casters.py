"""A creature as a caster: its book, its Words and its slots."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.log.lines import Part
from campaigns.models import Campaign
from rules import spell_slots
from rules.classes import WayOfCasting
from sheets.stats import Stats
from spellbooks.models import Casting, Spell, Spellbook, Word


@dataclass
class Caster:
    who: Stats
    book: Spellbook
    campaign: Campaign

    @classmethod
    def of(cls, who: Stats, campaign: Campaign) -> "Caster":
        books = campaign.snapshot.filter(Spellbook, creature=who.creature.pk)
        return cls(who, books[0] if books else Spellbook(), campaign)

    @property
    def has_words(self) -> bool:
        return self.book.given or self.who.class_.casting is WayOfCasting.WORDS

    @property
    def uses_magic(self) -> bool:
        """Now, or at a later level of its class."""
        return bool(self.book.given or self.book.slots or self.who.class_.casting)

    @property
    def level(self) -> int:
        return self.book.level or self.who.level

    @property
    def natural_slots(self) -> tuple[int, ...]:
        has_slots = self.who.class_.casting is WayOfCasting.SLOTS
        return spell_slots.cleric_slots(self.level) if has_slots else ()

    @property
    def slots(self) -> tuple[int, ...]:
        return spell_slots.read_slots(self.book.slots) if self.book.slots else self.natural_slots

    @cached_property
    def words(self) -> list[Word]:
        return self.campaign.snapshot.filter(Word, creature=self.who.creature.pk)

    @property
    def ready(self) -> list[str]:
        return [word.text for word in self.words if word.memorised and not word.crossed_off]

    @cached_property
    def spells(self) -> list[Spell]:
        spells = self.campaign.snapshot.filter(Spell, creature=self.who.creature.pk)
        return sorted(spells, key=lambda spell: spell.level)

    @cached_property
    def under_way(self) -> list[Casting]:
        return self.campaign.snapshot.filter(
            Casting, creature=self.who.creature.pk, state__in=Casting.UNDER_WAY
        )

    def write(self, act: Act, **fields: object) -> bool:
        """Change the book, making it first if need be."""
        if self.book.pk:
            return act.change(self.book, **fields)
        if all(getattr(self.book, name) == value for name, value in fields.items()):
            return False
        self.book = act.add(Spellbook, creature=self.who.creature, **fields)
        return True

    def say(self, act: Act, *parts: Part) -> None:
        """What is in a monster's book is for the GM alone."""
        act.say(self.who.creature.named, *parts, secret=self.who.creature.is_monster)
