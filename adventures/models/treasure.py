from django.core.exceptions import ValidationError
from django.db import models

from adventures.models.adventure import GmOnlyRow, Room
from encounters.models import Fight

LONGEST_ACCOUNT = 1000


class TakenHoard(GmOnlyRow):
    """What the party took from a room at one go. It outlasts any edit of the room's text."""

    room = models.ForeignKey(Room, models.RESTRICT, related_name="+")
    place = models.PositiveIntegerField(default=0, help_text="Which of the room's hoards, from 0.")
    lines = models.JSONField(
        help_text='Each thing as the room had it, and what was left: [["340 sp", "40 sp"]].',
        blank=True,
        default=list,
    )
    got = models.CharField(
        "what the party got",
        max_length=LONGEST_ACCOUNT,
        blank=True,
        help_text="Empty if it was crossed off.",
    )

    inseparable = (("archived", "lines"),)

    def __str__(self) -> str:
        return self.got[:80] or "Crossed off"

    def clean(self) -> None:
        def is_a_line(line: object) -> bool:
            return isinstance(line, list) and [type(part) for part in line] == [str, str]

        if not isinstance(self.lines, list) or not all(map(is_a_line, self.lines)):
            raise ValidationError({"lines": "Each line is a thing, and what was left of it."})


class TakenLoot(GmOnlyRow):
    """That the treasure type of a fight's foes has been rolled."""

    class Part(models.TextChoices):
        CARRIED = "carried", "What they carried"
        LAIR = "lair", "Their lair"

    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")
    part = models.CharField(max_length=10, choices=Part)
    got = models.CharField("what the party got", max_length=LONGEST_ACCOUNT)

    class Meta:
        verbose_name_plural = "taken loot"

    def __str__(self) -> str:
        return self.got[:80]
