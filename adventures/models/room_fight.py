from django.db import models

from adventures.models.adventure import GmOnlyRow, Room
from encounters.models import Fight
from sheets.models import Creature


class RoomFight(GmOnlyRow):
    """A fight with a room's foes. Who was slain and who fled is read from the fight."""

    room = models.ForeignKey(Room, models.RESTRICT, related_name="+")
    fight = models.ForeignKey(Fight, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.fight} in {self.room}"


class RoomFoe(GmOnlyRow):
    """A creature that came from a room's text. One fight can hold those of several rooms.

    If it is fought again, a copy takes its place in the new fight and this row is archived.
    """

    room_fight = models.ForeignKey(RoomFight, models.RESTRICT, related_name="+")
    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    band = models.PositiveIntegerField(help_text="The same for all who came from one stat line.")
    name = models.CharField(max_length=60, help_text="As the room's text had it.")

    def __str__(self) -> str:
        return self.name
