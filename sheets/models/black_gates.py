"""A character's visit to the Black Gates (C10)."""

from django.db import models

from campaigns.models import GameRow
from sheets.models.creature import Creature


class Gates(GameRow):
    """One visit to the Black Gates."""

    class Outcome(models.TextChoices):
        OPEN = "open", "Still there"
        LIVED = "lived"
        BARGAINED = "bargained", "Took the bargain"
        REFUSED = "refused", "Refused the bargain"
        DIED = "died"

    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    vision = models.TextField("what they saw", blank=True)
    last_breath = models.JSONField(default=list, editable=False)
    bargain = models.TextField(blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)

    class Meta:
        verbose_name = "visit to the Black Gates"
        verbose_name_plural = "visits to the Black Gates"

    def __str__(self) -> str:
        return f"{self.creature} at the Black Gates"
