"""A hireling's terms. What is owed is worked out from them and the clock."""

from django.db import models

from campaigns.models import GameRow
from rules import hirelings
from sheets.models.creature import Creature
from sheets.validators import between


class Employment(GameRow):
    """A hireling who has none is paid nothing, and takes a full share of coin."""

    class CoinShare(models.TextChoices):
        NONE = "0", "None"
        HALF = "1/2", "Half a share"
        FULL = "1", "A full share"

    creature = models.ForeignKey(
        Creature, models.RESTRICT, related_name="+", verbose_name="hireling"
    )
    employer = models.ForeignKey(
        Creature,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Without a living one, the party's stash pays.",
    )
    coin_share = models.CharField(
        "share of coin", max_length=3, choices=CoinShare, default=CoinShare.NONE
    )
    wage = models.IntegerField(
        "wage a day, in cp", default=0, validators=between(0, hirelings.HIGHEST_WAGE)
    )
    # On the campaign's clock, and empty without a wage. In another campaign it may be before 0.
    counted_from = models.BigIntegerField(null=True, editable=False)
    # In copper, for the days before that.
    arrears = models.IntegerField(
        default=0, editable=False, validators=between(0, hirelings.MOST_OWED)
    )

    inseparable = (("wage", "counted_from", "arrears"),)
    timers = ("counted_from",)

    class Meta:
        verbose_name = "hireling's terms"
        verbose_name_plural = "hirelings' terms"
        constraints = [
            models.UniqueConstraint(
                fields=["creature"],
                condition=models.Q(archived=False),
                name="one_employment_each",
                violation_error_message="This hireling already has terms.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.creature}'s terms"

    @property
    def secret(self) -> bool:
        return self.creature.secret

    def days_worked(self, clock: int) -> int:
        return 0 if self.counted_from is None else hirelings.days_worked(self.counted_from, clock)
