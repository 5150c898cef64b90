from django.db import models

from campaigns.models import GameRow
from rules import armour, lycanthropy
from sheets import validators
from sheets.models.creature import Creature
from sheets.validators import between


class Shape(models.Model):
    """A beast's figures. A curse keeps its own copy."""

    name = models.CharField(max_length=40)
    hit_dice = models.SmallIntegerField("Hit Dice", validators=between(1, 30))
    column = models.CharField(
        "column of the chart",
        max_length=12,
        choices={key: beast.name for key, beast in lycanthropy.BEASTS.items()},
    )
    ac = models.SmallIntegerField(
        "AC (ascending)", validators=between(armour.LOWEST, armour.HIGHEST)
    )
    attack_bonus = models.SmallIntegerField(validators=between(-20, 40))
    attacks = models.CharField(max_length=1000, validators=[validators.attacks])
    move = models.SmallIntegerField("feet a round", validators=between(0, 999))

    class Meta:
        abstract = True


class Beast(Shape, GameRow):
    """One of the GM's own."""

    def __str__(self) -> str:
        return self.name

    @property
    def secret(self) -> bool:
        return True


class Curse(Shape, GameRow):
    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    infected_at = models.SmallIntegerField("level when infected", validators=between(1, 99))
    barred = models.BooleanField("barred until a night's rest", default=False)
    # The change under way, as `rules.lycanthropy.Change`, and the stage that has been played.
    change_plan = models.JSONField(null=True, editable=False)
    stage = models.CharField(max_length=8, blank=True, editable=False)

    timers = ("change_plan",)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["creature"],
                condition=models.Q(archived=False),
                name="one_curse_each",
                violation_error_message="This creature is already cursed.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.creature}, {self.name.lower()}"

    @property
    def secret(self) -> bool:
        return self.creature.is_monster

    @property
    def change(self) -> lycanthropy.Change | None:
        return lycanthropy.Change(**self.change_plan) if self.change_plan else None

    @property
    def shifted(self) -> bool:
        return self.stage in ("control", "rage")
