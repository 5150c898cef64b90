from django.db import models

from campaigns.models import GameRow
from encounters.models.fight import Fight
from rules.special_attacks import LONGEST_NAME
from sheets import validators
from sheets.models import Creature


class DueSave(GameRow):
    """A special attack reached these of one group (F1). Their save is due until it has a `Deed`."""

    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")
    round = models.PositiveIntegerField()
    source = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    effects = models.JSONField(validators=[validators.effects_with_a_save], editable=False)
    victims = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = "save against a special attack"
        verbose_name_plural = "saves against special attacks"
        indexes = [models.Index(fields=["fight", "round"], name="saves_by_round")]

    def __str__(self) -> str:
        return f"A save against {self.name}"

    @property
    def secret(self) -> bool:
        return True
