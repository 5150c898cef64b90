from dataclasses import dataclass
from typing import Any

from django.db import models

from adventures.models.adventure import GmOnlyRow
from adventures.reading.limits import LONGEST_TITLE
from encounters.models import Fight
from sheets.models import Creature
from sheets.validators import between


@dataclass(frozen=True)
class WanderingFoes:
    """So many of one monster, among those that wander by."""

    name: str
    plural: str
    count: int
    # In feet a turn, if it is known.
    speed: int | None
    # Nothing gave it any figures.
    is_a_guess: bool
    # Players aren't to see them when the fight starts.
    hidden: bool

    def __str__(self) -> str:
        return f"{self.count} {self.plural}" if self.count > 1 else self.name


class Wanderer(GmOnlyRow):
    """The last thing that wandered by. It is at hand while the campaign's `wanderer` is set."""

    table = models.CharField("rolled on", max_length=LONGEST_TITLE, blank=True)
    roll = models.IntegerField(null=True, blank=True)
    text = models.TextField(blank=True, help_text="A line for each row, with its dice rolled.")
    problem = models.TextField(blank=True, help_text="Why the table gave nothing.")
    named = models.TextField("foes, as the GM typed them", blank=True)
    foes = models.JSONField(default=list, editable=False)

    outdoors = models.BooleanField(default=False)
    distance = models.IntegerField(validators=between(0, 9999), help_text="Feet; outdoors, yards.")
    party_surprised = models.BooleanField(default=False)
    foes_surprised = models.BooleanField(default=False)
    reaction = models.IntegerField(validators=between(2, 12), help_text="On 2d6, without CHA.")
    speaker = models.ForeignKey(Creature, models.RESTRICT, null=True, blank=True, related_name="+")
    is_chasing = models.BooleanField(default=False)
    # Still read once the row is archived: those who are fought in it have no lair there.
    fight = models.ForeignKey(Fight, models.RESTRICT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return ", ".join(map(str, self.kinds)) or self.text[:60] or "Something"

    @property
    def kinds(self) -> list[WanderingFoes]:
        stored: list[dict[str, Any]] = self.foes
        return [WanderingFoes(**each) for each in stored]

    @property
    def how_far(self) -> str:
        return f"{self.distance} {'yards' if self.outdoors else 'ft'} off"
