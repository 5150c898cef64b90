"""Solo play: starting a game, inviting someone to, and the list of dead barbarians."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.accounts import sign_in_links
from campaigns.actions import join
from campaigns.display import join_links
from campaigns.models import User
from campaigns.views.accounts import offer_phones
from campaigns.views.switch_user import sign_in_as
from campaigns.web.access import signed_in
from campaigns.web.form_pages import form_page, form_view, posted
from gamebooks.actions import solo
from gamebooks.actions.playthroughs import playthroughs
from gamebooks.forms import StartForm
from gamebooks.models import Invitation, new_code
from rules.refusal import Refusal
from sheets.barbarians import access, display


@form_view
@never_cache
def start_solo_game(request: HttpRequest) -> HttpResponse:
    user, query = signed_in(request), request.GET
    form = StartForm(posted(request), user, query.get("book", ""), query.get("undo", ""))
    if form.is_valid():
        try:
            return redirect(solo.start(user, **form.game))
        except Refusal as refusal:
            form.add_error("book", str(refusal))
    return form_page(
        request,
        "gamebooks/start.html",
        form=form,
        living=_living(user),
        recovery_code=sign_in_links.recovery_code(user),
    )


def _living(user: User) -> list[dict[str, object]]:
    living = access.played_by(user).filter(might__gt=0)
    reading = playthroughs().filter(barbarian__in=living, closed=False)
    where = {p.barbarian_id: f"{p.edition}: {p.place['passage']}" for p in reading}
    return [
        display.card(barbarian)
        | {
            "url": barbarian.get_absolute_url(),
            "where": where.get(barbarian.pk, "Free play"),
            "table": "" if barbarian.campaign.solo else barbarian.campaign.name,
        }
        for barbarian in living
    ]


@require_safe
def fallen(request: HttpRequest) -> HttpResponse:
    dead = access.played_by(signed_in(request)).filter(might=0).order_by("-experience", "-pk")
    hall = [
        display.card(barbarian)
        | {
            "url": reverse("journal", args=[barbarian.campaign_id, barbarian.pk]),
            "strict": barbarian.campaign.solo and not barbarian.campaign.forgiving,
        }
        for barbarian in dead
    ]
    return render(request, "gamebooks/fallen.html", {"hall": hall})


@form_view
@never_cache
def invite(request: HttpRequest) -> HttpResponse:
    """The host's QR code. A POST makes the invitation, resets it, or lets phones in."""
    host = signed_in(request)
    if not host.may_start_campaigns:
        raise PermissionDenied("Only GMs invited by whoever runs this Wardrum can invite people.")
    if request.method == "POST":
        offer_phones(request)
        Invitation.objects.get_or_create(host=host)
        if "reset" in request.POST:
            Invitation.objects.filter(host=host).update(code=new_code())
            messages.success(request, "The old link no longer works. Its guests stay in.")
        return redirect("invite-solo")
    invitation = Invitation.objects.filter(host=host).first()
    way = join_links.to(request, reverse("join-solo", args=[invitation.code])) if invitation else {}
    return render(request, "gamebooks/invite.html", way)


@login_not_required
@form_view
@never_cache
def accept_invitation(request: HttpRequest, invitation: str) -> HttpResponse:
    found = Invitation.objects.filter(code=invitation, host__is_active=True).first()
    if found is None or not found.host.may_start_campaigns:
        raise Http404("This invitation has been reset or mistyped. Ask for the current one.")
    if request.user.is_authenticated:
        return redirect("solo")
    form = StartForm(posted(request), None)
    if not form.is_valid():
        return form_page(request, "gamebooks/join.html", form=form)
    with transaction.atomic():
        guest = join.new_guest(form.game["name"])
        barbarian = solo.start(guest, **form.game)
    sign_in_as(request, guest)
    return redirect(barbarian)
