from collections.abc import Callable, Sequence
from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Number, NumberChoice, like
from encounters.actions.surprise_and_reaction import speakers_modifier
from encounters.models import Fight, Group, Side
from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules.evasion import BAITS, TERRAIN
from rules.morale import MOST_SHIFT
from rules.sequences import MOST_PHASES
from sheets.forms import fields
from sheets.forms.picked import PickedForm
from sheets.models import Creature
from sheets.stats import Stats


class JumpForm(forms.Form):
    phase = Number(0, MOST_PHASES - 1)


class FightForm(EditForm):
    name = like(Fight, "name")


class SideForm(EditForm):
    name = like(Side, "name", help_text="Players see it, unless it would give the hidden away.")
    initiative = Number(1, 99, required=False, help_text="Higher acts first.")
    rows = ("name initiative",)

    def __init__(self, data: Any, roster: Roster, side: Side) -> None:
        current: dict[str, Any] = {"name": side.name}
        if roster.sequence.initiative_by_side:
            current["initiative"] = next(iter(side.initiative), None)
        super().__init__(data, current)


class GroupForm(EditForm):
    """Figures set here go to everyone in the group."""

    name = like(
        Group, "name", label="Group's name", help_text="Its members take it, with their numbers."
    )
    side = forms.TypedChoiceField(coerce=int)
    initiative = Number(1, 99, required=False)
    attack_bonus = like(Creature, "attack_bonus")
    morale = like(Creature, "morale")
    attacks = fields.Attacks()
    keeps_back = like(
        Creature,
        "keeps_back",
        help_text="While the front rank stands, nobody picks them as a target, and in a charge "
        "they only shoot. You can still aim at them yourself.",
    )
    rows = ("name", "side initiative", "ac attack_bonus morale", "attacks", "keeps_back")
    FIGURES = ("ac", "attack_bonus", "morale", "attacks")

    def __init__(self, data: Any, roster: Roster, unit: Unit) -> None:
        leader = unit.typical
        current: dict[str, Any] = {"side": unit.side.pk, "keeps_back": leader.creature.keeps_back}
        if len(unit.members) > 1:
            current["name"] = unit.group.name
        if not roster.sequence.initiative_by_side:
            current["initiative"] = next(iter(unit.group.initiative), None)
        if not leader.sheet:
            current |= {name: getattr(leader.creature, name) for name in self.FIGURES}
            current["ac"] = fields.show_ac(leader.creature.ac, roster.house)
        super().__init__(data, current)
        self.fields["side"].choices = [(s.pk, s.name) for s in roster.sides]  # type: ignore[attr-defined]
        if "ac" in current:
            self.fields["ac"] = fields.armour_class(roster.house)
            self.fields["attacks"] = fields.TypedAttacks(leader.creature.attacks)
        self.hint(attack_bonus=f"{leader.natural_attack_bonus:+}")


class RegroupForm(PickedForm):
    side = forms.ChoiceField(label="They", required=False)

    def __init__(self, data: Any, sides: Sequence[Side]) -> None:
        super().__init__(data)
        self.fields["side"].choices = [  # type: ignore[attr-defined]
            ("", "Leave their group, and stay on their side"),
            *((side.pk, f"Go over to {side}") for side in sides),
            ("new", "Make a side of their own"),
        ]


class ResistForm(forms.Form):
    batch = Number(0, 10**15)
    percent = Number(0, 100)


class DuellistForm(forms.Form):
    who = Number(1, 10**15)


class ChaseForm(forms.Form):
    step = forms.ChoiceField(
        choices=[(step, step) for step in ("away", "caught", *BAITS, *TERRAIN)],
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Say how the chase goes."),
    )


class MoraleForm(Form):
    shift = NumberChoice(0, label="Steadied by", initial=0)
    outcome = forms.ChoiceField(
        choices=[("", "Roll for it"), ("holds", "They hold"), ("breaks", "They break")],
        required=False,
    )
    broken = forms.ChoiceField(
        label="If they break",
        choices=[("flee", "They flee"), ("surrender", "They surrender")],
        required=False,
    )
    rows = ("shift outcome broken",)

    def __init__(self, data: Any, chance: Callable[[int], str]) -> None:
        super().__init__(data)
        shifts = range(MOST_SHIFT, -MOST_SHIFT - 1, -1)
        self.fields["shift"].choices = [(n, f"{n:+}: holds {chance(n)}") for n in shifts]  # type: ignore[attr-defined]

    @property
    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        holds = {"holds": True, "breaks": False}.get(data["outcome"])
        return {"shift": data["shift"], "holds": holds, "broken": data["broken"] or "flee"}


class SurpriseForm(Form):
    unaware = forms.TypedMultipleChoiceField(
        label="Who is unaware?",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each loses the first round on 1 or 2 on a d6, unless every side does.",
    )

    def __init__(self, data: Any, sides: Sequence[Side]) -> None:
        super().__init__(data, initial={"unaware": [side.pk for side in sides]})
        self.fields["unaware"].choices = [(side.pk, side.name) for side in sides]  # type: ignore[attr-defined]


class ReactionForm(Form):
    modifier = Number(-6, 6, required=False, help_text="Apart from CHA. Only you see the roll.")

    rows = ("modifier speaker",)

    def __init__(self, data: Any, speakers: Sequence[Stats]) -> None:
        super().__init__(data)
        by_id = {str(who.creature.pk): who for who in speakers}
        choices = [
            (pk, f"{who.creature} ({speakers_modifier(who):+})") for pk, who in by_id.items()
        ]
        self.fields["speaker"] = forms.TypedChoiceField(
            choices=[("", "Nobody"), *choices], coerce=by_id.get, required=False, empty_value=None
        )
