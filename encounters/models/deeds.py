from django.db import models

from campaigns.models import GameRow
from encounters.models.fight import Fight
from rules.combat.now_line import LineId
from sheets.models import Creature
from spellbooks.models import Casting


class Deed(GameRow):
    """A line of the "Now" list that was carried out or skipped. What is due follows from these."""

    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")
    round = models.PositiveIntegerField()
    phase = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=12, editable=False)
    who = models.JSONField(default=list, editable=False)
    pairs = models.JSONField(default=list, editable=False)
    skipped = models.BooleanField(default=False)
    # So that its line stays where it was, saying what it said. `about` is the rest of its `LineId`.
    about = models.JSONField(default=dict, editable=False)
    title = models.CharField(max_length=200)
    said = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [models.Index(fields=["fight", "round"], name="deeds_by_round")]

    def __str__(self) -> str:
        return self.title

    @property
    def line_id(self) -> LineId:
        return LineId(self.kind, **self.about)

    @property
    def secret(self) -> bool:
        return True


class Duel(GameRow):
    class State(models.TextChoices):
        WAITING = "waiting", "Not yet rolled"
        LOCKED = "locked"
        OVER = "over"

    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")
    casting = models.ForeignKey(Casting, models.RESTRICT, related_name="+")
    counter = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    rolled_in = models.PositiveIntegerField("round last rolled", null=True, blank=True)
    blast = models.ForeignKey(
        Creature,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whose Effect was a blast that the GM has yet to place.",
    )

    def __str__(self) -> str:
        return f"{self.counter} against {self.casting}"
