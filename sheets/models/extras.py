from django.db import models

from campaigns.models import GameRow
from rules.exploring import BURNS
from sheets import validators
from sheets.models.creature import Creature, override
from sheets.validators import between


class Knack(GameRow):
    """A counter, a named roll or both, for classes and powers that the rules don't know."""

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


class Light(GameRow):
    kind = models.CharField(max_length=8, choices={kind: kind.title() for kind in BURNS})
    bearer = models.ForeignKey(Creature, models.RESTRICT, null=True, blank=True, related_name="+")
    ends_at = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="On the campaign's clock. Empty while it is put out."
    )
    saved = models.IntegerField(
        "rounds left when put out", default=0, validators=between(0, 99_999)
    )

    timers = ("ends_at",)

    def __str__(self) -> str:
        return f"{self.bearer}'s {self.kind}" if self.bearer else f"The {self.kind}"

    def rounds_left(self, clock: int) -> int:
        return self.saved if self.ends_at is None else self.ends_at - clock
