"""Who works for whom, and what each is owed just now (K5)."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.models import Campaign, Member
from rules import hirelings
from sheets import access
from sheets.models import Creature, Employment


@dataclass
class Employee:
    creature: Creature
    terms: Employment
    # None once the employer has died or left. The stash then pays.
    employer: Creature | None
    owed: int

    def may_be_paid_by(self, me: Member) -> bool:
        return access.runs(me, self.employer or self.creature)


def is_hireling(creature: Creature) -> bool:
    return creature.kind == Creature.Kind.HIRELING


def employers(campaign: Campaign) -> list[Creature]:
    """Everyone who could be one."""
    party = access.friends(campaign)
    return [each for each in party if each.kind == Creature.Kind.CHARACTER and not each.dead]


def employees(campaign: Campaign) -> list[Employee]:
    """The dead are among them, since their kin can still be paid."""
    everyones_terms = {terms.creature_id: terms for terms in campaign.snapshot.filter(Employment)}
    if not everyones_terms:
        return []
    living: dict[int | None, Creature] = {each.pk: each for each in employers(campaign)}
    found = []
    for creature in filter(is_hireling, access.friends(campaign)):
        if terms := everyones_terms.get(creature.pk):
            days = 0 if creature.dead else terms.days_worked(campaign.clock)
            owed = hirelings.owed(terms.arrears, terms.wage, days)
            found.append(Employee(creature, terms, living.get(terms.employer_id), owed))
    return found


def employee(creature: Creature, campaign: Campaign) -> Employee | None:
    return next((each for each in employees(campaign) if each.creature == creature), None)


def head_count(employer: Creature, campaign: Campaign) -> int:
    return sum(e.employer == employer and not e.creature.dead for e in employees(campaign))


def coin_terms(campaign: Campaign) -> dict[Creature, Fraction]:
    """Those who take only a part of their share of coin, or none, and what part."""
    parts = {each.creature: Fraction(each.terms.coin_share) for each in employees(campaign)}
    return {creature: part for creature, part in parts.items() if part < 1}
