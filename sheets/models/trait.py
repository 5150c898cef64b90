from django.db import models

from campaigns.models import GameRow
from sheets.models.creature import Creature


class OwnTrait(GameRow):
    """A trait of the player's own (K4)."""

    class Kind(models.TextChoices):
        TRAIT = "trait"
        SKILL = "skill"
        CONVICTION = "conviction"
        TRADE = "trade", "Former trade"

    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.TRAIT)
    name = models.CharField(max_length=60)
    line = models.CharField("in a line", max_length=200, blank=True)

    class Meta:
        verbose_name = "trait"

    def __str__(self) -> str:
        return self.name

    @property
    def secret(self) -> bool:
        return self.creature.is_monster
