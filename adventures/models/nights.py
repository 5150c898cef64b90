from django.db import models

from adventures.models.adventure import GmOnlyRow
from campaigns.models import Entry, GameRow

LONGEST_TEXT = 50_000
UNARCHIVED = models.Q(archived=False)


class CampaignNotes(GmOnlyRow):
    text = models.TextField(blank=True, max_length=LONGEST_TEXT)

    writing = ("text", "archived")

    class Meta:
        verbose_name = verbose_name_plural = "campaign notes"
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"],
                condition=UNARCHIVED,
                name="one_set_of_notes",
                violation_error_message="This campaign already has notes.",
            )
        ]

    def __str__(self) -> str:
        return "The GM's notes"


class Night(GameRow):
    """A game night that has ended. It began where the one before it ended."""

    number = models.PositiveIntegerField(editable=False)
    last_entry = models.ForeignKey(Entry, models.RESTRICT, editable=False, related_name="+")
    recap = models.TextField(blank=True, max_length=LONGEST_TEXT)
    published = models.BooleanField(default=False, help_text="Players can read the recap.")

    writing = ("recap", "published", "archived")

    class Meta:
        verbose_name = "game night"
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "number"],
                condition=UNARCHIVED,
                name="one_night_a_number",
                violation_error_message="Another night has taken this one's number.",
            )
        ]

    def __str__(self) -> str:
        return f"Night {self.number}"

    @property
    def secret(self) -> bool:
        return not self.published
