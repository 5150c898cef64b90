"""When text moves to another room, what was slain and taken goes with it (E8)."""

from adventures.models import Room
from adventures.models.room_fight import RoomFight, RoomFoe
from adventures.models.treasure import TakenHoard
from adventures.room_foes.memory import Memory, memory_of
from adventures.treasure.finding.hoards import find_hoards
from adventures.treasure.hoards import HoardLeft
from campaigns.act import Act


def before_joining(act: Act, room: Room, first: Room) -> None:
    """Its bands and hoards are numbered on from those of the room that it joins."""
    snapshot = act.campaign.snapshot
    last_band = max((band.number for band in memory_of(act.me, first).bands), default=0)
    for room_fight in snapshot.filter(RoomFight, room=room.pk):
        act.change(room_fight, room=first)
        for foe in snapshot.filter(RoomFoe, room_fight=room_fight.pk):
            act.change(foe, band=last_band + foe.band)
    for taking in snapshot.filter(TakenHoard, room=room.pk):
        act.change(taking, room=first, place=taking.place + len(find_hoards(first.text)))


def move_foes(act: Act, before: Memory, room: Room, new: Room) -> None:
    """After a split. `before` is the memory of the whole room."""
    staying = sum(band.printed is not None for band in memory_of(act.me, room).bands)
    room_fights: dict[int, RoomFight] = {}
    for band in [band for band in before.bands if band.printed][staying:]:
        for met in band.met:
            if met.fight.pk not in room_fights:
                room_fights[met.fight.pk] = act.add(RoomFight, room=new, fight=met.fight)
            act.change(met.row, room_fight=room_fights[met.fight.pk])


def move_takings(act: Act, before: list[HoardLeft], room: Room, new: Room) -> None:
    """After a split, which may have cut one hoard in two."""
    staying = find_hoards(room.text)
    things = {line.text for hoard in staying for line in hoard.lines}
    moved = {line.text for hoard in find_hoards(new.text) for line in hoard.lines}
    for hoard in (each for each in before if each.hoard):
        for taking in (each for each in hoard.takings if each.room_id == room.pk):
            if hoard.place >= len(staying):
                act.change(taking, room=new, place=hoard.place - len(staying))
            elif going := [line for line in taking.lines if line[0] in moved - things]:
                act.add(TakenHoard, room=new, lines=going, got=taking.got)
                act.change(taking, lines=[line for line in taking.lines if line not in going])
