"""The list of one's tables, and starting another."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import runner
from campaigns.forms.campaign import NewCampaignForm
from campaigns.models import Entry, Member
from campaigns.web.access import signed_in
from campaigns.web.form_pages import form_page, form_view, posted
from rules.house_rules import PRESETS
from rules.refusal import Refusal


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    seats = Member.objects.filter(user=signed_in(request), campaign__solo=False)
    log = Entry.objects.filter(campaign=OuterRef("campaign_id")).order_by("-pk")
    tables = seats.order_by("campaign__name", "-pk").values(
        "campaign_id", "campaign__name", "name", "role", played=Subquery(log.values("at")[:1])
    )
    context = {
        "tables": tables.filter(campaign__archived=False),
        "archived": tables.filter(campaign__archived=True, role=Member.Role.GM),
        "a_minute_ago": timezone.now() - timedelta(minutes=1),
        "is_a_gm": seats.filter(role=Member.Role.GM).exists(),
    }
    return render(request, "campaigns/home.html", context)


@form_view
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.may_start_campaigns:
        raise PermissionDenied("Only GMs invited by whoever runs this Wardrum can start campaigns.")
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        name, house = form.cleaned_data["name"], PRESETS[form.cleaned_data["preset"]]
        try:
            return redirect(runner.start_campaign(user, name, house).campaign)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return form_page(request, "campaigns/new_campaign.html", form=form)
