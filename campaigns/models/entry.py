from django.db import models
from django.utils import timezone

from campaigns.log.lines import plain
from campaigns.models.campaign import Campaign
from campaigns.models.member import Member


class Entry(models.Model):
    """One action in the log. Entries are only ever added."""

    class Kind(models.TextChoices):
        ACTION = "action"
        ROLL = "roll", "Action with dice"
        FINAL = "final", "Action that can't be undone"
        UNDO = "undo"
        REDO = "redo"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    by = models.CharField(max_length=160)
    key = models.CharField("retry key", max_length=100)
    kind = models.CharField(max_length=6, choices=Kind)
    targets = models.JSONField(null=True, help_text="The entries that it undid or redid.")

    at = models.DateTimeField(default=timezone.now)
    clock = models.PositiveBigIntegerField(help_text="The game's date, in rounds.")
    round = models.PositiveIntegerField(null=True)
    phase = models.CharField(max_length=40, blank=True)

    lines = models.JSONField()
    player_lines = models.JSONField(null=True, help_text="Empty for a secret.")
    quiet = models.BooleanField(help_text="Shown only in the full log.")
    dice = models.JSONField()
    changes = models.JSONField()
    used = models.JSONField(help_text="Rows that it depends on.")

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_entry_a_key")]
        indexes = [models.Index(fields=["campaign", "-id"], name="newest_entries")]

    def __str__(self) -> str:
        return plain(self.lines[0])

    def added(self, model: type[models.Model]) -> int:
        """The id of the first row of `model` that this action made."""
        refs = (ref.split(":") for ref, change in self.changes.items() if change.get("added"))
        return min(int(pk) for label, pk in refs if label == model._meta.label_lower)

    def oldest_used(self, model: type[models.Model]) -> int:
        """The id of the oldest row of `model` that this action named or pointed at."""
        refs = (ref.split(":") for ref in self.used)
        return min(int(pk) for label, pk in refs if label == model._meta.label_lower)
