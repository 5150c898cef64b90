"""Writing, moving, splitting, joining and deleting an adventure's rooms."""

from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from adventures.actions.adventures import SPACING, add_rooms, add_tables, fitted_to
from adventures.importing import moving_memory, reshaping
from adventures.importing.typed_tables import lift_tables
from adventures.models import Adventure, Room
from adventures.reading.found import FoundRoom
from adventures.room_foes.memory import memory_of
from adventures.treasure.hoards import hoards_left
from campaigns.act import Act
from rules.refusal import Refusal

MOST_TOLD = 5


def in_order(adventure_id: int) -> QuerySet[Room]:
    return Room.objects.filter(adventure=adventure_id).order_by("position", "pk")


def keys_in(adventure_id: int) -> set[str]:
    return set(Room.objects.filter(adventure=adventure_id).values_list("key", flat=True))


def _later(room: Room) -> Q:
    return Q(position__gt=room.position) | Q(position=room.position, pk__gt=room.pk)


def room_after(room: Room) -> Room | None:
    return in_order(room.adventure_id).filter(_later(room)).first()


def room_before(room: Room) -> Room | None:
    return in_order(room.adventure_id).exclude(_later(room)).exclude(pk=room.pk).last()


def as_found(room: Room) -> FoundRoom:
    return FoundRoom(room.key, room.title, room.text, room.is_room)


def add_room(act: Act, adventure: Adventure, typed: FoundRoom, after: Room | None = None) -> Room:
    text, remarks = _take_tables(act, adventure, typed.text)
    typed = replace(typed, text=text)
    if after:
        room = act.add(Room, adventure=adventure, position=_place_after(act, after), **vars(typed))
    else:
        (room,) = add_rooms(act, adventure, [typed])
    act.say(f"“{room}” is added.", *remarks, secret=True)
    return room


def edit_room(act: Act, adventure: Adventure, room: Room, edits: dict[str, Any]) -> None:
    remarks: list[str] = []
    if "text" in edits:
        text, remarks = _take_tables(act, adventure, edits["text"])
        edits = edits | {"text": text}
    if act.change(room, **edits) or act.changes:
        act.say(f"“{room}” is edited.", *remarks, secret=True)


def _take_tables(act: Act, adventure: Adventure, text: str) -> tuple[str, list[str]]:
    """Each table typed there becomes the adventure's. Returns what is left, and what to tell."""
    found = lift_tables(text)
    if found.tables:
        found = fitted_to(adventure, found)
        add_tables(act, adventure, found.tables)
    told = [*found.remarks, *(f"{table.name} is now a table." for table in found.tables)]
    return found.rooms[0].text, [f" {sentence}" for sentence in told[:MOST_TOLD]]


def _place_after(act: Act, room: Room, moving: Room | None = None) -> int:
    """A free position. If there is none, the rooms that are in the way move along."""
    later = in_order(room.adventure_id).filter(_later(room)).exclude(pk=moving.pk if moving else 0)
    following = later.first()
    if following is None:
        return room.position + SPACING
    if following.position - room.position > 1:
        return (room.position + following.position) // 2
    free = last = room.position + 1
    for other in later:
        if other.position > last:
            break
        last += 1
        act.change(other, position=last)
    return free


def move(act: Act, room: Room, *, up: bool) -> None:
    other = room_before(room) if up else room_after(room)
    if other is None:
        raise Refusal(f"It is already the {'first' if up else 'last'}.")
    earlier, later = (other, room) if up else (room, other)
    act.change(earlier, position=_place_after(act, later))
    act.say(f"“{room}” now comes {'before' if up else 'after'} “{other}”.", secret=True)


def split(act: Act, adventure: Adventure, room: Room, at: int) -> None:
    first, second = reshaping.split(as_found(room), at, keys_in(adventure.pk))
    foes, hoards = memory_of(act.me, room), hoards_left(act.campaign, room)
    act.change(room, text=first.text)
    new = act.add(Room, adventure=adventure, position=_place_after(act, room), **vars(second))
    moving_memory.move_foes(act, foes, room, new)
    moving_memory.move_takings(act, hoards, room, new)
    act.say(f"“{new}” is split from “{room}”.", secret=True)


def join_to_the_one_before(act: Act, adventure: Adventure, room: Room) -> None:
    first = room_before(room)
    if first is None:
        raise Refusal("There is nothing before it.")
    text = reshaping.join(as_found(first), as_found(room)).text
    moving_memory.before_joining(act, room, first)
    act.change(first, text=text, visited=first.visited or room.visited)
    if adventure.party_at_id == room.pk:
        act.change(adventure, party_at=first)
    act.remove(room)
    act.say(f"“{room}” is joined to “{first}”.", secret=True)


def delete(act: Act, adventure: Adventure, room: Room) -> None:
    if adventure.party_at_id == room.pk:
        act.change(adventure, party_at=None)
    act.remove(room)
    act.say(f"“{room}” is deleted.", secret=True)
