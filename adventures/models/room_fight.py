from django.db import models

from adventures.models.adventure import GmOnlyRow, Room
from encounters.models import Fight


class RoomFight(GmOnlyRow):
    """A fight with a room's foes. Who was slain and who fled is read from the fight."""

    room = models.ForeignKey(Room, models.RESTRICT, related_name="+")
    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.fight} in {self.room}"
