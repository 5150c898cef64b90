"""Taps that play a creature: hit points, rolls, conditions and levels."""

from functools import partial

from django.http import QueryDict

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, fetch, tap
from rules.dice import parse
from rules.refusal import Refusal
from sheets import access, stats
from sheets.actions import (
    afflictions,
    conditions,
    damage_reduction,
    helpless,
    hit_points,
    levels,
    rolls,
)
from sheets.forms.playing import (
    CheckForm,
    ConditionForm,
    EarnForm,
    EndConditionForm,
    HitPointsForm,
    LevelForm,
    PickedForm,
    RenameForm,
    SaveForm,
    SaveOrForm,
)
from sheets.models import Creature, Effect
from sheets.stats import Stats


def figures_of(me: Member, creature_id: int) -> Stats:
    return stats.load_one(access.my_creature(me, creature_id), me.campaign.house)


def able_figures(me: Member, creature_id: int) -> Stats:
    """For something that the creature does by choice."""
    who = figures_of(me, creature_id)
    if who.raging and not me.is_gm:
        raise Refusal(f"{who.creature} is raging. The GM acts for the beast until it passes.")
    return who


@tap()
def change_hit_points(act: Act, data: QueryDict) -> None:
    form = clean(HitPointsForm(data))
    change = hit_points.heal if form["heal"] else hit_points.hurt
    change(act, access.my_creatures(act.me, form["who"]), form["amount"] or parse("1"))


@tap()
def save(act: Act, data: QueryDict) -> None:
    form = clean(SaveForm(data))
    creatures = access.my_creatures(act.me, form["who"])
    rolls.save(act, stats.load(creatures, act.campaign.house), form["against"])


@tap()
def check(act: Act, data: QueryDict, creature_id: int) -> None:
    who = figures_of(act.me, creature_id)
    rolls.ability_check(act, who, clean(CheckForm(data))["ability"])


@tap()
def attack(act: Act, data: QueryDict, creature_id: int) -> None:
    who = able_figures(act.me, creature_id)
    weapon = next((w for w in who.weapons if w.key == data.get("weapon")), None)
    if weapon is None:
        raise Stale(f"{who.creature} no longer has that weapon.")
    helpless.allow_action(act, who, anyway=data.get("answer") == gm_override.ANYWAY)
    damage_reduction.close_offers(act, [who])
    rolls.attack(act, who, weapon)


def _picked(me: Member, data: QueryDict | None, query: QueryDict) -> list[Creature]:
    return access.my_creatures(me, clean(PickedForm(query if data is None else data))["who"])


def _names(picked: list[Creature]) -> str:
    return ", ".join(map(str, picked)) if len(picked) <= 3 else f"{len(picked)} creatures"


@editor(with_query=True)
def add_condition(me: Member, data: QueryDict | None, query: QueryDict) -> Editor:
    form, creatures = ConditionForm(data), _picked(me, data, query)

    def save(act: Act) -> None:
        name = form.cleaned_data["name"]
        if not me.is_gm:
            # One that is already held begins afresh, which would be a way to end it.
            for effect in Effect.objects.filter(creature__in=creatures, name=name):
                helpless.check_may_end(act, effect)
        conditions.begin(act, creatures, name, form.rounds(act.dice), **form.changes)

    return Editor(
        f"A condition for {_names(creatures)}",
        form,
        save,
        "Add",
        suggestions=conditions.COMMON,
        template="sheets/add_condition.html",
    )


@tap()
def end_condition(act: Act, data: QueryDict) -> None:
    effects = Effect.objects.select_related("creature")
    for pk in clean(EndConditionForm(data))["effect"]:
        effect = fetch(act.me, effects, pk)
        access.my_creature(act.me, effect.creature_id)
        check = partial(helpless.check_may_end, act, effect)
        ruling = gm_override.allow(act, check, anyway=data.get("answer") == gm_override.ANYWAY)
        conditions.end(act, effect, aside=ruling)


@editor(gm=True)
def rename_condition(me: Member, data: QueryDict | None, effect_id: int) -> Editor:
    effect = fetch(me, Effect.objects.select_related("creature"), effect_id)
    form = RenameForm(data, {"name": effect.name})
    return Editor(
        f"{effect.creature}: replace it",
        form,
        lambda act: conditions.rename(act, effect, form.edits().get("name", effect.name)),
    )


@tap(gm=True)
def kill(act: Act, data: QueryDict) -> None:
    reviving = "revive" in data
    for creature in access.my_creatures(act.me, clean(PickedForm(data))["who"]):
        if reviving and not creature.health.standing:
            hit_points.revive(act, creature)
        elif not reviving and not creature.dead:
            hit_points.kill(act, creature)


@editor(gm=True, with_query=True)
def afflict(me: Member, data: QueryDict | None, query: QueryDict) -> Editor:
    form = SaveOrForm(data)
    picked = _picked(me, data, query)
    victims = stats.load(picked, me.campaign.house)
    form.show_chances(victims)

    def save(act: Act) -> None:
        afflictions.afflict(act, victims, form.affliction(act.dice))

    return Editor(
        f"{_names(picked)}: save, or else",
        form,
        save,
        "Roll",
        rolls=True,
        suggestions=conditions.COMMON,
    )


@tap()
def earn(act: Act, data: QueryDict, creature_id: int) -> None:
    levels.earn(act, figures_of(act.me, creature_id), clean(EarnForm(data))["xp"])


@tap()
def level_up(act: Act, data: QueryDict, creature_id: int) -> None:
    levels.level_up(act, figures_of(act.me, creature_id), clean(LevelForm(data))["level"])


@tap()
def drain(act: Act, data: QueryDict, creature_id: int) -> None:
    change = levels.restore if "restore" in data else levels.drain
    change(act, figures_of(act.me, creature_id), clean(LevelForm(data))["level"])
