"""Making characters."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Entry, Member
from campaigns.web import Editor, editor, tap
from sheets.actions import creation, random_characters
from sheets.forms.creation import NewcomerForm, TypeInForm
from sheets.forms.origins import ancestry_names
from sheets.models import Creature


def _to_new_sheet(entry: Entry) -> str:
    return reverse("sheet", args=[entry.campaign_id, entry.added(Creature)])


@editor(then=_to_new_sheet)
def roll_up(me: Member, data: QueryDict | None) -> Editor:
    form = NewcomerForm(data, me)

    def save(act: Act) -> None:
        creation.roll_up(act, form.cleaned_data["name"], form.player)

    return Editor("Roll up an adventurer", form, save, "Roll", rolls=True)


@tap(then=_to_new_sheet)
def roll_one(act: Act, data: QueryDict) -> None:
    random_characters.roll_one(act, None if act.me.is_gm else act.me)


@editor(then=_to_new_sheet)
def type_in(me: Member, data: QueryDict | None) -> Editor:
    form = TypeInForm(data, me)

    def save(act: Act) -> None:
        name, hp, ac, gear = (form.cleaned_data[n] for n in ("name", "hp", "ac", "gear"))
        most, left = (hp.max_hp, hp.hp) if hp else (None, None)
        creation.type_in(
            act,
            name,
            form.player,
            form.sheet,
            hp=most,
            hp_left=left,
            ac=ac,
            gear=gear or [],
            anyway=form.data.get("answer") == ANYWAY,
        )

    suggestions = ancestry_names(me.campaign)
    return Editor("Type in a paper sheet", form, save, "Join the party", suggestions=suggestions)
