import factory

from adventures.models import Adventure, RandomTable, Room, RoomFight
from adventures.models.room_fight import RoomFoe
from tests.factories import PlayStateFactory


class AdventureFactory(PlayStateFactory):
    class Meta:
        model = Adventure

    title = "The Wet Cellar"
    in_play = True


class RoomFactory(PlayStateFactory):
    class Meta:
        model = Room

    campaign = factory.SelfAttribute("adventure.campaign")
    position = factory.Sequence(int)
    key = "1"
    title = "Guard Room"


class RandomTableFactory(PlayStateFactory):
    class Meta:
        model = RandomTable

    campaign = factory.SelfAttribute("adventure.campaign")
    title = "Wandering Monsters"
    dice = "1d6"
    rows = [[1, 3, "2d4 goblins"], [4, 6, "A cold draught"]]


class RoomFightFactory(PlayStateFactory):
    class Meta:
        model = RoomFight

    campaign = factory.SelfAttribute("room.campaign")


class RoomFoeFactory(PlayStateFactory):
    class Meta:
        model = RoomFoe

    campaign = factory.SelfAttribute("room_fight.campaign")
    name = factory.SelfAttribute("creature.name")
    band = 1
