"""Writing and editing rooms by hand."""

from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from adventures import access
from adventures.importing import reshaping, room_actions
from adventures.importing.forms import NewRoomForm, RoomForm
from adventures.importing.typed_tables import lift_tables
from adventures.models import Adventure, Room
from adventures.reading.found import FoundRoom
from campaigns.act import Act, Stale
from campaigns.models import Entry, Member
from campaigns.web import Editor, editor, seat, tap
from campaigns.web.pages import View
from rules.refusal import Refusal

ROOM_EDITOR = "adventures/importing/room_editor.html"


def room_typed_in(form: forms.Form) -> FoundRoom:
    typed = form.cleaned_data
    return FoundRoom(typed["room_key"], typed["title"], typed["text"], typed.get("is_room", True))


def tables_read_first(view: View) -> View:
    """An editor saves under the write lock, where it will find this reading remembered."""

    @wraps(view)
    def reading(request: HttpRequest, campaign_id: int, **route: Any) -> HttpResponse:
        if request.method == "POST":
            seat(request, campaign_id, gm=True)
            if (form := NewRoomForm(request.POST)).is_valid():
                lift_tables(form.cleaned_data["text"])
        return view(request, campaign_id, **route)

    return reading


def to_the_new_room(entry: Entry) -> str:
    return reverse("room", args=[entry.campaign_id, entry.added(Room)])


def away_from_a_room_that_went(entry: Entry) -> str:
    """To the one before it. If none went, "" stays on the page."""
    ids = [ref.partition(":")[2] for ref in entry.changes if ref.startswith("adventures.room:")]
    gone = Room.everything.filter(pk__in=ids, archived=True).first()
    if gone is None:
        return ""
    nearest = room_actions.room_before(gone) or room_actions.room_after(gone)
    return nearest.get_absolute_url() if nearest else reverse("adventures", args=[gone.campaign_id])


@tables_read_first
@editor(gm=True, then=to_the_new_room, with_query=True)
def add_room(me: Member, data: Any, adventure_id: int, query: QueryDict) -> Editor:
    adventure = access.find_adventure(me, adventure_id)
    rooms = room_actions.in_order(adventure.pk)
    wanted = query.get("after", "")[:18]
    after = rooms.filter(pk=wanted).first() if wanted.isdecimal() else None
    last = after or rooms.exclude(key="").last()
    key = reshaping.next_key(last.key if last else "", room_actions.keys_in(adventure.pk))
    form = NewRoomForm(data, initial={"room_key": key, "is_room": True})
    form.fields["title"].widget.attrs["data-first-focus"] = True
    return Editor(
        f"A room after “{after}”" if after else "A new room",
        form,
        lambda act: room_actions.add_room(act, adventure, room_typed_in(form), after),
        "Add it",
        template=ROOM_EDITOR,
    )


@tables_read_first
@editor(gm=True, then=away_from_a_room_that_went)
def edit_room(me: Member, data: Any, room_id: int) -> Editor:
    room = access.find_room(me, room_id)
    adventure = access.find_adventure(me, room.adventure_id)
    current = {"room_key": room.key, "title": room.title, "text": room.text}
    form = RoomForm(data, current | {"is_room": room.is_room})
    context = {
        "is_first": room_actions.room_before(room) is None,
        "is_last": room_actions.room_after(room) is None,
        "pieces": reshaping.pieces(room.text),
        "stored": room,
    }

    def save(act: Act) -> None:
        """Each button saves what was typed first, so that none of them loses it."""
        shown = form.cleaned_data["seen"].get("text")
        try:
            edits = form.edits()
        except Stale:
            context["text_has_changed"] = shown != room.text
            raise
        if "room_key" in edits:
            edits["key"] = edits.pop("room_key")
        button = data.get("then", "")
        if button.isdecimal() and ("text" in edits or shown != room.text):
            raise Refusal("The text has changed. Save it first, and then split it.", "text")
        room_actions.edit_room(act, adventure, room, edits)
        _rearrange(act, adventure, room, button)

    return Editor(
        f"Edit “{room}”",
        form,
        save,
        remove_url=reverse("delete-room", args=[me.campaign_id, room.pk]),
        template=ROOM_EDITOR,
        context=context,
    )


def _rearrange(act: Act, adventure: Adventure, room: Room, button: str) -> None:
    """`button` is "up", "down", "join", or where in the text to split it."""
    if button in ("up", "down"):
        room_actions.move(act, room, up=button == "up")
    elif button == "join":
        room_actions.join_to_the_one_before(act, adventure, room)
    elif button.isdecimal():
        room_actions.split(act, adventure, room, int(button[:9]))


@tap(gm=True, then=away_from_a_room_that_went)
def delete_room(act: Act, data: QueryDict, room_id: int) -> None:
    room = access.find_room(act.me, room_id)
    room_actions.delete(act, access.find_adventure(act.me, room.adventure_id), room)
