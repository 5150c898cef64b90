"""Finding an adventure's rows. They are the GM's alone."""

from collections.abc import Iterable

from django.db.models import QuerySet

from adventures.models import Adventure, RandomTable, Room
from campaigns.models import Campaign, Member
from campaigns.web.access import visible


def in_play(campaign: Campaign) -> Adventure | None:
    return next(reversed(campaign.snapshot.filter(Adventure, in_play=True)), None)


def find_adventure(me: Member, pk: int) -> Adventure:
    return visible(me, Adventure, me.campaign.snapshot.filter(Adventure, id=pk))


def find_room(me: Member, pk: int) -> Room:
    room = visible(me, Room, me.campaign.snapshot.filter(Room, id=pk))
    find_adventure(me, room.adventure_id)
    return room


def find_table(me: Member, pk: int) -> RandomTable:
    table = visible(me, RandomTable, me.campaign.snapshot.filter(RandomTable, id=pk))
    find_adventure(me, table.adventure_id)
    return table


def rooms_of(adventure: Adventure) -> QuerySet[Room]:
    """In order. There may be thousands, so narrow it or slice it."""
    return Room.objects.filter(adventure=adventure.pk).order_by("position", "pk")


def tables_of(campaign: Campaign, adventure_id: int) -> list[RandomTable]:
    return list(campaign.snapshot.filter(RandomTable, adventure_id=adventure_id))


def nearest_first(rooms: Iterable[Room], near: Room | None) -> list[Room]:
    """Keys start again on each level of some modules, and the nearest is likeliest to be meant."""
    position = near.position if near else 0
    return sorted(rooms, key=lambda room: (abs(room.position - position), room.position, room.pk))
