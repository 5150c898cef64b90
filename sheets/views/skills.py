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
from sheets.forms.skills import SkillForm, TurnForm
from sheets.models import Knack
from sheets.views.access import stats_of, stats_to_act


def _my_skill(me: Member, skill_id: int) -> Knack:
    skill = fetch(me, Knack.objects.select_related("creature"), skill_id)
    access.my_creature(me, skill.creature_id)
    return skill


@editor()
def add_skill(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    creature = access.my_creature(me, creature_id)
    form = SkillForm(data, Knack())
    return Editor(
        "A counter or a roll",
        form,
        lambda act: skills.save(act, creature, None, form.edits()),
        "Add",
    )


@editor()
def edit_skill(me: Member, data: QueryDict | None, skill_id: int) -> Editor:
    skill = _my_skill(me, skill_id)
    form = SkillForm(data, skill)
    return Editor(
        skill.name,
        form,
        lambda act: skills.save(act, skill.creature, skill, form.edits()),
        remove_url=reverse("drop-skill", args=[me.campaign_id, skill_id]),
    )


@tap()
def drop_skill(act: Act, data: QueryDict, skill_id: int) -> None:
    skills.drop(act, _my_skill(act.me, skill_id))


@tap()
def count_skill(act: Act, data: QueryDict, skill_id: int) -> None:
    skills.count(act, _my_skill(act.me, skill_id), 1 if data.get("by") == "1" else -1)


@tap()
def roll_skill(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_of(act.me, creature_id)
    if who.out_cold:  # One who is only held can still listen, or recall some lore.
        helpless.allow_action(act, who, anyway=data.get("answer") == ANYWAY)
    skills.roll(act, who, data.get("name", ""))


@tap()
def turn_undead(act: Act, data: QueryDict, creature_id: int) -> None:
    cleric = stats_to_act(act.me, creature_id)
    helpless.allow_action(act, cleric, anyway=data.get("answer") == ANYWAY)
    skills.turn_undead(act, cleric, HitDice.parse(clean(TurnForm(data))["hit_dice"]))
