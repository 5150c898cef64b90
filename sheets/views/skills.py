"""Counters, named rolls and turning undead."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, fetch, tap
from rules.monsters import HitDice
from sheets import access
from sheets.actions import helpless, skills
from sheets.forms.skills import KnackForm, TurnForm
from sheets.models import Knack
from sheets.views.access import able_figures, figures_of


def _my_knack(me: Member, knack_id: int) -> Knack:
    knack = fetch(me, Knack.objects.select_related("creature"), knack_id)
    access.my_creature(me, knack.creature_id)
    return knack


@editor()
def add_knack(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    creature = access.my_creature(me, creature_id)
    form = KnackForm(data, Knack())
    return Editor(
        "A counter or a roll",
        form,
        lambda act: skills.save(act, creature, None, form.edits()),
        "Add",
    )


@editor()
def edit_knack(me: Member, data: QueryDict | None, knack_id: int) -> Editor:
    knack = _my_knack(me, knack_id)
    form = KnackForm(data, knack)
    return Editor(
        knack.name,
        form,
        lambda act: skills.save(act, knack.creature, knack, form.edits()),
        remove_url=reverse("drop-knack", args=[me.campaign_id, knack_id]),
    )


@tap()
def drop_knack(act: Act, data: QueryDict, knack_id: int) -> None:
    skills.drop(act, _my_knack(act.me, knack_id))


@tap()
def count_knack(act: Act, data: QueryDict, knack_id: int) -> None:
    skills.count(act, _my_knack(act.me, knack_id), 1 if data.get("by") == "1" else -1)


@tap()
def roll_knack(act: Act, data: QueryDict, creature_id: int) -> None:
    who = figures_of(act.me, creature_id)
    if who.out_cold:  # One who is only held can still listen, or recall some lore.
        helpless.allow_action(act, who, anyway=data.get("answer") == ANYWAY)
    skills.roll(act, who, data.get("name", ""))


@tap()
def turn_undead(act: Act, data: QueryDict, creature_id: int) -> None:
    cleric = able_figures(act.me, creature_id)
    helpless.allow_action(act, cleric, anyway=data.get("answer") == ANYWAY)
    skills.turn_undead(act, cleric, HitDice.parse(clean(TurnForm(data))["hit_dice"]))
