"""From a paste or a file, through its preview, into the campaign."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from adventures import access
from adventures.actions import adventures as actions
from adventures.importing import display, previews, reading_jobs, reshaping, room_actions
from adventures.importing.forms import RenameFoundRoomForm, module_in
from adventures.importing.previews import Contents, Preview
from adventures.importing.views.rooms import ROOM_EDITOR
from adventures.models import Adventure, RandomTable, Room
from adventures.reading.found import FoundAdventure
from adventures.reading.limits import LONGEST_TITLE, MOST_ROOMS
from campaigns import runner
from campaigns.act import Act, Stale
from campaigns.models import Entry, Member
from campaigns.undo.steps import model_of
from campaigns.web import Page, page, seat
from campaigns.web.htmx import HtmxRequest
from campaigns.web.pages import View, show_result
from campaigns.web.real_dice import retry_key
from campaigns.web.taps import refuse
from rules.refusal import Refusal

NOT_KEPT = "Wardrum couldn't write to its data folder, so nothing was changed"
require_get_or_post = require_http_methods(["GET", "POST"])


def as_gm(do: View) -> View:
    """For what changes a preview. That is no play, so there is no runner to find the seat."""

    @never_cache
    @wraps(do)
    def view(request: HtmxRequest, campaign_id: int, **route: Any) -> HttpResponse:
        me = seat(request, campaign_id, gm=True)
        try:
            return do(request, me, **route)
        except Refusal as refusal:
            return refuse(request, refusal, campaign_id=campaign_id)
        except OSError as error:
            return refuse(request, Refusal(f"{NOT_KEPT} ({error.strerror})."))

    return view


def _url(route: str, me: Member) -> str:
    return reverse(route, args=[me.campaign_id])


def _destination(me: Member, preview: Preview) -> Adventure | None:
    """If its adventure has since been deleted, it makes a new one."""
    wanted = preview.source.adventure_id or 0
    return next(iter(me.campaign.snapshot.filter(Adventure, id=wanted)), None)


@require_POST
@as_gm
def read_module(request: HtmxRequest, me: Member) -> HttpResponse:
    wanted = request.POST.get("into", "")[:18]
    into = access.find_adventure(me, int(wanted)).pk if wanted.isdecimal() else None
    reading_jobs.start(me, *module_in(request.POST, request.FILES.get("file"), into))
    return show_result(request, me, None, _url("preview-adventure", me))


@page(gm=True)
def preview_adventure(me: Member, query: QueryDict) -> Page | str:
    preview = previews.latest(me)
    if preview is None:
        return _url("adventures", me)
    into = _destination(me, preview)
    context = {"token": preview.token, "source": preview.source, "into": into}
    if problem := reading_jobs.problem(preview):
        unread = {"problem": problem, "text": preview.pasted_text()}
        return Page("adventures/importing/unread.html", context | unread)
    if not preview.is_read:
        progress = {"progress": reading_jobs.progress(preview)}
        return Page("adventures/importing/reading.html", context | progress)
    try:
        found = display.preview(me, preview.load(), into, query.get("page"))
    except Stale:
        return _url("adventures", me)
    return Page("adventures/importing/preview.html", context | found)


def _change(
    request: HtmxRequest, me: Member, preview_token: str, change: Callable[[Contents], None]
) -> HttpResponse:
    preview, key = previews.find(me, preview_token), retry_key(request.POST)
    contents = preview.load()
    if key not in contents.retry_keys:
        change(contents)
        contents.retry_keys.append(key)
        preview.save(contents)
    return show_result(request, me, None)


@require_get_or_post
@as_gm
def rename_room(request: HtmxRequest, me: Member, preview_token: str, number: int) -> HttpResponse:
    room = previews.find(me, preview_token).load().room(number)
    initial = {"room_key": room.key, "title": room.title, "is_room": room.is_room}
    form = RenameFoundRoomForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        context = {"editor": {"title": "Rename", "button": "Save"}, "form": form}
        return render(request, ROOM_EDITOR, context, status=422 if form.is_bound else 200)
    typed = form.cleaned_data

    def rename(contents: Contents) -> None:
        marked = replace(contents.room(number), is_room=typed["is_room"])
        contents.rooms[number] = reshaping.rename(
            marked, typed["room_key"], typed["title"], keep_words=typed["keep_words"]
        )

    return _change(request, me, preview_token, rename)


@require_get_or_post
@as_gm
def split_room(request: HtmxRequest, me: Member, preview_token: str, number: int) -> HttpResponse:
    if request.method == "GET":
        room = previews.find(me, preview_token).load().room(number)
        context = {"name": reshaping.heading(room), "pieces": reshaping.pieces(room.text)}
        return render(request, "adventures/importing/split.html", context)
    at = request.POST.get("then", "")[:9]
    if not at.isdecimal():
        raise Refusal("Pick the line at which the next room starts.")

    def split(contents: Contents) -> None:
        if len(contents.rooms) >= MOST_ROOMS:
            raise Refusal(f"An adventure has {MOST_ROOMS:,} rooms at most.")
        keys = {room.key for room in contents.rooms.values()}
        if into := _destination(me, previews.find(me, preview_token)):
            keys |= room_actions.keys_in(into.pk)
        contents.rooms[number], second = reshaping.split(contents.room(number), int(at), keys)
        contents.insert_after(number, second)

    return _change(request, me, preview_token, split)


@require_POST
@as_gm
def join_room(request: HtmxRequest, me: Member, preview_token: str, number: int) -> HttpResponse:
    def join(contents: Contents) -> None:
        second, before = contents.room(number), contents.number_before(number)
        contents.rooms[before] = reshaping.join(contents.rooms[before], second)
        del contents.rooms[number]

    return _change(request, me, preview_token, join)


@require_POST
@as_gm
def discard(request: HtmxRequest, me: Member, preview_token: str) -> HttpResponse:
    previews.find(me, preview_token).discard()
    return show_result(request, me, None, _url("adventures", me))


@require_POST
@as_gm
def add(request: HtmxRequest, me: Member, preview_token: str) -> HttpResponse:
    """The preview's token is the retry key, so that it is added once from however many tabs."""
    waiting: tuple[Preview, FoundAdventure] | None = None
    with suppress(Stale):
        preview = previews.find(me, preview_token)
        waiting = preview, preview.load().as_found()
    title = " ".join(request.POST.get("title", "").split())
    if len(title) > LONGEST_TITLE:
        raise Refusal(f"A title is {LONGEST_TITLE} characters at most.", "title")

    def add_it(act: Act) -> None:
        if waiting is None:
            raise Stale(previews.GONE)
        preview, found = waiting
        if into := _destination(act.me, preview):
            actions.add_to_adventure(act, into, found)
        else:
            actions.add_adventure(act, replace(found, title=title or found.title))

    entry = runner.run(me, add_it, key=f"preview-{preview_token[:40]}")
    if waiting:
        waiting[0].discard()
    return show_result(request, me, entry, _where_it_starts(me, entry))


def _where_it_starts(me: Member, entry: Entry | None) -> str:
    """More for an adventure opens at its first room, or else at its first table."""
    changes = entry.changes if entry else {}
    added = {model_of(ref) for ref, change in changes.items() if change.get("added")}
    if entry is None or Adventure in added:
        return _url("adventure", me)
    if Room in added:
        return reverse("room", args=[me.campaign_id, entry.added(Room)])
    return reverse("random-table", args=[me.campaign_id, entry.added(RandomTable)])
