"""The page of game nights."""

from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from adventures.models.nights import Night
from adventures.nights import actions, display, recap
from adventures.nights.forms import LongNotesForm, RecapForm
from campaigns.act import Act, Stale
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, clean, editor, fetch, page, seat, tap
from campaigns.web.htmx import HtmxRequest
from campaigns.web.taps import perform, refuse
from rules.refusal import Refusal


def _night(me: Member, night_id: int) -> Night:
    return fetch(me, Night.objects.all(), night_id)


@page()
def nights(me: Member, query: QueryDict) -> Page:
    start = query.get("from", "")
    number = int(start) if start.isdecimal() and len(start) < 10 else None
    return Page("adventures/nights/nights.html", display.nights_page(me, number))


@tap(gm=True)
def write_notes(act: Act, data: QueryDict) -> None:
    actions.write_notes(act, **clean(LongNotesForm(data)))


@require_POST
def end_night(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    """Not a plain `@tap`, since the recap is drafted before the write lock is taken."""
    me = seat(request, campaign_id, gm=True)
    earlier = display.nights_of(me.campaign)
    number = display.tonights_number(earlier)
    log = Entry.objects.filter(campaign=campaign_id).values_list("pk", flat=True)
    after, last = earlier[-1].last_entry_id if earlier else 0, log.order_by("-pk").first()
    draft = recap.draft(me.campaign, after, last or 0)

    def end_it(act: Act) -> None:
        if request.POST.get("number", str(number)) != str(number):
            raise Stale("That night has already been ended.")
        if last is None:
            raise Refusal("Nothing has happened yet.")
        actions.end_night(act, number, last, draft)

    try:
        return perform(request, me, end_it, lambda entry: reverse("nights", args=[campaign_id]))
    except Refusal as refusal:
        return refuse(request, refusal)


@tap(gm=True)
def write_draft(act: Act, data: QueryDict, night_id: int) -> None:
    actions.write_draft(act, _night(act.me, night_id), **clean(LongNotesForm(data)))


@tap(gm=True)
def publish(act: Act, data: QueryDict, night_id: int) -> None:
    """What is published is what the GM has before them, whether or not it has saved itself yet."""
    night = _night(act.me, night_id)
    if "text" in data:
        actions.write_draft(act, night, **clean(LongNotesForm(data)))
    actions.publish(act, night)


@tap(gm=True)
def withdraw(act: Act, data: QueryDict, night_id: int) -> None:
    actions.withdraw(act, _night(act.me, night_id))


@editor(gm=True)
def edit_recap(me: Member, data: QueryDict | None, night_id: int) -> Editor:
    night = _night(me, night_id)
    form = RecapForm(data, {"recap": night.recap})

    def save(act: Act) -> None:
        if edits := form.edits():
            actions.edit_recap(act, night, **edits)

    return Editor(str(night), form, save)
