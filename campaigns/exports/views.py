"""Downloading, uploading, and moving a character."""

from collections.abc import Callable
from typing import IO, Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.exports import (
    catalogue,
    characters,
    exporting,
    importing,
    markdown,
    progress,
    uploads,
)
from campaigns.exports.downloads import download
from campaigns.exports.forms import MoveForm, SeatForm, UploadForm
from campaigns.models import Campaign, Member
from campaigns.web import Page, fetch, page, seat
from campaigns.web.access import check_role, signed_in
from campaigns.web.form_pages import form_page, form_view, posted
from rules.refusal import Refusal


def _has_no_secrets_from(me: Member) -> bool:
    return me.is_gm or me.campaign.solo


def _owns(me: Member, character: Any) -> bool:
    """One who is only lent a character can't take it away."""
    return me.is_gm or character.player_id == me.pk


def _my_character(me: Member, sort: str, pk: int) -> Any:
    if sort not in catalogue.characters:
        raise Http404("There is no such kind of character.")
    kind = catalogue.characters[sort]
    character = fetch(me, kind.model.objects.filter(kind.only), pk)
    if not _owns(me, character):
        raise PermissionDenied("That is someone else's character.")
    return character


@page()
def exports(me: Member, query: QueryDict) -> Page:
    rows = [
        {
            "name": str(row),
            "sort": sort,
            "id": row.pk,
            "own": _owns(me, row),
            "print": reverse(kind.print_route, args=[me.campaign_id, row.pk]),
        }
        for sort, kind in catalogue.characters.items()
        for row in kind.run_by(me)
    ]
    context = {"characters": rows, "whole": _has_no_secrets_from(me)}
    printouts = [each for listed in catalogue.printouts for each in listed(me)]
    return Page("exports/exports.html", context | {"printouts": printouts})


@require_safe
@never_cache
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    me = seat(request, campaign_id)
    check_role(me, gm=not me.campaign.solo)
    return download(exporting.campaign_file(me.campaign), me.campaign.name)


@require_safe
@never_cache
def export_log(request: HttpRequest, campaign_id: int) -> HttpResponse:
    me = seat(request, campaign_id)
    return download(markdown.log(me), f"{me.campaign.name} log", "md")


@require_safe
@never_cache
def export_character(
    request: HttpRequest, campaign_id: int, sort: str, character_id: int
) -> HttpResponse:
    me = seat(request, campaign_id)
    character = _my_character(me, sort, character_id)
    file = exporting.character_file(character, secrets=_has_no_secrets_from(me))
    return download(file, character.name)


def _upload(request: HttpRequest) -> UploadForm:
    return UploadForm(posted(request), request.FILES or None)


@form_view
def import_campaign(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), _upload(request)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            return _import(request, file, importing.only_seat)
        except importing.WhichSeat as question:
            uploads.keep(user, file, question.choices)
            return redirect("import-seat")
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return form_page(request, "exports/import_campaign.html", form=form)


@form_view
@never_cache
def import_seat(request: HttpRequest) -> HttpResponse:
    """The second step, for a campaign with several GMs."""
    user = signed_in(request)
    if not (upload := uploads.find(user)):
        messages.info(request, "No file is waiting to be imported. Choose one.")
        return redirect("import-campaign")
    form = SeatForm(posted(request), upload)
    if form.is_valid():
        try:
            done = _import(request, upload.open(), lambda choices: form.cleaned_data["seat"])
        except Refusal as refusal:
            form.add_error("seat", str(refusal))
        else:
            uploads.discard(user)
            return done
    return form_page(request, "exports/import_seat.html", form=form)


def _import(
    request: HttpRequest, file: IO[bytes], choose_seat: Callable[[importing.Seats], int]
) -> HttpResponse:
    user = signed_in(request)
    with progress.shown_to(user) as shown:
        campaign = importing.import_campaign(file, user, shown, choose_seat=choose_seat)
    back = (
        " The others get back in with the new QR code on the Players page:"
        " they scan it and choose “I've played before”."
    )
    messages.success(request, f"{campaign} is imported.{'' if campaign.solo else back}")
    return redirect("arrive", campaign.pk)


@require_safe
@never_cache
def import_progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"percent": progress.percent_for(signed_in(request))})


@form_view
def import_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    me, form = seat(request, campaign_id), _upload(request)
    if form.is_valid():
        try:
            arrived = characters.import_character(me, form.cleaned_data["file"])
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            messages.success(request, f"{arrived} is imported.")
            return redirect(arrived)
    where = {"campaign": me.campaign.name, "campaign_id": campaign_id}
    return form_page(request, "exports/import_character.html", form=form, **where)


@form_view
def move_character(
    request: HttpRequest, campaign_id: int, sort: str, character_id: int
) -> HttpResponse:
    me = seat(request, campaign_id)
    character = _my_character(me, sort, character_id)
    others = Member.objects.filter(user=me.user_id).exclude(campaign=campaign_id)
    form = MoveForm(posted(request), Campaign.objects.filter(pk__in=others.values("campaign")))
    if form.is_valid():
        there = seat(request, form.cleaned_data["to"].pk)
        try:
            moved = characters.move_character(character, me, there)
        except Refusal as refusal:
            form.add_error("to", str(refusal))
        else:
            messages.success(request, f"{moved} has moved to {there.campaign}.")
            return redirect(moved if _owns(there, moved) else there.campaign)
    about = {
        "name": character.name,
        "campaign": "solo play" if me.campaign.solo else me.campaign.name,
        "campaign_id": campaign_id,
        "barbarian_id": character_id if sort == "barbarian" else None,
        "keeps_book": _has_no_secrets_from(me),
    }
    return form_page(request, "exports/move.html", form=form, **about)
