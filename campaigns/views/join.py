"""The join link, seen from a phone."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns import runner
from campaigns.act import Act
from campaigns.actions import join
from campaigns.forms.accounts import JoinForm
from campaigns.models import Campaign, Member, Reclaim, User
from campaigns.views.switch_user import sign_in_as
from campaigns.web.access import signed_in
from campaigns.web.form_pages import form_page, form_view, posted
from campaigns.web.htmx import HtmxRequest
from rules.refusal import Refusal

LEFT_BEHIND = (
    "Your seat is back. To bring your other games here too, "
    "enter your old recovery code from “Your tables and account”, in the menu."
)


def _invited(code: str) -> Campaign:
    campaign = Campaign.objects.filter(join_code=code, solo=False).first()
    if campaign is None:
        raise Http404("This join link has been reset or mistyped. Ask the GM for the current one.")
    return campaign


def _seated(request: HttpRequest, campaign: Campaign) -> bool:
    return Member.objects.filter(campaign=campaign, user=request.user.pk or 0).exists()


def _as_someone(
    request: HttpRequest, campaign: Campaign, name: str, action: Callable[[Act, User], None]
) -> None:
    """Act as whoever is signed in, or else as a new guest, who is kept only if it works."""
    known = request.user if isinstance(request.user, User) else None
    with transaction.atomic():
        user = known or join.new_guest(name)
        runner.run(runner.visitor(campaign, name), lambda act: action(act, user))
    if not known:
        sign_in_as(request, user)


def _offered(request: HttpRequest) -> dict[str, str]:
    name = join.last_name_used(request.user) if isinstance(request.user, User) else ""
    return {"name": name}


def _join_page(
    request: HttpRequest, campaign: Campaign, form: JoinForm, refusal: str = ""
) -> HttpResponse:
    return form_page(
        request,
        "campaigns/join.html",
        campaign=campaign.name,
        code=campaign.join_code,
        form=form,
        guests=join.guests(campaign).values("pk", "name"),
        refusal=refusal,
    )


@login_not_required
@form_view
@never_cache
def join_table(request: HttpRequest, code: str) -> HttpResponse:
    campaign = _invited(code)
    if _seated(request, campaign):
        return redirect("arrive", campaign.pk)
    form = JoinForm(posted(request), initial=_offered(request))
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            _as_someone(request, campaign, name, lambda act, user: join.join(act, user, name))
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            return redirect("arrive", campaign.pk)
    return _join_page(request, campaign, form)


@login_not_required
@require_POST
def come_back(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    campaign = _invited(code)
    if _seated(request, campaign):
        return redirect("arrive", campaign.pk)
    name = join.guests(campaign).filter(pk=member_id).values_list("name", flat=True).first()
    try:
        _as_someone(request, campaign, name or "", lambda a, u: join.request_seat(a, u, member_id))
    except Refusal as refusal:
        return _join_page(request, campaign, JoinForm(initial=_offered(request)), str(refusal))
    return redirect("waiting", code)


@require_safe
@never_cache
def waiting(request: HtmxRequest, code: str) -> HttpResponse:
    campaign = _invited(code)
    asked = Reclaim.objects.filter(campaign=campaign, user=signed_in(request))
    request_ = asked.values("member__name", "code").first()
    if request.htmx:
        return HttpResponse(status=204) if request_ else HttpResponseClientRefresh()
    if _seated(request, campaign):
        if signed_in(request).has_games_left_behind:
            messages.info(request, LEFT_BEHIND)
        return redirect("arrive", campaign.pk)
    return render(request, "campaigns/waiting.html", {"asked": request_, "code": code})
