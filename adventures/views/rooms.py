"""The Adventure page, and the taps on a room."""

from django.http import QueryDict
from django.urls import reverse

from adventures import access
from adventures.actions import room_fights, rooms
from adventures.display import search
from adventures.display.frame import frame
from adventures.display.room import room_page
from adventures.models import Adventure, Room
from adventures.room_foes.memory import FoeBand, memory_of
from campaigns.act import Act, Stale
from campaigns.models import Entry, Member
from campaigns.web import Page, page, tap
from rules.refusal import Refusal


@page(gm=True)
def adventure(me: Member, query: QueryDict) -> Page | str:
    in_play = access.in_play(me.campaign)
    if in_play is None:
        return reverse("adventures", args=[me.campaign_id])
    start = _party_at(me, in_play) or access.rooms_of(in_play).only("campaign").first()
    if start is None:
        return Page("adventures/no_rooms.html", frame(me, in_play, query))
    return start.get_absolute_url()


def _party_at(me: Member, adventure: Adventure) -> Room | None:
    return next(iter(me.campaign.snapshot.filter(Room, id=adventure.party_at_id or 0)), None)


@page(gm=True)
def room(me: Member, query: QueryDict, room_id: int) -> Page:
    room = access.find_room(me, room_id)
    adventure = access.find_adventure(me, room.adventure_id)
    context = frame(me, adventure, query, room)
    return Page("adventures/room.html", context | room_page(me, adventure, room, context["known"]))


@page(gm=True)
def find(me: Member, query: QueryDict, adventure_id: int) -> Page | str:
    """A key goes straight to its room. Anything else is looked for."""
    adventure = access.find_adventure(me, adventure_id)
    words = search.tidy(query.get("q", ""))
    near = _room_in(me, query.get("near", "")) or _party_at(me, adventure)
    if found := search.room_called(adventure, words, near):
        return found.get_absolute_url()
    context = {"words": words, "found": search.search(adventure, words)}
    return Page("adventures/search.html", frame(me, adventure, query) | context)


def _room_in(me: Member, typed: str) -> Room | None:
    pk = int(typed) if typed.isdecimal() and len(typed) < 18 else 0
    return next(iter(me.campaign.snapshot.filter(Room, id=pk)), None)


@tap(gm=True)
def enter(act: Act, data: QueryDict, room_id: int) -> None:
    rooms.enter(act, access.find_room(act.me, room_id))


def _to_the_fight(entry: Entry) -> str:
    return reverse("fight", args=[entry.campaign_id])


@tap(gm=True, then=_to_the_fight)
def fight(act: Act, data: QueryDict, room_id: int) -> None:
    """All who are left, unless the page names bands by their places in the room."""
    room = access.find_room(act.me, room_id)
    memory = memory_of(act.me, room)
    returning = "returning" in data
    bands = [
        band
        for place, band in enumerate(memory.bands)
        if band.printed and (band.may_return if returning else band.can_fight)
        if str(place) in data.getlist("band")
        or not ("chosen" in data or memory.fight or band.wanders)
    ]
    if not bands and not (memory.fight and not memory.fight.running):
        if "chosen" in data and "band" not in data:
            raise Refusal("Tick the foes who fight.")
        raise Stale("Nobody here is left to bring into a fight.")
    hidden = [band.number for place, band in enumerate(memory.bands) if _hides(band, place, data)]
    room_fights.fight(act, room, memory, bands, hidden=hidden, returning=returning)


def _hides(band: FoeBand, place: int, data: QueryDict) -> bool:
    """An unticked box sends nothing, so the page also says which boxes it offered."""
    if str(place) in data.getlist("may_hide"):
        return str(place) in data.getlist("hidden")
    return band.starts_hidden


@tap(gm=True)
def restock(act: Act, data: QueryDict, room_id: int) -> None:
    room = access.find_room(act.me, room_id)
    rooms.restock(act, room, memory_of(act.me, room))
