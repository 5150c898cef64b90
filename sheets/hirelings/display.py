"""What sheets and the Table page are told of hirelings and their wages."""

from typing import Any

from campaigns.models import Member
from rules import hirelings
from sheets import access
from sheets.hirelings import payroll
from sheets.hirelings.payroll import Employee
from sheets.hirelings.terms import coin_share_of
from sheets.stats import Stats


def panel(who: Stats, me: Member) -> dict[str, Any]:
    """For `hirelings/panel.html`. Empty for anyone who neither is a hireling nor has one."""
    if payroll.is_hireling(who.creature):
        return {"id": who.creature.pk, "terms": _terms(who, me)}
    staff = payroll.working_for(who.creature, me.campaign)
    theirs = [each for each in staff if each.owed or not each.creature.dead]
    if not theirs:
        return {}
    count = sum(not each.creature.dead for each in theirs)
    most = hirelings.most_hirelings(who.base_score("charisma"))
    return {
        "id": who.creature.pk,
        "staff": [_line(each, me) for each in theirs],
        "count": count,
        "most": most,
        "too_many": count > most,
        "owed": hirelings.show(sum(each.owed for each in theirs)),
    }


def wages_due(me: Member) -> dict[str, str]:
    """For `hirelings/wages_due.html`: what one tap of mine would pay, if anything."""
    due = [e for e in payroll.employees(me.campaign) if e.owed and e.may_be_paid_by(me)]
    if not due:
        return {}
    return {
        "to": str(due[0].creature) if len(due) == 1 else f"{len(due)} hirelings",
        "owed": hirelings.show(sum(each.owed for each in due)),
    }


def _terms(who: Stats, me: Member) -> dict[str, Any]:
    employee = payroll.employee(who.creature, me.campaign)
    if employee is None:
        return {"loyalty": who.morale}
    return _line(employee, me) | {
        "loyalty": who.morale,
        "employer": str(employee.employer or ""),
        "share": coin_share_of(employee.terms),
        "may_pay": employee.may_be_paid_by(me),
    }


def _line(employee: Employee, me: Member) -> dict[str, Any]:
    creature = employee.creature
    return {
        "id": creature.pk,
        "name": str(creature),
        "dead": creature.dead,
        "mine": access.runs(me, creature),
        "wage": hirelings.show(employee.terms.wage),
        "owed": hirelings.show(employee.owed),
    }
