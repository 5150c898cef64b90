"""A creature as a caster. What differs from one way of casting to another is in `ways/`."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.log.lines import Part
from campaigns.models import Campaign
from rules.classes import KindOfMagic
from sheets.stats import Stats
from spellbooks.models import Casting, Spellbook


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
    def has_a_book(self) -> bool:
        return self.book.given or self.who.class_.casting is KindOfMagic.ARCANE

    @property
    def is_divine(self) -> bool:
        return self.who.class_.casting is KindOfMagic.DIVINE

    @property
    def uses_magic(self) -> bool:
        """Now, or at a later level of its class."""
        return self.has_a_book or self.is_divine or bool(self.book.slots)

    @property
    def own_way(self) -> str:
        """The key of a way that has been chosen for them alone. Choosing one makes no caster."""
        return self.book.way if self.has_a_book or self.is_divine else ""

    @property
    def books_way(self) -> str:
        """That, or else the campaign's for all who have a book (H12)."""
        return self.own_way or (self.who.house.arcane_casting if self.has_a_book else "")

    @property
    def level(self) -> int:
        return self.book.level or self.who.level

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
