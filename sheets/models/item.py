from django.db import models

from campaigns.models import GameRow
from rules import gear
from sheets import validators
from sheets.models.creature import Creature, override
from sheets.validators import between


class Item(GameRow):
    """Gear, or a heap of one kind of coin."""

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

    WEAPONS = (Kind.MELEE, Kind.MISSILE)
    WORN = (Kind.ARMOUR, Kind.SHIELD, Kind.CHARM)

    owner = models.ForeignKey(
        Creature,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the party's stash.",
    )
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GEAR)
    quantity = models.IntegerField(default=1, validators=between(0, gear.MOST))
    charges = override("charges", 0, 999)
    bonus = models.SmallIntegerField("magic bonus", default=0, validators=between(-9, 9))
    worn = models.BooleanField(default=False)
    damage = models.CharField(max_length=40, blank=True, validators=[validators.dice])
    length = models.CharField(max_length=6, choices=Length, blank=True)
    ac = override("AC (ascending)", -10, 40)
    note = models.CharField(max_length=200, blank=True)

    # A heap is so many of one thing: undoing either half alone would make or lose some.
    inseparable = (("owner_id", "quantity", "charges", "name", "kind", "bonus"), ("kind", "worn"))

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(quantity__gte=0), name="no_negative_gear")
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.bonus:+}" if self.bonus else self.name

    @property
    def secret(self) -> bool:
        # What a monster carries is for the GM to reveal.
        return self.owner is not None and self.owner.is_monster

    def amount(self, quantity: int) -> str:
        """Such as "30 gp", "3 × Torch" or "Sword +1"."""
        if self.kind == self.Kind.COINS:
            return f"{quantity:,} {self.name}"
        return str(self) if quantity == 1 else f"{quantity:,} × {self}"
