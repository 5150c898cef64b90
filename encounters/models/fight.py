from dataclasses import fields
from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.models import GameRow
from rules.combat.now_line import LineId
from rules.sequences import MOST_PHASES
from sheets.models import Creature
from sheets.validators import between


def store_line_id(line: LineId) -> dict[str, Any]:
    values = {field.name: getattr(line, field.name) for field in fields(line)}
    return {name: value for name, value in values.items() if value is not None}


class Fight(GameRow):
    class State(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        PAUSED = "paused", "Left for later"
        OVER = "over"

    UNDER_WAY = (State.RUNNING, State.PAUSED)
    UNFINISHED = (State.PREPARED, *UNDER_WAY)

    name = models.CharField(max_length=80, help_text="Players never see it.")
    # These move together with the campaign's clock, so only the tracker sets them.
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED, editable=False)
    sequence = models.CharField(max_length=12, blank=True, editable=False)
    round = models.PositiveIntegerField(default=1, editable=False)
    phase = models.SmallIntegerField(
        default=0, validators=between(0, MOST_PHASES - 1), editable=False
    )
    turn = models.ForeignKey("Group", models.RESTRICT, null=True, editable=False, related_name="+")
    # The GM's own order for one phase's Now list: the round and phase, and each line's `LineId`.
    order = models.JSONField(null=True, editable=False)
    shared = models.BooleanField("its XP is shared out", default=False)
    xp_shared = models.PositiveIntegerField(
        "XP shared so far", null=True, blank=True, help_text="Empty: all of it, or none."
    )
    # So that a page can add up many fights without loading them. What is shared is counted afresh.
    xp_at_the_end = models.PositiveBigIntegerField(null=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(state="running", archived=False),
                name="one_running_fight",
                violation_error_message="Another fight is running in this campaign.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tracker", args=[self.campaign_id, self.pk])

    @property
    def chosen_order(self) -> list[LineId]:
        """Empty unless the GM has moved a line of this phase."""
        if not self.order or self.order["at"] != [self.round, self.phase]:
            return []
        return [LineId(**line) for line in self.order["lines"]]

    @property
    def running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def secret(self) -> bool:
        return not self.running


class Side(GameRow):
    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=60)
    is_party = models.BooleanField("the party's side", default=False)
    surprised = models.BooleanField(default=False, help_text="It loses the first round.")
    # The d6, then any tie-breaks.
    initiative = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def secret(self) -> bool:
        return self.fight.secret


class Group(GameRow):
    """Those who act as one: thirty goblins, or a single character."""

    side = models.ForeignKey(Side, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=70)
    # Where groups roll for themselves: the roll, then DEX.
    initiative = models.JSONField(default=list, editable=False)
    # Where turns are taken: the round in which it last finished its turn.
    acted = models.PositiveIntegerField(null=True, editable=False)
    # Its declaration, as `rules.combat.declarations.Intent`.
    intent = models.JSONField(null=True, editable=False)
    morale_tested = models.PositiveSmallIntegerField(
        default=0, help_text="1: first death. 2: half strength."
    )
    morale_passes = models.PositiveSmallIntegerField(default=0)
    earlier_losses = models.PositiveIntegerField(
        default=0, help_text="For reinforcements: how many of the side were out when they came."
    )

    def __str__(self) -> str:
        return self.name

    @property
    def secret(self) -> bool:
        return self.side.secret


class Combatant(GameRow):
    group = models.ForeignKey(Group, models.RESTRICT, related_name="+")
    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    # A declaration of its own, in place of its group's.
    intent = models.JSONField(null=True, editable=False)
    unloaded = models.BooleanField("crossbow is empty", default=False)
    turns_lost = models.PositiveSmallIntegerField(default=0)
    fate = models.CharField(
        max_length=40,
        blank=True,
        help_text="Such as slain or asleep: how it was when removed, or when the fight ended.",
    )

    def __str__(self) -> str:
        return str(self.creature)

    @property
    def secret(self) -> bool:
        return self.creature.secret or self.group.secret
