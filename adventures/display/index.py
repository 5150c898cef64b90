"""The list of an adventure's rooms and tables. A long one is listed a window at a time."""

import re
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, Q
from django.http import QueryDict

from adventures import access
from adventures.models import Adventure, RandomTable, Room
from adventures.room_foes import memory
from adventures.room_foes.known_monsters import KnownMonsters
from adventures.room_foes.printed import printed_foes
from adventures.treasure.display import has_treasure_left
from campaigns.models import Member

MOST_ROOMS_LISTED = 30
MOST_TABLES_LISTED = 12
# As many letters as fit beside a room's title.
LONGEST_NOTE = 15
_AFTER_THE_KIND = re.compile(r",| \(| (?:in|of|from|with|at|on|under) ")


@dataclass(frozen=True)
class IndexRow:
    id: int
    key: str
    title: str
    note: str
    is_open: bool

    @property
    def name(self) -> str:
        return ". ".join(filter(None, (self.key, self.title)))


@dataclass(frozen=True)
class Window:
    lines: list[IndexRow]
    # How many come before and after it, and where the windows on those start.
    before: int
    after: int
    earlier: int
    later: int

    def previous(self) -> IndexRow | None:
        return next((line for line, after in pairwise(self.lines) if after.is_open), None)

    def following(self) -> IndexRow | None:
        return next((line for before, line in pairwise(self.lines) if before.is_open), None)


def rooms(
    me: Member, adventure: Adventure, query: QueryDict, known: KnownMonsters, room: Room | None
) -> Window:
    snapshot, listed = me.campaign.snapshot, access.rooms_of(adventure)
    centre = room or next(iter(snapshot.filter(Room, id=adventure.party_at_id or 0)), None)
    position, pk = (centre.position, centre.pk) if centre else (0, 0)
    is_earlier = Q(position__lt=position) | Q(position=position, pk__lt=pk)
    counts = listed.aggregate(all=Count("pk"), earlier=Count("pk", filter=is_earlier))
    start = _start(query.get("rooms", ""), counts["earlier"], counts["all"], MOST_ROOMS_LISTED)
    ids = list(listed.values_list("pk", flat=True)[start : start + MOST_ROOMS_LISTED])
    shown = sorted(snapshot.filter(Room, id__in=ids), key=lambda each: each.position)
    memory.load(me.campaign, shown)
    with_treasure = has_treasure_left(me.campaign, shown)
    lines = [
        IndexRow(
            each.pk,
            each.key,
            each.title or ("" if each.key else str(each)),
            _note(me, adventure, each, known, has_treasure=each.pk in with_treasure),
            is_open=room is not None and each.pk == room.pk,
        )
        for each in shown
    ]
    return _window(lines, start, counts["all"], MOST_ROOMS_LISTED)


def tables(adventure: Adventure, query: QueryDict, table: RandomTable | None) -> Window:
    listed = RandomTable.objects.filter(adventure=adventure.pk).order_by("pk")
    open_id = table.pk if table else 0
    counts = listed.aggregate(all=Count("pk"), earlier=Count("pk", filter=Q(pk__lt=open_id)))
    start = _start(query.get("tables", ""), counts["earlier"], counts["all"], MOST_TABLES_LISTED)
    shown = listed.values_list("pk", "dice", "title")[start : start + MOST_TABLES_LISTED]
    lines = [
        IndexRow(
            pk,
            dice[1:] if dice.startswith("1d") else dice,
            title,
            "in use" if pk in adventure.wandering_tables.values() else "",
            is_open=pk == open_id,
        )
        for pk, dice, title in shown
    ]
    return _window(lines, start, counts["all"], MOST_TABLES_LISTED)


def _start(asked_for: str, centre: int, count: int, size: int) -> int:
    """Unless it is asked for, it moves a third at a time, so the list seldom shifts."""
    step = size // 3
    is_asked_for = asked_for.isdecimal() and len(asked_for) < 9
    start = int(asked_for) if is_asked_for else (centre // step - 1) * step
    return max(0, min(start, count - size))


def _window(lines: list[IndexRow], start: int, count: int, size: int) -> Window:
    return Window(lines, start, max(0, count - start - size), max(0, start - size), start + size)


def _note(
    me: Member, adventure: Adventure, room: Room, known: KnownMonsters, *, has_treasure: bool
) -> str:
    if room.pk == adventure.party_at_id:
        return "party is here"
    if not room.is_room:
        return ""
    remembered = memory.remember(me.campaign, room, printed_foes(room, known))
    if remembered.is_cleared:
        return "treasure" if has_treasure else "✓ cleared"
    if left := [band for band in remembered.bands if band.left != 0]:
        return _foes(left)
    if has_treasure:
        return "treasure"
    return "✓ seen" if room.visited else ""


def _foes(bands: list[memory.FoeBand]) -> str:
    """Such as "6 skeletons", "1d4 rats" or "35 foes"."""
    if len(bands) == 1 and bands[0].printed:
        foes, left = bands[0].printed.foes, bands[0].left
        return _counted(str(left or foes.count), foes.block.name if left == 1 else foes.plural)
    least = sum(band.left or band.printed.foes.count.minimum for band in bands if band.printed)
    return f"{least}{'+' if any(band.left is None for band in bands) else ''} foes"


def _counted(count: str, name: str) -> str:
    """A long name is cut to its kind: "1 lurker" for the Lurker in the Well."""
    note = f"{count} {name.lower()}"
    if len(note) > LONGEST_NOTE:
        note = _AFTER_THE_KIND.split(note)[0]
    return note if len(note) <= LONGEST_NOTE else f"{count} {note.split()[-1]}"
