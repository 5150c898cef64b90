"""The list of adventures, and a preview, as plain values."""

import re
from collections import Counter
from textwrap import shorten
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery

from adventures.actions.adventures import new_wandering_tables
from adventures.importing import reshaping, room_actions
from adventures.importing.previews import Contents
from adventures.models import Adventure, RandomTable, Room
from adventures.reading import read_room
from adventures.reading.found import FoundRoom, Prose, ReadAloud, StatLine, TableLine
from adventures.room_foes.known_monsters import KnownMonsters
from adventures.room_foes.printed import foes_in_text
from adventures.treasure.finding.hoards import find_hoards
from campaigns.models import Member
from rules.stat_block import StatBlock

ROOMS_A_PAGE = 40
FIRST_CHARACTERS = 140
MOST_NAMED = 8
MOST_TREASURES = 2
LONGEST_TAG = 60
MARKS = re.compile(r"(?m)^#+ |\*\*|__|\[\[|]]")


def adventure_list(me: Member) -> list[dict[str, Any]]:
    here = {"campaign": me.campaign_id}
    rooms = Room.objects.filter(is_room=True, **here).values_list("adventure")
    counts = rooms.annotate(all=Count("pk"), seen=Count("pk", filter=Q(visited=True)))
    rooms_in = {pk: (count, seen) for pk, count, seen in counts}
    tables = RandomTable.objects.filter(**here).values_list("adventure")
    tables_in = dict(tables.annotate(Count("pk")))
    first = Room.objects.filter(adventure=OuterRef("pk")).order_by("position", "pk")
    adventures = Adventure.objects.filter(**here).annotate(first=Subquery(first.values("pk")[:1]))
    return [
        {
            "id": adventure.pk,
            "title": adventure.title,
            "in_play": adventure.in_play,
            "opens_at": adventure.party_at_id or adventure.first,
            "rooms": count,
            "seen": seen,
            "tables": tables_in.get(adventure.pk, 0),
        }
        for adventure in adventures.order_by("-pk")
        for count, seen in [rooms_in.get(adventure.pk, (0, 0))]
    ]


def preview(
    me: Member, contents: Contents, into: Adventure | None, page_number: str | None
) -> dict[str, Any]:
    """Only this page's rooms are parsed, and the sections that may give their foes' figures."""
    page = Paginator(list(contents.rooms.items()), ROOMS_A_PAGE).get_page(page_number)
    own, known = _monsters_in_sections(contents), KnownMonsters(me, into.pk if into else 0)
    wandering = new_wandering_tables(into, contents.tables).values()
    return {
        "title": contents.title,
        "room_count": sum(room.is_room for room in contents.rooms.values()),
        "page": page,
        "page_numbers": page.paginator.get_elided_page_range(page.number, on_ends=1),
        "rooms": [_room(number, room, (*own, *known.named_in(room.text))) for number, room in page],
        "tables": [{"table": table, "wanders": table in wandering} for table in contents.tables],
        "remarks": [*contents.remarks, *_remarks_on_keys(contents, into)],
    }


def _monsters_in_sections(contents: Contents) -> list[StatBlock]:
    sections = (room for room in contents.rooms.values() if not room.is_room)
    blocks = (block for section in sections for block in read_room(section.text))
    return [block.foes.block for block in blocks if isinstance(block, StatLine) and block.foes]


def _room(number: int, room: FoundRoom, known: tuple[StatBlock, ...]) -> dict[str, Any]:
    blocks = read_room(room.text)
    prose = [block.text for block in blocks if isinstance(block, Prose)]
    lines = [block for block in blocks if isinstance(block, StatLine)]
    foes = foes_in_text(room.text, room.key, known if room.is_room else ())
    return {
        "number": number,
        "room": room,
        "name": reshaping.heading(room) or "Untitled",
        "read_aloud": _first_words([b.text for b in blocks if isinstance(b, ReadAloud)]),
        "first_words": _first_words(prose),
        "foes": [each.foes.title for each in foes],
        "treasure": _treasure(room.text),
        "unread": [line for line in lines if not line.foes],
        "tables": [block.title for block in blocks if isinstance(block, TableLine)],
    }


def _treasure(text: str) -> str:
    """Its first things, without their values."""
    things = [line.text.partition(" (")[0] for hoard in find_hoards(text) for line in hoard.lines]
    named = shorten(", ".join(things[:MOST_TREASURES]), LONGEST_TAG, placeholder="…")
    more = len(things) - MOST_TREASURES
    return f"{named} and {more} more" if more > 0 else named


def _first_words(paragraphs: list[str]) -> str:
    opening = "\n".join(paragraphs)[: 2 * FIRST_CHARACTERS]
    return shorten(MARKS.sub("", opening), FIRST_CHARACTERS, placeholder="…")


def _remarks_on_keys(contents: Contents, into: Adventure | None) -> list[str]:
    keys = Counter(room.key for room in contents.rooms.values() if room.is_room and room.key)
    if not keys and not contents.tables:
        return ["No keyed rooms were found. Use Split to say where each one starts."]
    if into and (shared := keys.keys() & room_actions.keys_in(into.pk)):
        named = [key for key in keys if key in shared]
        more = " and more" if len(named) > MOST_NAMED else ""
        listed = ", ".join(named[:MOST_NAMED])
        return [f"“{into}” already has these keys: {listed}{more}. Its own rooms stay as they are."]
    return []
