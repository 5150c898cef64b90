from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import models

from campaigns.models import GameRow
from rules import threats
from rules.coins import show_copper
from rules.defences import Threat
from rules.effects import read_effects
from rules.gear import sorts, things
from rules.gear.money import MOST_VALUE
from rules.gear.secrets import Truth
from rules.gear.things import Gear, Purpose
from rules.treasure.haul import Unshared, gives_xp
from sheets import validators
from sheets.models.creature import Creature, override
from sheets.validators import between

LONGEST_KEY = 40
MOST_SPENT = 10**12
_FIGURES = attrgetter(*(name for name in things.FIELDS if name != "effects"))
# An action reads its rows afresh, and would otherwise build the same gear again.
_as_gear = lru_cache(maxsize=2048, typed=True)(Gear)


@lru_cache(maxsize=256)
def _with_effects(thing: Gear, parts: tuple[tuple[str, Any], ...]) -> Gear:
    return replace(thing, effects=read_effects(dict(parts)))


def _value(label: str) -> "models.IntegerField[int | None, int | None]":
    return models.IntegerField(label, null=True, blank=True, validators=between(0, MOST_VALUE))


class GearFigures(models.Model):
    """The fields of `rules.gear.Gear`, shared by what is carried and what is on sale."""

    class Kind(models.TextChoices):
        GEAR = "gear"
        MELEE = "melee", "Melee weapon"
        MISSILE = "missile", "Missile weapon"
        ARMOUR = "armour"
        SHIELD = "shield"
        CHARM = "charm", "Charm (its bonus adds to AC)"
        COINS = "coins"

    class Length(models.TextChoices):
        SHORT = "short"
        MEDIUM = "medium"
        LONG = "long"

    name = models.CharField(max_length=things.LONGEST_NAME)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GEAR)
    quantity = models.IntegerField(default=1, validators=between(0, things.MOST))
    charges = override("charges", 0, 999)
    bonus = models.SmallIntegerField("magic bonus", default=0, validators=between(-9, 9))
    damage = models.CharField(max_length=40, blank=True, validators=[validators.dice])
    length = models.CharField(max_length=6, choices=Length, blank=True)
    ac = override("AC (ascending)", -10, 40)
    note = models.CharField(max_length=200, blank=True)
    purpose = models.CharField(
        max_length=12, blank=True, choices={p.value: sorts.LABELS[p] for p in Purpose if p}
    )
    shoots = models.CharField(
        max_length=12, blank=True, choices={p.value: sorts.LABELS[p] for p in things.AMMUNITION}
    )
    hands = models.SmallIntegerField(default=1, validators=between(0, 2))
    slow = models.BooleanField(default=False)
    ranges = models.CharField("ranges, in feet", max_length=20, blank=True)
    foe = models.CharField("better against", max_length=40, blank=True)
    foe_bonus = models.SmallIntegerField("bonus then", default=0, validators=between(-9, 9))
    adds_to_saves = models.BooleanField(default=False)
    weight = override("weight of one", 0, 9999)
    slots = override("slots for one", 0, 99)
    value = _value("value of one, in copper")
    listed_as = models.CharField(
        "key in the price list", max_length=LONGEST_KEY, blank=True, validators=[validate_slug]
    )
    spell = models.CharField("key of its spell, or its magic", max_length=60, blank=True)
    is_reversed = models.BooleanField("its spell is reversed", default=False)
    cast_at = override("cast at level", 1, 99)
    effects = models.JSONField(
        "effects of its own", null=True, blank=True, validators=[validators.effects]
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return things.full_name(self.gear)

    @property
    def gear(self) -> Gear:
        thing = _as_gear(*_FIGURES(self))
        return thing if self.effects is None else _with_effects(thing, tuple(self.effects.items()))


class Item(GearFigures, GameRow):
    """Gear, or a heap of one kind of coin."""

    owner = models.ForeignKey(
        Creature,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the party's stash.",
    )
    # For a weapon, that it is in hand. For ammunition, that it is the heap to shoot from.
    worn = models.BooleanField(default=False)
    place = models.CharField("left at", max_length=40, blank=True)

    # What it truly is, until it is identified (G5).
    gm_name = models.CharField("true name", max_length=200, blank=True)
    gm_bonus = override("true bonus", -9, 9)
    gm_value = _value("true value of one, in copper")
    gm_note = models.CharField("GM's note", max_length=200, blank=True)

    # How many of it have yet to give XP (E8). Read them through `unshared`.
    xp_due = models.IntegerField(
        "how many have yet to give XP", default=0, validators=between(0, things.MOST)
    )
    xp_in_doubt = models.IntegerField(
        "how many more may not have",
        null=True,
        blank=True,
        validators=between(0, things.MOST),
        help_text="Empty: it is from before these were counted.",
    )

    # A heap is so many of one thing: undoing either half alone would make or lose some.
    inseparable = (
        ("owner_id", "quantity", "charges", "name", "kind", "bonus", "purpose", "value"),
        ("owner_id", "quantity", "xp_due", "xp_in_doubt"),
        ("kind", "worn"),
        ("quantity", "spell", "is_reversed", "cast_at", "effects"),
        ("name", "bonus", "value", "gm_name", "gm_bonus", "gm_value"),
    )

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(quantity__gte=0), name="no_negative_gear")
        ]

    def clean(self) -> None:
        if self.place and (self.worn or self.owner_id is None):
            raise ValidationError({"place": "What is worn, or in the stash, isn't left anywhere."})

    @property
    def secret(self) -> bool:
        # What a monster carries is for the GM to reveal.
        return self.owner is not None and self.owner.is_monster

    @property
    def is_unidentified(self) -> bool:
        return self.truth != Truth()

    @property
    def truth(self) -> Truth:
        return Truth(self.gm_name, self.gm_bonus, self.gm_value)

    @property
    def unshared(self) -> Unshared:
        """Nobody knows whether a stash from before these were counted has given its XP."""
        in_doubt = self.xp_in_doubt
        if in_doubt is None:
            in_doubt = self.quantity if self.owner_id is None and gives_xp(self.gear) else 0
        return Unshared(self.xp_due, in_doubt).among(self.quantity)

    @property
    def threat(self) -> str:
        """As a weapon. Magic that nobody has identified is magic all the same (F2)."""
        truth = self.truth
        if self.bonus or self.foe or truth.bonus:
            return Threat.MAGIC_WEAPONS
        return threats.of_a_weapon(f"{self.name} {truth.name}")

    def amount(self, quantity: int) -> str:
        return things.amount(self.gear, quantity)


class SpentHaul(GameRow):
    """Coins that were spent before they gave XP. They give it only if the GM says so (E8)."""

    copper = models.BigIntegerField("worth, in copper", validators=between(1, MOST_SPENT))

    class Meta:
        verbose_name = "spending from the haul"
        verbose_name_plural = "spending from the haul"

    def __str__(self) -> str:
        return show_copper(self.copper)


class OwnWare(GearFigures, GameRow):
    """A line of a campaign's price list. It takes the place of the shipped one of its key."""

    price = _value("price, in copper")
    hidden = models.BooleanField("not for sale", default=False)

    class Meta:
        verbose_name = "price"

    def clean(self) -> None:
        if not self.listed_as:
            raise ValidationError({"listed_as": "Give it a key, such as “sword” or “own-flute”."})
        if self.kind == self.Kind.COINS:
            raise ValidationError({"kind": "Coins can't be on the price list."})
        if not self.quantity:
            raise ValidationError({"quantity": "A price is for one at least."})
