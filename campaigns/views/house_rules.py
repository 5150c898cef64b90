"""The house rules page, and its presets."""

from dataclasses import asdict

from django.http import QueryDict

from campaigns.act import Act
from campaigns.forms.campaign import ABOUT_PRESETS, HouseRulesForm, PresetForm
from campaigns.models import Campaign, Member
from campaigns.models.campaign import SWITCHES
from campaigns.web import Editor, Page, clean, editor, page, tap
from rules.house_rules import PRESETS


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
        "open_odds": me.campaign.open_odds,
        "presets": {name: house == me.campaign.house for name, house in PRESETS.items()},
        "about_the_preset": next(
            (ABOUT_PRESETS[name] for name, house in PRESETS.items() if house == me.campaign.house),
            "",
        ),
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
