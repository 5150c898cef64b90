from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.log import lines
from campaigns.models import GameRow, Member
from rules import barbarian as rules
from sheets.validators import between

NEW = rules.Barbarian()
FIGURES = ("might", "max_might", "luck", "experience")


def columns(play_state: rules.PlayState) -> dict[str, Any]:
    """A `PlayState` as the fields of a `Barbarian`."""
    pending = rules.dump(play_state)
    gear = pending.pop("barbarian")
    figures = {name: gear.pop(name) for name in FIGURES}
    return figures | {"gear": gear, "pending": pending}


def starting_gear() -> Any:
    return columns(rules.PlayState())["gear"]


def nothing_pending() -> Any:
    return columns(rules.PlayState())["pending"]


class Barbarian(GameRow):
    """Not a `Creature`: a barbarian has no hit points, and takes no part in a tracked fight."""

    name = models.CharField(max_length=60)
    gender = models.CharField(max_length=40, blank=True)
    looks = models.CharField(max_length=200, blank=True)
    player = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")

    might = models.PositiveSmallIntegerField(default=NEW.might, help_text="0 is dead.")
    max_might = models.PositiveSmallIntegerField(
        "maximum Might", default=NEW.max_might, validators=between(1, 9)
    )
    luck = models.PositiveSmallIntegerField(default=NEW.luck)
    experience = models.PositiveIntegerField(default=0)
    gear = models.JSONField(default=starting_gear, editable=False)
    # What a roll has left to settle. It is stored, so that a reload can't roll again.
    pending = models.JSONField(default=nothing_pending, editable=False)

    # Every move changes this, so moves can only be undone last first.
    moves = models.PositiveIntegerField(default=0, editable=False)
    # The log lines that the page shows as what just happened.
    recap = models.JSONField(default=list, editable=False)
    fate = models.TextField(blank=True, help_text="Shown in the hall of the fallen.")
    notes = models.TextField(blank=True)

    writing = ("notes",)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(might__lte=models.F("max_might")),
                name="might_within_its_maximum",
                violation_error_message="Might can't be over its maximum.",
            ),
            models.CheckConstraint(
                condition=models.Q(luck__lte=rules.MAX_LUCK),
                name="luck_within_its_maximum",
                violation_error_message=f"Luck can't be over {rules.MAX_LUCK}.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("barbarian", args=[self.campaign_id, self.pk])

    @property
    def named(self) -> lines.Span:
        return lines.name(self.name, self.ref)

    @property
    def play_state(self) -> rules.PlayState:
        sheet = self.gear | {name: getattr(self, name) for name in FIGURES}
        return rules.load(self.pending | {"barbarian": sheet})
