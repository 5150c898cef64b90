"""A torch or a lantern that has been lit."""

from django.db import models

from campaigns.models import GameRow
from rules.exploring import BURNS
from sheets.models.creature import Creature
from sheets.validators import between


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
