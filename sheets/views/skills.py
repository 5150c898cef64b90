"""Counters, named rolls, turning undead, and light."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, fetch, tap
from rules.exploring import BURNS
from rules.monsters import HitDice
from rules.refusal import Refusal
from sheets import access
from sheets.actions import helpless, light, skills
from sheets.forms.skills import BearerForm, KnackForm, TurnForm
from sheets.models import Knack, Light
from sheets.views.playing import able_figures, figures_of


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


@tap(gm=True)
def kindle(act: Act, data: QueryDict) -> None:
    if data.get("kind") not in BURNS:
        raise Refusal("Light a torch or a lantern.")
    picked = access.my_creatures(act.me, clean(BearerForm(data))["who"])
    able = [c for c in picked if c.health.standing and not (c.away or c.is_monster)]
    if picked and not able:
        raise Refusal(f"{picked[0]} can't carry the party's light. Pick someone else, or nobody.")
    light.kindle(act, str(data["kind"]), bearer=next(iter(able), None))


@tap()
def kindle_item(act: Act, data: QueryDict, item_id: int) -> None:
    item = access.my_item(act.me, item_id)
    if not light.kind_of(item) or not item.quantity or item.secret:
        raise Refusal(f"{item} can't be lit as the party's torch or lantern.")
    light.kindle(act, light.kind_of(item), item)


@tap()
def tend_light(act: Act, data: QueryDict, light_id: int) -> None:
    """Anyone at the table can pinch out a light."""
    found = fetch(act.me, Light.objects.select_related("bearer"), light_id)
    if data.get("do") == "discard":
        light.discard(act, found)
    else:
        light.set_burning(act, found, data.get("do") == "light")
