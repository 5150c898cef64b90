"""Adding and ending conditions, and saves against harm."""

from functools import partial

from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions import gm_override
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, fetch, tap
from sheets import access, stats
from sheets.actions import conditions, effects, helpless
from sheets.forms.conditions import ConditionForm, EndConditionForm, RenameForm, SaveOrForm
from sheets.forms.picked import PickedForm
from sheets.models import Creature, Effect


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
    held = Effect.objects.select_related("creature")
    for pk in clean(EndConditionForm(data))["effect"]:
        effect = fetch(act.me, held, pk)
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


@editor(gm=True, with_query=True)
def afflict(me: Member, data: QueryDict | None, query: QueryDict) -> Editor:
    form = SaveOrForm(data)
    picked = _picked(me, data, query)
    victims = stats.load(picked, me.campaign)
    form.show_chances(victims)

    def save(act: Act) -> None:
        effects.apply(act, form.effects, victims, effects.Source(), cover=form.cover_bonus)

    return Editor(
        f"{_names(picked)}: save, or else",
        form,
        save,
        "Roll",
        rolls=True,
        suggestions=conditions.COMMON,
        template="sheets/apply_effects.html",
    )
