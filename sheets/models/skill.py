from django.db import models

from campaigns.models import GameRow
from sheets import validators
from sheets.models.creature import Creature, override


class Knack(GameRow):
    """A skill: a counter, a named roll or both, for classes and powers that the rules don't know.

    It keeps this name because exports and the log store its label, `sheets.knack`.
    """

    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=40)
    roll = models.CharField(
        max_length=60,
        blank=True,
        validators=[validators.chance],
        help_text="Such as 2-in-6, 35% or 2d6+1.",
    )
    count = override("count", 0, 9999)
    most = override("most", 1, 9999)
    refills = models.BooleanField("refills after a night's rest", default=False)

    inseparable = (("count", "most"),)

    class Meta:
        verbose_name = "counter or roll"
        verbose_name_plural = "counters and rolls"

    def __str__(self) -> str:
        return self.name

    @property
    def secret(self) -> bool:
        return self.creature.is_monster
