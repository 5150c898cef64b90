"""An adventure's pictures, and showing things to the players."""

from datetime import timedelta
from pathlib import PurePath
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from adventures import access
from adventures.models.pictures import Picture, Showing
from adventures.pictures import actions, display, files, showing
from adventures.pictures.forms import NameForm, ReadAloudForm
from adventures.reading.limits import LONGEST_TITLE
from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, clean, editor, fetch, page, seat, tap
from campaigns.web.htmx import HtmxRequest
from campaigns.web.pages import show_result
from campaigns.web.taps import perform, refuse
from rules.refusal import Refusal
from sheets.pictures import images

MOST_AT_ONCE = 10
# `showing.html` reads it. It holds the id of what this device has put away.
PUT_AWAY = "wardrum_put_away"


def _picture(me: Member, picture_id: int) -> Picture:
    return fetch(me, Picture.objects.filter(adventure__archived=False), picture_id)


@page(gm=True)
def pictures(me: Member, query: QueryDict, adventure_id: int) -> Page:
    context = {
        "adventure_id": adventure_id,
        "title": access.find_adventure(me, adventure_id).title,
        "pictures": display.pictures_of(me, adventure_id),
        "accept": images.ACCEPT,
        "most_mb": images.MOST_MB,
        "most_pictures": actions.MOST_PICTURES,
    }
    return Page("adventures/pictures/pictures.html", context)


@require_POST
def upload(request: HtmxRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    """Not a plain `@tap`, since the files are read before the write lock is taken."""
    me = seat(request, campaign_id, gm=True)
    access.find_adventure(me, adventure_id)
    uploads = request.FILES.getlist("pictures")
    try:
        if not uploads:
            raise Refusal("Choose a picture to upload.")
        if len(uploads) > MOST_AT_ONCE:
            raise Refusal(f"Upload {MOST_AT_ONCE} pictures at a time at most.")
        named = [_read(each) for each in uploads]

        def add_them(act: Act) -> None:
            actions.add_pictures(act, access.find_adventure(me, adventure_id), named)

        return perform(request, me, add_them, None)
    except Refusal as refusal:
        return refuse(request, refusal)


def _read(file: Any) -> tuple[str, images.Shrunk]:
    name = " ".join(PurePath(file.name).stem.replace("_", " ").split())[:LONGEST_TITLE] or "Picture"
    try:
        return name, files.read(file)
    except Refusal as refusal:
        raise Refusal(f"“{name}”: {refusal} Nothing was added.") from None


@require_safe
def picture(request: HttpRequest, campaign_id: int, picture_id: int) -> HttpResponse:
    return files.serve(request, _picture(seat(request, campaign_id, gm=True), picture_id).file_id)


@editor(gm=True)
def rename(me: Member, data: QueryDict | None, picture_id: int) -> Editor:
    picture = _picture(me, picture_id)
    form = NameForm(data, {"name": picture.name})

    def save(act: Act) -> None:
        if edits := form.edits():
            actions.rename(act, picture, **edits)

    remove_url = reverse("remove-picture", args=[me.campaign_id, picture_id])
    return Editor("Picture", form, save, remove_url=remove_url)


@tap(gm=True)
def remove(act: Act, data: QueryDict, picture_id: int) -> None:
    actions.remove(act, _picture(act.me, picture_id))


@tap(gm=True)
def set_map(act: Act, data: QueryDict, picture_id: int) -> None:
    actions.set_map(act, _picture(act.me, picture_id), is_map=data.get("map") != "no")


@tap(gm=True)
def show_picture(act: Act, data: QueryDict, picture_id: int) -> None:
    showing.show_picture(act, _picture(act.me, picture_id))


@tap(gm=True)
def show_text(act: Act, data: QueryDict, room_id: int) -> None:
    showing.show_text(act, access.find_room(act.me, room_id), **clean(ReadAloudForm(data)))


@tap(gm=True)
def take_down(act: Act, data: QueryDict, showing_id: int) -> None:
    showing.take_down(act, fetch(act.me, Showing.objects.all(), showing_id))


@require_safe
def shown_picture(request: HttpRequest, campaign_id: int, showing_id: int) -> HttpResponse:
    """The only way in which a picture reaches a player, and only while it is up."""
    up = Showing.objects.filter(is_up=True).select_related("picture")
    shown = fetch(seat(request, campaign_id), up, showing_id)
    if shown.picture is None:
        raise Http404("That isn't a picture.")
    return files.serve(request, shown.picture.file_id)


@require_POST
def put_away(request: HtmxRequest, campaign_id: int, showing_id: int) -> HttpResponse:
    """It is one device's choice and no part of play, so a cookie keeps it and not the log."""
    me = seat(request, campaign_id)
    fetch(me, Showing.objects.all(), showing_id)
    request.COOKIES[PUT_AWAY] = value = "" if "look_again" in request.POST else str(showing_id)
    response = show_result(request, me, None)
    table = me.campaign.get_absolute_url()
    response.set_cookie(PUT_AWAY, value, timedelta(days=30), path=table, samesite="Lax")
    return response
