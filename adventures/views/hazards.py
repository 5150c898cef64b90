"""The dialog that a save, or an amount of damage, opens from the text."""

from django.http import QueryDict

from adventures.actions import hazards
from adventures.forms.hazards import HazardForm
from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, editor
from rules.effects import Effects, describe
from rules.effects.vocabulary import NOTHING
from sheets.actions import conditions
from sheets.forms.effects import EffectsForm


@editor(gm=True, with_query=True)
def hazard(me: Member, data: QueryDict | None, query: QueryDict) -> Editor:
    written = EffectsForm(data or query)
    effects = written.effects if written.is_valid() else NOTHING
    form = HazardForm(data, me, effects)

    def save(act: Act) -> None:
        hazards.spring(act, form.effects, form.victims)

    return Editor(
        f"Save against {effects.save.title()}" if effects.save else "Who is hurt?",
        form,
        save,
        "Roll",
        rolls=True,
        suggestions=conditions.COMMON,
        template="adventures/hazard.html",
        context={"is_a_guess": "guess" in query, "does": _does(effects)},
    )


def _does(effects: Effects) -> str:
    bonus = f" The save is at {effects.save_bonus:+}." if effects.save_bonus else ""
    said = describe(effects)
    return f"{said}." if said else f"What befalls those who fail is for you to say.{bonus}"
