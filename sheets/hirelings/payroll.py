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
    return [each for each in access.friends(campaign) if _can_employ(each)]


def _can_employ(creature: Creature) -> bool:
    return creature.kind == Creature.Kind.CHARACTER and not creature.dead


def employees(campaign: Campaign) -> list[Employee]:
    """The dead are among them, since their kin can still be paid."""
    everyones_terms = campaign.snapshot.filter(Employment)
    if not everyones_terms:
        return []
    living: dict[int | None, Creature] = {each.pk: each for each in employers(campaign)}
    return [
        _employee(creature, terms, living.get(terms.employer_id), campaign)
        for creature, terms in _with_their_terms(access.friends(campaign), everyones_terms)
    ]


def working_for(employer: Creature, campaign: Campaign) -> list[Employee]:
    theirs = [t for t in campaign.snapshot.filter(Employment) if t.employer_id == employer.pk]
    if not theirs or not _can_employ(employer):
        return []
    staff = campaign.snapshot.filter(Creature, pk__in=[terms.creature_id for terms in theirs])
    return [_employee(*each, employer, campaign) for each in _with_their_terms(staff, theirs)]


def _with_their_terms(
    creatures: list[Creature], terms: list[Employment]
) -> list[tuple[Creature, Employment]]:
    by_creature = {each.creature_id: each for each in terms}
    return [(c, by_creature[c.pk]) for c in creatures if is_hireling(c) and c.pk in by_creature]


def _employee(
    creature: Creature, terms: Employment, employer: Creature | None, campaign: Campaign
) -> Employee:
    days = 0 if creature.dead else terms.days_worked(campaign.clock)
    return Employee(creature, terms, employer, hirelings.owed(terms.arrears, terms.wage, days))


def employee(creature: Creature, campaign: Campaign) -> Employee | None:
    return next((each for each in employees(campaign) if each.creature == creature), None)


def head_count(employer: Creature, campaign: Campaign) -> int:
    return sum(not each.creature.dead for each in working_for(employer, campaign))


def coin_terms(campaign: Campaign) -> dict[Creature, Fraction]:
    """Those who take only a part of their share of coin, or none, and what part."""
    parts = {each.creature: Fraction(each.terms.coin_share) for each in employees(campaign)}
    return {creature: part for creature, part in parts.items() if part < 1}
