from django.db import models

from campaigns.models import GameRow
from sheets import validators
from sheets.models.creature import THREATS, Creature


class Resisted(GameRow):
    """What a creature's defences spared it, so that the GM can overrule them (F2)."""

    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    threat = models.CharField(max_length=20, choices=THREATS)
    effects = models.JSONField(validators=[validators.effects], editable=False)
    # Those of one action share a batch.
    batch = models.PositiveBigIntegerField(default=0, editable=False)
    clock = models.PositiveBigIntegerField()

    class Meta:
        verbose_name = "resisted attack"
        indexes = [models.Index(fields=["creature", "clock"], name="resisted_by_round")]

    def __str__(self) -> str:
        return f"{self.creature} resisted {self.threat}"

    @property
    def secret(self) -> bool:
        return True
