"""The live stream, the dice box and the house rules."""

from dataclasses import asdict

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.act import Act
from campaigns.actions import dice_box
from campaigns.forms.campaign import DiceBoxForm, HouseRulesForm, PresetForm
from campaigns.live.hub import Listener
from campaigns.live.streams import SCOPE_KEY
from campaigns.models import Campaign, Member
from campaigns.models.campaign import SWITCHES
from campaigns.web import Editor, Page, clean, editor, page, seat, tap
from rules.house_rules import PRESETS


@require_GET
@never_cache
def stream(request: HttpRequest, campaign_id: int) -> HttpResponse:
    me = seat(request, campaign_id)
    if scope := request.META.get("asgi.scope"):
        scope[SCOPE_KEY] = Listener(campaign_id, me.pk, me.user_id, me.is_gm, me.revision)
    # Under a plain WSGI server this body is all there is, and the browser's retries are a poll.
    body = f"retry: 1000\ndata: {me.revision}\n\n"
    return HttpResponse(body, "text/event-stream", headers={"X-Accel-Buffering": "no"})


@tap()
def roll(act: Act, data: QueryDict) -> None:
    form = clean(DiceBoxForm(data))
    if form["secret"] and not act.me.is_gm:
        raise PermissionDenied("Only the GM rolls in secret.")
    dice_box.roll(act, form["roll"], str(data["roll"]).strip(), secret=form["secret"])


def _switch(campaign: Campaign, name: str) -> dict[str, str]:
    field = Campaign.field(name)
    return {
        "label": str(field.verbose_name),
        "value": getattr(campaign, f"get_{name}_display")(),
        "help": str(field.help_text),
    }


@page()
def house_rules(me: Member, query: QueryDict) -> Page:
    context = {
        "switches": [_switch(me.campaign, name) for name in SWITCHES],
        "presets": {name: house == me.campaign.house for name, house in PRESETS.items()},
    }
    return Page("campaigns/house_rules.html", context)


@tap(gm=True)
def use_preset(act: Act, data: QueryDict) -> None:
    name = clean(PresetForm(data))["preset"]
    if act.change(act.campaign, **asdict(PRESETS[name])):
        act.say(f"The house rules are now the {name} preset.")


@editor(gm=True)
def edit_house_rules(me: Member, data: QueryDict | None) -> Editor:
    form = HouseRulesForm(data, me.campaign)

    def save(act: Act) -> None:
        for name, value in form.edits().items():
            if not act.change(act.campaign, **{name: value}):
                continue
            if name == "name":
                act.say(f"The campaign is now called {value}.")
            elif name == "open_odds":
                act.say(f"Players {'now' if value else 'no longer'} see their chance to hit.")
            else:
                act.say("House rule: {label}: {value}.".format(**_switch(act.campaign, name)))

    return Editor("House rules", form, save)
