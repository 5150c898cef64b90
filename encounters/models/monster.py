from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campaigns.models import User
from encounters.bestiary.statblocks.spells import MAX_NAME, MAX_SPELLS
from rules import health
from rules.effects.formulas import HIGHEST_LEVEL
from sheets.models import Statistics
from sheets.models.creature import override


def spell_names(names: object) -> None:
    if not (
        isinstance(names, list)
        and len(names) <= MAX_SPELLS
        and all(isinstance(name, str) and 0 < len(name) <= MAX_NAME for name in names)
    ):
        raise ValidationError(f'List up to {MAX_SPELLS} names, as in ["Sleep", "Web"].')


class Monster(Statistics):
    """An entry in a GM's own bestiary. Fights take copies, so editing it changes none."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="monsters")
    hp = override("HP", 1, health.MOST)
    spells = models.JSONField(
        default=list, blank=True, validators=[spell_names], help_text="A name for each casting."
    )
    caster_level = override("caster level", 1, HIGHEST_LEVEL)
    source = models.TextField(blank=True, help_text="The text that it was read from.")
    # Of the monster as it was first read, so that its file is known again after any edit.
    fingerprint = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    # For taking an import back: when it was brought, and the fields that it overwrote.
    imported_at = models.DateTimeField(null=True, editable=False)
    displaced = models.JSONField(null=True, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def leave_its_import(self) -> None:
        """Once edited it is the GM's own work, which taking an import back must not delete."""
        self.imported_at = self.displaced = None


class Draft(models.Model):
    """A pasted or uploaded monster that waits for its GM to look it over."""

    class State(models.TextChoices):
        UNREAD = "unread"
        ASKING = "asking"
        UNREADABLE = "unreadable"
        READY = "ready"
        KNOWN = "known"

    owner = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    state = models.CharField(max_length=10, choices=State, default=State.UNREAD)
    file = models.CharField(max_length=255, blank=True)
    imported_at = models.DateTimeField(default=timezone.now, editable=False)
    entry = models.JSONField(help_text="A `statblocks.Entry`.")
    name = models.CharField(max_length=60, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)

    figures = models.JSONField(default=dict, help_text="The fields of the monster it will be.")
    derived = models.JSONField(default=list, help_text="Those that the text didn't give.")

    problem = models.TextField(blank=True, help_text="The question, or why it can't be read.")
    answers = models.JSONField(default=list)
    topic = models.TextField(blank=True, help_text="Shared by questions that one answer settles.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or "A block with no name"
