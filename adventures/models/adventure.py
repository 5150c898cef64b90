from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from adventures.reading.limits import LONGEST_KEY, LONGEST_ROOM, LONGEST_TITLE
from campaigns.models import GameRow
from rules import random_tables
from rules.refusal import Refusal

WANDERING_COLUMNS = {"dungeon": "wandering_table_id", "wilderness": "outdoor_table_id"}


class GmOnlyRow(GameRow):
    class Meta:
        abstract = True

    @property
    def secret(self) -> bool:
        return True


class Adventure(GmOnlyRow):
    title = models.CharField(max_length=LONGEST_TITLE)
    in_play = models.BooleanField(default=False, help_text="The Adventure tab opens it.")
    party_at = models.ForeignKey(
        "Room", models.RESTRICT, null=True, editable=False, related_name="+"
    )
    # Where wanderers come from in the dungeon, and outdoors.
    wandering_table = models.ForeignKey(
        "RandomTable", models.RESTRICT, null=True, editable=False, related_name="+"
    )
    outdoor_table = models.ForeignKey(
        "RandomTable", models.RESTRICT, null=True, editable=False, related_name="+"
    )

    def __str__(self) -> str:
        return self.title

    @property
    def wandering_tables(self) -> dict[str, int | None]:
        """Their ids, by the kind of place."""
        return {place: getattr(self, column) for place, column in WANDERING_COLUMNS.items()}


class Room(GmOnlyRow):
    """A room, or a part of the module that is none, such as its introduction.

    Its read-aloud, foes and treasure are all in its text, and are read from it when shown.
    """

    adventure = models.ForeignKey(Adventure, models.RESTRICT, related_name="+")
    position = models.PositiveIntegerField(default=0, help_text="Rooms are listed by this.")
    key = models.CharField(max_length=LONGEST_KEY, blank=True, help_text="Such as 12a.")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    text = models.TextField(blank=True, max_length=LONGEST_ROOM)
    is_room = models.BooleanField(default=True, help_text="No for an introduction or an appendix.")
    visited = models.BooleanField("the party has been here", default=False)

    writing = ("key", "title", "text")

    class Meta:
        indexes = [
            models.Index(fields=["adventure", "position", "id", "archived"], name="rooms_in_order"),
            models.Index(fields=["adventure", "key"], name="rooms_by_key"),
        ]

    def __str__(self) -> str:
        return ". ".join(filter(None, (self.key, self.title))) or "Untitled"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.campaign_id, self.pk])


class RandomTable(GmOnlyRow):
    adventure = models.ForeignKey(Adventure, models.RESTRICT, related_name="+")
    title = models.CharField(max_length=LONGEST_TITLE)
    dice = models.CharField(max_length=20, help_text="Such as 1d8, 2d6 or d66.")
    rows = models.JSONField(help_text='Such as [[1, 3, "Rats"], [4, 6, "Bats"]].')

    writing = ("title", "dice", "rows")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("random-table", args=[self.campaign_id, self.pk])

    def clean(self) -> None:
        try:
            random_tables.check(random_tables.from_stored(self.title, self.dice, self.rows))
        except Refusal as refusal:
            raise ValidationError({"rows": str(refusal)}) from None

    @property
    def table(self) -> random_tables.Table:
        return random_tables.from_stored(self.title, self.dice, self.rows)
