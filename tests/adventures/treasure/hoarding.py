"""Taking and sharing treasure over HTTP, as the pages do."""

from adventures.treasure.display import cards_of
from sheets.models import Adventurer, Item
from tests.adventures.factories import AdventureFactory, RoomFactory
from tests.factories import fresh
from tests.fights import Tracker
from tests.seat import fields

ALTAR = "Under the altar: 340 sp, a jade comb (120 gp), a potion of healing"


def room_with(gm, text):
    adventure = AdventureFactory(campaign=gm.campaign)
    return RoomFactory(adventure=adventure, text=text, title="Chapel of Eels")


def cards(room):
    return cards_of(fresh(room.campaign), fresh(room))


def left_in(room):
    return [[line.text for line in card["lines"]] for card in cards(room)]


def take(gm, room, place=0):
    return gm.tap("take-hoard", room, place, seen=cards(room)[place]["token"])


def held(owner=None):
    items = Item.objects.filter(owner=owner, quantity__gt=0).order_by("pk")
    return [item.amount(item.quantity) for item in items]


def heap(name, owner=None):
    return Item.objects.get(name=name, owner=owner)


def share(gm, **changes):
    return gm.tap("share-haul", **fields(gm.get("town")) | changes)


def xp_of(creature):
    return Adventurer.objects.get(creature=creature).xp


def won(gm, *foes):
    fight = Tracker(gm, *foes).start()
    gm.tap("kill", who=[pk for pk, who in fight.roster.everyone.items() if who.creature.is_monster])
    gm.tap("end-fight", fight.pk)
    return fight
