"""Choosing a spell, aiming it and casting it, whichever way it is cast."""

from dataclasses import replace

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act, Stale
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, editor, tap
from campaigns.web.fragments import fragment
from rules import words
from rules.refusal import Refusal
from sheets.actions import conditions, effects
from sheets.forms.targets import read_targets, with_typed_healing
from sheets.views.access import stats_of, stats_to_act
from spellbooks import rulings
from spellbooks.actions import spellcasting
from spellbooks.actions.spellcasting import Landing
from spellbooks.casters import Caster
from spellbooks.display import aiming
from spellbooks.forms.landing import LandingForm
from spellbooks.models import Casting
from spellbooks.ways import WAYS, SpellPlan, way_of
from spellbooks.ways.words import Words

# What a page may send to say which spell it means. Each way reads its own.
PLAN_KEYS = ("way", "spell", "item", "word", "name", "keep")


def _caster(me: Member, creature_id: int) -> Caster:
    return Caster.of(stats_of(me, creature_id), me.campaign)


def _plan(caster: Caster, data: QueryDict) -> SpellPlan:
    key = data.get("way", Words.key)
    if key not in WAYS:
        raise Refusal("Choose a spell first.")
    plan = way_of(caster, key).plan(data)
    ruling = rulings.ruling_on(Casting(**plan.fields), caster.campaign)
    return (
        replace(plan, name=ruling.name) if ruling and ruling.name and not data.get("name") else plan
    )


def _carried(data: QueryDict, *more: str) -> list[tuple[str, str]]:
    return [(key, str(value)) for key in (*PLAN_KEYS, *more) for value in data.getlist(key)]


@fragment()
def draft(me: Member, query: QueryDict, creature_id: int) -> Page:
    """The spell that the tapped Words would make."""
    caster = _caster(me, creature_id)
    context: dict[str, object] = {}
    try:
        if query.get("word"):
            plan = _plan(caster, query)
            stronger = words.suggested_level(caster.level, len(plan.cost["words"]))
            context = aiming.preview(me, caster, plan) | {
                **plan.cost,
                "level": caster.level,
                "guide": aiming.guide(caster.level),
                "suggested": aiming.guide(stronger) if stronger > caster.level else "",
            }
            spellcasting.check(caster, plan)
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    return Page("spellbooks/draft.html", context)


@fragment()
def aim(me: Member, query: QueryDict, creature_id: int) -> Page:
    """What a listed spell will do, and whom to cast it on."""
    caster = _caster(me, creature_id)
    context = aiming.preview(me, caster, _plan(caster, query))
    return Page("spellbooks/aim.html", context | {"carried": _carried(query)})


def _back_to_the_fight(entry: Entry) -> str:
    """For a player who has declared. Anyone else stays where they are."""
    declared = entry.round and entry.member and not entry.member.is_gm
    return reverse("fight", args=[entry.campaign_id]) if declared else ""


def _check_form_is_current(act: Act, data: QueryDict) -> None:
    """The same tap declares a spell in a fight, and spends it outside one."""
    drawn_in_a_fight = data.get("in_fight")
    if drawn_in_a_fight == "no" and act.campaign.round:
        raise Stale("A fight has begun, so nothing was cast or spent. Declare the spell instead.")
    if drawn_in_a_fight == "yes" and not act.campaign.round:
        raise Stale("The fight has ended, so nothing was declared or spent. Check the spell again.")


@tap(then=_back_to_the_fight)
def cast(act: Act, data: QueryDict, creature_id: int) -> None:
    caster = Caster.of(stats_to_act(act.me, creature_id), act.campaign)
    _check_form_is_current(act, data)
    plan, anyway = _plan(caster, data), data.get("answer") == ANYWAY
    targets = read_targets(act.me, caster.who.creature, data)
    # In a fight a spell takes its turn, unless the GM says that it goes off at once.
    if act.campaign.round and not (act.me.is_gm and "at_once" in data):
        spellcasting.declare(act, caster, plan, targets, anyway=anyway)
        return
    does = with_typed_healing(rulings.effects_of(Casting(**plan.fields), act.campaign)[0], data)
    if not act.me.is_gm:
        spellcasting.check(caster, plan)  # "No slot is left" matters more than "isn't hurt".
    effects.check_outside_a_fight(act, does, targets)
    spellcasting.cast_now(act, caster, plan, Landing(does, targets), anyway=anyway)


@editor(gm=True, with_query=True)
def cast_as_ruled(me: Member, data: QueryDict | None, query: QueryDict, creature_id: int) -> Editor:
    """It goes off at once, with whatever the GM changes."""
    caster, asked = _caster(me, creature_id), query if data is None else data
    plan = _plan(caster, asked)
    way_of(caster, plan.way).check_is_complete(plan)
    form = LandingForm(data, me, caster, Casting(creature=caster.who.creature, **plan.fields))
    form.carried = _carried(asked, *(choice.name for choice in plan.choices))

    def save(act: Act) -> None:
        spellcasting.cast_now(
            act, caster, plan, form.landing(), anyway=asked.get("answer") == ANYWAY
        )

    return Editor(
        f"{caster.who.creature}: {plan.name}",
        form,
        save,
        "It goes off",
        rolls=True,
        suggestions=conditions.COMMON,
        template="spellbooks/landing.html",
    )


@tap()
def take_back(act: Act, data: QueryDict, creature_id: int) -> None:
    spellcasting.take_back(act, _caster(act.me, creature_id))
