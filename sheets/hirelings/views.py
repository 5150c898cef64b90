"""Hiring, setting terms, and paying wages."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Editor, editor, tap
from rules import hirelings
from rules.refusal import Refusal
from sheets import access
from sheets.hirelings import hiring, payroll, terms, wages
from sheets.hirelings.forms import HireForm, RollHirelingsForm, TermsForm
from sheets.hirelings.terms import Terms


def _to_table(entry: Entry) -> str:
    return reverse("table", args=[entry.campaign_id])


@editor(then=_to_table)
def hire(me: Member, data: QueryDict | None) -> Editor:
    form = HireForm(data, me)

    def save(act: Act) -> None:
        fields: dict[str, Any] = form.cleaned_data | {"player": form.player}
        names, health, gear = (fields.pop(name) for name in ("name", "hp", "gear"))
        offer = Terms(fields.pop("employer"), fields.pop("wage") or 0)
        hiring.hire_all(act, names, health, gear or [], offer, **fields)

    return Editor("Add hirelings or pets", form, save, "Join the party")


@editor(then=_to_table)
def roll(me: Member, data: QueryDict | None) -> Editor:
    form = RollHirelingsForm(data, me)

    def save(act: Act) -> None:
        asked = form.cleaned_data
        sort = hirelings.SORTS[asked["sort"]]
        hiring.roll(act, sort, asked["count"], form.terms, asked["character_class"])

    sorts = [(key, each, hirelings.show(each.wage)) for key, each in hirelings.SORTS.items()]
    context = {"sorts": sorts}
    return Editor("Roll hirelings", form, save, template="hirelings/roll.html", context=context)


@editor()
def edit_terms(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    creature = access.my_creature(me, creature_id)
    if not payroll.is_hireling(creature):
        raise Refusal(f"{creature} isn't a hireling.")
    form = TermsForm(data, creature, me)
    return Editor(
        f"{creature}'s terms", form, lambda act: terms.change(act, creature, form.edits())
    )


@tap()
def pay_hireling(act: Act, data: QueryDict, creature_id: int) -> None:
    employee = payroll.employee(access.my_creature(act.me, creature_id), act.campaign)
    if employee and not employee.may_be_paid_by(act.me):
        raise PermissionDenied("That would come from someone else's purse.")
    wages.pay(act, [employee] if employee else [])


@tap()
def pay_staff(act: Act, data: QueryDict, creature_id: int) -> None:
    employer = access.my_creature(act.me, creature_id)
    wages.pay(act, [each for each in payroll.employees(act.campaign) if each.employer == employer])


@tap()
def pay_everyone(act: Act, data: QueryDict) -> None:
    wages.pay(act, [e for e in payroll.employees(act.campaign) if e.may_be_paid_by(act.me)])
