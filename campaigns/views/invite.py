"""The GM's Players page: the join link, and requests for a seat."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.act import Act
from campaigns.actions import join
from campaigns.display import join_links
from campaigns.live.hub import hub
from campaigns.models import Member, Reclaim
from campaigns.web import Page, fetch, page, seat, tap
from campaigns.web.taps import refuse
from rules.refusal import Refusal


@page(gm=True)
def players(me: Member, query: QueryDict) -> Page:
    here = hub.players_here(me.campaign_id)
    members = Member.objects.filter(campaign=me.campaign_id).select_related("user")
    people = [
        {
            "id": m.pk,
            "is_me": m.pk == me.pk,
            "name": m.name,
            "is_gm": m.is_gm,
            "guest": m.user.is_guest,
            "live": m.pk in here,
        }
        for m in members.order_by("role", "name")
    ]
    # The invitation's id holds the code, so that the page fetches it again after a reset.
    return Page("campaigns/players.html", {"people": people, "code": me.campaign.join_code})


@require_http_methods(["GET", "POST"])
@never_cache
def invitation(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The QR code and its address. A POST lets phones in, or shuts them out."""
    me = seat(request, campaign_id, gm=True)
    if request.method == "POST":
        try:
            join_links.let_phones_in(request, request.POST.get("phones") != "out")
        except Refusal as refusal:
            return refuse(request, refusal)
    context = join_links.to(request, reverse("join", args=[me.campaign.join_code]))
    return render(request, "campaigns/invitation.html", context | {"campaign_id": campaign_id})


@tap(gm=True)
def reset_join_link(act: Act, data: QueryDict) -> None:
    join.reset_join_link(act)


@tap(gm=True)
def answer(act: Act, data: QueryDict, reclaim_id: int) -> None:
    request = fetch(act.me, Reclaim.objects.select_related("member", "user"), reclaim_id)
    join.answer(act, request, approve=data.get("answer") == "yes")
