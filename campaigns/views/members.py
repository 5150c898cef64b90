"""Removing a member, changing their role, and archiving or restoring the campaign."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import runner
from campaigns.act import Act
from campaigns.actions import members
from campaigns.models import Member
from campaigns.web import fetch, tap
from campaigns.web.access import NO_SEAT, check_role, signed_in
from rules.refusal import Refusal


def _someone_else(act: Act, member_id: int) -> Member:
    seat = fetch(act.me, Member.objects.all(), member_id)
    if seat.pk == act.me.pk:
        raise Refusal("Another GM has to do that to your own seat.")
    return seat


@tap(gm=True)
def remove(act: Act, data: QueryDict, member_id: int) -> None:
    members.remove(act, _someone_else(act, member_id))


@tap(gm=True)
def set_role(act: Act, data: QueryDict, member_id: int) -> None:
    seat = _someone_else(act, member_id)
    if data.get("role") not in Member.Role.values:
        raise Refusal("A seat is either a GM's or a player's.", "role")
    members.set_role(act, seat, Member.Role(str(data["role"])))


@tap(gm=True, then=lambda entry: reverse("home"))
def archive(act: Act, data: QueryDict) -> None:
    members.archive(act, True)


@require_POST
def restore(request: HttpRequest, campaign_id: int) -> HttpResponse:
    # Not a tap, since to those an archived table doesn't exist.
    me = Member.objects.filter(campaign=campaign_id, user=signed_in(request)).first()
    if me is None:
        raise Http404(NO_SEAT)
    check_role(me, gm=True)
    runner.run(me, lambda act: members.archive(act, False))
    messages.success(request, f"{me.campaign} is back, as it was left.")
    return redirect("home")
