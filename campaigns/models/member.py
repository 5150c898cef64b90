from django.db import models

from campaigns.models.base import GameRow
from campaigns.models.people import User


class Member(GameRow):
    """A seat at the table. Characters belong to the seat, so they follow it to a new browser."""

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"

    user = models.ForeignKey(User, models.PROTECT, related_name="seats")
    name = models.CharField(max_length=40)
    role = models.CharField(max_length=6, choices=Role, default=Role.PLAYER)

    # Whether the device that is asking rolls real dice. It is never stored.
    own_dice = False

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "user"],
                condition=models.Q(archived=False),
                name="one_seat_each",
                violation_error_message="This person already has a seat in this campaign.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def may_undo_rolls(self) -> bool:
        return self.is_gm or self.campaign.forgiving

    @property
    def revision(self) -> int:
        return self.campaign.gm_revision if self.is_gm else self.campaign.player_revision


class Reclaim(GameRow):
    """Someone asking for a guest's seat back. It is archived once the GM has answered."""

    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    code = models.CharField(max_length=4, help_text="Shown to both, to tell two askers apart.")

    class Meta:
        verbose_name = "request to come back"
        verbose_name_plural = "requests to come back"

    def __str__(self) -> str:
        return f"{self.member} ({self.code})"

    @property
    def secret(self) -> bool:
        return True
