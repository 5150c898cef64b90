from django.db import models

from adventures.models.adventure import Adventure, GmOnlyRow
from adventures.reading.limits import LONGEST_TITLE
from campaigns.models import GameRow


class PictureFile(models.Model):
    """An upload, shrunk and encoded afresh. It never changes, so campaigns can share one."""

    digest = models.CharField(max_length=64, unique=True)
    size = models.PositiveIntegerField(help_text="In bytes.")
    thumbnail = models.BinaryField()
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture file {self.pk}"


class Picture(GmOnlyRow):
    """A map or a handout."""

    adventure = models.ForeignKey(Adventure, models.RESTRICT, editable=False, related_name="+")
    name = models.CharField(max_length=LONGEST_TITLE)
    file = models.ForeignKey(PictureFile, models.PROTECT, editable=False, related_name="+")
    is_map = models.BooleanField("kept beside the room", default=False)

    writing = ("name",)

    def __str__(self) -> str:
        return self.name


class Showing(GameRow):
    """A read-aloud or a picture that the GM put before the players."""

    text = models.TextField(blank=True)
    picture = models.ForeignKey(
        Picture, models.RESTRICT, null=True, editable=False, related_name="+"
    )
    gm_label = models.CharField("GM's label", max_length=LONGEST_TITLE, blank=True)
    is_up = models.BooleanField("on show now", default=True)
    clock = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(is_up=True, archived=False),
                name="one_thing_on_show",
                violation_error_message="Something else is on show in this campaign.",
            )
        ]

    def __str__(self) -> str:
        return self.gm_label

    @property
    def secret(self) -> bool:
        return not self.is_up
