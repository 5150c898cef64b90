from django.db import models

from campaigns.models import GameRow
from rules import magic_dice, spell_slots, words
from sheets import validators
from sheets.models import Item
from sheets.models.creature import override
from spellbooks.models.books import UNARCHIVED, OfACaster


class Casting(OfACaster):
    """One spell, from being declared to going off or being lost."""

    class State(models.TextChoices):
        DECLARED = "declared"
        BEGUN = "begun"
        CAST = "cast"
        LOST = "lost"

    UNDER_WAY = (State.DECLARED, State.BEGUN)

    name = models.CharField(max_length=100)
    # A key of `spellbooks.ways.WAYS`. That way reads what it costs from the fields below.
    way = models.CharField(max_length=12, default="words", editable=False)
    words = models.JSONField(default=list, editable=False)
    keep = models.CharField(max_length=30, blank=True, editable=False)
    slot = override("slot level", 1, spell_slots.HIGHEST_SPELL)
    memorised_as = models.CharField(max_length=100, blank=True, editable=False)
    dice = override("magic dice", 1, magic_dice.MOST_DICE)
    # What those showed, once they have been rolled.
    faces = models.JSONField(default=list, editable=False)
    # The scroll or the wand that it comes from (M5).
    item = models.ForeignKey(
        Item, models.RESTRICT, null=True, blank=True, editable=False, related_name="+"
    )

    # Its key in the spell list, if it is there.
    spell = models.CharField(max_length=60, blank=True, editable=False)
    level = override("cast at level", 1, 99)
    # Empty if only a ruling can say.
    effects = models.JSONField(null=True, blank=True, validators=[validators.effects])
    # They are a guess from its name, which a ruling replaces and the GM confirms.
    offered = models.BooleanField(default=False, editable=False)
    # Those whom it has yet to land on.
    targets = models.JSONField(default=list, editable=False)
    aimed_by_gm = models.BooleanField(default=False, editable=False)
    steady = models.BooleanField("can't be interrupted or countered", default=False)
    slow = models.BooleanField("takes a round longer", default=False)

    state = models.CharField(max_length=10, choices=State, default=State.DECLARED)
    # The round of the clock in which it is to be begun. A slow one goes off in the next.
    due_at = models.PositiveBigIntegerField(default=0, editable=False)

    timers = ("due_at",)

    def __str__(self) -> str:
        return self.name

    @property
    def combination(self) -> str:
        return words.combination(self.words or [f"“{self.name}”"])


class Ruling(GameRow):
    """What the GM said that a combination of Words, or a named spell, does."""

    combination = models.CharField(max_length=400)
    # What Words were called when they were ruled on, and are called again unless they are renamed.
    name = models.CharField(max_length=100, blank=True)
    text = models.TextField("ruling", blank=True)
    effects = models.JSONField(null=True, blank=True, validators=[validators.effects])

    writing = ("text", "archived")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "combination"], condition=UNARCHIVED, name="one_ruling_each"
            )
        ]

    def __str__(self) -> str:
        return self.combination
