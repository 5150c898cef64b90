from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Number, Read, like
from campaigns.models import Campaign, Member
from rules import hirelings
from rules.refusal import Refusal
from sheets import access, class_list, stats
from sheets.forms import fields
from sheets.forms.creation import NewcomerForm, gear_list
from sheets.hirelings import payroll
from sheets.hirelings.terms import Terms, charisma_of
from sheets.models import Creature, Employment

MOST_HIRED = 30
MOST_ROLLED = 12
LONGEST_NAME = like(Creature, "name").max_length


def _names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not 1 <= len(names) <= MOST_HIRED or any(len(name) > LONGEST_NAME for name in names):
        raise Refusal(
            f"Give up to {MOST_HIRED} names, of {LONGEST_NAME} letters at most, parted by commas."
        )
    return names


class EmployerField(forms.TypedChoiceField):
    """The GM can name any living character, and a player one of their own or the present one."""

    def __init__(self, me: Member, present: Creature | None = None) -> None:
        everyone = payroll.employers(me.campaign)
        self.offered = {str(c.pk): c for c in everyone if access.runs(me, c) or c == present}
        choices = [*((pk, str(c)) for pk, c in self.offered.items()), ("", "The party")]
        super().__init__(choices=choices, coerce=self.offered.get, required=False, empty_value=None)

    def suggest(self, campaign: Campaign) -> None:
        """Start with whoever has most room for another hireling."""

        def room(pk: str) -> int:
            most = hirelings.most_hirelings(charisma_of(self.offered[pk], campaign))
            return most - payroll.head_count(self.offered[pk], campaign)

        self.initial = max(self.offered, key=room, default="")


def _wage() -> Read:
    return Read(hirelings.read_wage, label="Wage a day", required=False, max_length=60)


class HireForm(NewcomerForm):
    name = Read(_names, max_length=2000, help_text="Or several: “Wat, Tom, Col”.")
    kind = forms.ChoiceField(choices=[("hireling", "Hireling"), ("pet", "Pet")])
    wage = _wage()
    hit_dice = fields.hit_dice(initial="1", help_text="NH for a normal human.")
    hp = fields.hit_points()
    morale = like(Creature, "morale")
    attacks = fields.TypedAttacks()
    gear = gear_list(required=False, help_text="Each of them gets this.")

    rows = ("name kind", "employer wage", "player", "hit_dice hp", "ac morale", "attacks", "gear")

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data, me)
        self.fields["ac"] = fields.armour_class(me.campaign.house)
        self.fields["employer"] = employer = EmployerField(me)
        employer.suggest(me.campaign)
        self.hint(
            wage="none",
            hp="roll it",
            ac="by gear",
            morale="by CHA, or 7",
            attacks="by gear",
            gear="spear, leather, 6 torches",
        )

    def clean(self) -> None:
        if self.cleaned_data.get("kind") == "pet" and self.cleaned_data.get("wage"):
            self.add_error("wage", "A pet takes no wage. Empty this, or make it a hireling.")


class RollHirelingsForm(Form):
    """Its template has a button for each sort."""

    sort = forms.ChoiceField(choices={key: each.name for key, each in hirelings.SORTS.items()})
    count = Number(1, MOST_ROLLED, label="How many", initial=1)
    wage = _wage()

    def __init__(self, data: Any, me: Member) -> None:
        super().__init__(data)
        self.fields["employer"] = employer = EmployerField(me)
        employer.suggest(me.campaign)
        offered = {each.key: each.name for each in class_list.offered_classes(me.campaign)}
        self.fields["character_class"] = forms.ChoiceField(
            label="Adventurer's class", choices={"": "Any"} | offered, required=False
        )
        self.hint(wage="the usual")

    @property
    def terms(self) -> Terms:
        usual, typed = hirelings.SORTS[self.cleaned_data["sort"]].wage, self.cleaned_data["wage"]
        return Terms(self.cleaned_data["employer"], usual if typed is None else typed)


class TermsForm(EditForm):
    employer = forms.Field()
    wage = _wage()
    loyalty = like(Creature, "morale", label="Loyalty", help_text="It is also their morale.")
    coin_share = forms.ChoiceField(label="Share of coin", choices=Employment.CoinShare.choices)
    owed = Read(hirelings.read_debt, label="Owed now", required=False, max_length=60)

    rows = ("employer loyalty", "wage owed", "coin_share")

    def __init__(self, data: Any, creature: Creature, me: Member) -> None:
        now = payroll.employee(creature, me.campaign)
        employer = now.employer if now else None
        current = {
            "employer": str(employer.pk) if employer else "",
            "loyalty": creature.morale if now else stats.load_one(creature, me.campaign).morale,
            "wage": hirelings.show(now.terms.wage if now else 0),
            "owed": hirelings.show(now.owed if now else 0),
            "coin_share": now.terms.coin_share if now else Employment.CoinShare.FULL,
        }
        super().__init__(data, current)
        self.fields["employer"] = EmployerField(me, employer)
        self.hint(loyalty="by CHA", wage="such as 5 sp", owed="nothing")
