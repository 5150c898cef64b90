from django import forms
from django.utils.html import format_html

from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Read, like
from campaigns.models import Campaign
from campaigns.models.campaign import SWITCHES
from rules.dice import parse
from rules.house_rules import PRESETS

ABOUT_PRESETS = {
    "Phased": "Both sides go through each round's phases together. Spells are made of Magic Words.",
    "B/X": "One side acts, and then the other. Spells are memorised.",
    "BCPRPG": "Everyone has a turn of their own. Spells use magic dice, and gear fills slots.",
}


class PresetForm(Form):
    preset = forms.ChoiceField(
        label="House rules",
        choices=[
            (name, format_html("<b>{}.</b> {}", name, ABOUT_PRESETS[name])) for name in PRESETS
        ],
        widget=forms.RadioSelect,
        initial="Phased",
        help_text="You can change this later, whole or one rule at a time.",
    )


class NewCampaignForm(PresetForm):
    name = like(Campaign, "name", label="Campaign name")
    field_order = ["name"]


class HouseRulesForm(EditForm):
    name = like(Campaign, "name", label="Campaign name")

    def __init__(self, data: object, campaign: Campaign) -> None:
        super().__init__(
            data, {name: getattr(campaign, name) for name in ("name", *SWITCHES, "open_odds")}
        )
        self.fields |= {name: like(Campaign, name) for name in (*SWITCHES, "open_odds")}


class DiceBoxForm(forms.Form):
    roll = Read(parse, error_messages={"required": "Type some dice, such as 2d6+1."})
    secret = forms.BooleanField(required=False)
