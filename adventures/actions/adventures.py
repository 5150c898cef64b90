"""Adding an adventure to a campaign, and choosing which is in play."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import chain, count

from django.db.models import Max
from django.template.defaultfilters import pluralize

from adventures.models import Adventure, RandomTable, Room
from adventures.models.adventure import WANDERING_COLUMNS
from adventures.reading.found import FoundAdventure, FoundRoom
from adventures.reading.limits import LONGEST_TITLE
from campaigns.act import Act
from rules.random_tables import Table

UNTITLED = "Untitled adventure"
# Rooms' positions are this far apart, so that one can go between two and move no other.
SPACING = 1000
# The likeliest title first.
WANDERING = [r"wander", r"random (?:encounter|monster)", r"encounter|patrol"]
OUTDOORS = re.compile(r"\b(?:wilderness|wilds|outdoors?|overland|roads?|travel\w*|hex\w*)\b", re.I)
ABOUT_A_WANDERER = re.compile(r"\b(?:reactions?|distances?|activit(?:y|ies)|doing|moods?)\b", re.I)

# Each is given the source, perhaps of another campaign, and its copy. Rooms keep their positions.
after_copying: list[Callable[[Act, Adventure, Adventure], None]] = []


def add_adventure(act: Act, found: FoundAdventure) -> Adventure:
    adventure = act.add(Adventure, title=found.title or UNTITLED)
    _fill(act, adventure, found)
    act.say(f"“{adventure}” is added.", secret=True)
    put_in_play(act, adventure)
    return adventure


def add_to_adventure(act: Act, adventure: Adventure, found: FoundAdventure) -> None:
    """Its rooms go after the last. A table that is there already isn't added again."""
    found = fitted_to(adventure, found)
    _fill(act, adventure, found)
    if found.rooms or found.tables:
        act.say(f"“{adventure}” gains {_count_of(found)}.", secret=True)


def fitted_to(adventure: Adventure, found: FoundAdventure) -> FoundAdventure:
    """Less the tables that the adventure has, and with a number after any title that is taken."""
    held = {t.title.casefold(): t.table for t in RandomTable.objects.filter(adventure=adventure)}
    taken = {*held, *(table.title.casefold() for table in found.tables)}
    tables, new_titles = [], {}
    for table in found.tables:
        namesake = held.get(table.title.casefold())
        if namesake and (namesake.dice, namesake.rows) == (table.dice, table.rows):
            continue
        if namesake:
            new_titles[table.title] = title = free_title(table.title, taken)
            taken.add(title.casefold())
            table = replace(table, title=title)
        tables.append(table)

    def relinked(text: str) -> str:
        return re.sub(r"\[\[([^\n]+?)]]", lambda m: f"[[{new_titles.get(m[1], m[1])}]]", text)

    return replace(
        found,
        rooms=tuple(replace(room, text=relinked(room.text)) for room in found.rooms),
        tables=tuple(
            replace(table, rows=tuple(replace(row, text=relinked(row.text)) for row in table.rows))
            for table in tables
        ),
    )


def free_title(title: str, taken: Container[str]) -> str:
    """With a number after it if it is among those, which are in lower case."""
    numbered = (f"{title[: LONGEST_TITLE - 7]} ({number})" for number in count(2))
    return next(each for each in chain([title], numbered) if each.casefold() not in taken)


def _count_of(found: FoundAdventure) -> str:
    rooms = sum(room.is_room for room in found.rooms)
    counts = {"room": rooms, "section": len(found.rooms) - rooms, "table": len(found.tables)}
    return ", ".join(f"{n:,} {kind}{pluralize(n)}" for kind, n in counts.items() if n)


def _fill(act: Act, adventure: Adventure, found: FoundAdventure) -> None:
    add_rooms(act, adventure, found.rooms)
    add_tables(act, adventure, found.tables)


def add_rooms(act: Act, adventure: Adventure, rooms: Sequence[FoundRoom]) -> list[Room]:
    last = Room.objects.filter(adventure=adventure).aggregate(last=Max("position"))["last"] or 0
    return [
        act.add(Room, adventure=adventure, position=last + number * SPACING, **vars(room))
        for number, room in enumerate(rooms, start=1)
    ]


def add_tables(act: Act, adventure: Adventure, tables: Sequence[Table]) -> None:
    added = {
        t.title: act.add(
            RandomTable, adventure=adventure, title=t.title, dice=t.dice, rows=t.stored_rows
        )
        for t in tables
    }
    for place, table in new_wandering_tables(adventure, tables).items():
        set_wandering_table(act, adventure, place, added[table.title])


def set_wandering_table(
    act: Act, adventure: Adventure, place: str, table: RandomTable | None
) -> bool:
    return act.change(adventure, **{WANDERING_COLUMNS[place]: table.pk if table else None})


def new_wandering_tables(adventure: Adventure | None, tables: Sequence[Table]) -> dict[str, Table]:
    """Those that would be put in use, for each kind of place that has none yet."""
    by_place = {
        "dungeon": [table for table in tables if not OUTDOORS.search(table.title)],
        "wilderness": [table for table in tables if OUTDOORS.search(table.title)],
    }
    in_use = adventure.wandering_tables if adventure else {}
    found = {place: _wandering_among(among) for place, among in by_place.items()}
    return {place: table for place, table in found.items() if table and not in_use.get(place)}


def _wandering_among(tables: Sequence[Table]) -> Table | None:
    of_monsters = [table for table in tables if not ABOUT_A_WANDERER.search(table.title)]
    named = (t for words in WANDERING for t in of_monsters if re.search(words, t.title, re.I))
    return next(named, None)


def copy_adventure(act: Act, source: Adventure) -> Adventure:
    """Its words only: nothing in the copy has been seen, slain or taken."""
    copy = act.add(Adventure, title=source.title)
    rooms = Room.objects.filter(adventure=source).order_by("position", "pk")
    for room in rooms.values("position", "key", "title", "text", "is_room"):
        act.add(Room, adventure=copy, **room)
    for table in RandomTable.objects.filter(adventure=source).order_by("pk"):
        twin = act.add(
            RandomTable, adventure=copy, title=table.title, dice=table.dice, rows=table.rows
        )
        for place, table_id in source.wandering_tables.items():
            if table_id == table.pk:
                set_wandering_table(act, copy, place, twin)
    act.say(f"A fresh copy of “{copy}” is added.", secret=True)
    for follow_up in after_copying:
        follow_up(act, source, copy)
    put_in_play(act, copy)
    return copy


def put_in_play(act: Act, adventure: Adventure) -> None:
    for other in Adventure.objects.filter(campaign=act.campaign, in_play=True):
        if other != adventure:
            act.change(other, in_play=False)
    act.change(adventure, in_play=True)


def play(act: Act, adventure: Adventure) -> None:
    if not adventure.in_play:
        put_in_play(act, adventure)
        act.say(f"“{adventure}” is in play.", secret=True)


def rename(act: Act, adventure: Adventure, title: str) -> None:
    was = adventure.title
    if act.change(adventure, title=title):
        act.say(f"“{was}” is now “{title}”.", secret=True)


def delete(act: Act, adventure: Adventure) -> None:
    """Its rooms and tables are reached only through it, so they need no change."""
    act.change(adventure, in_play=False)
    act.remove(adventure)
    act.say(f"“{adventure}” is deleted.", secret=True)
