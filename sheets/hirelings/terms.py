"""Setting a hireling's employer, loyalty, wage and share of coin (K5)."""

from dataclasses import dataclass
from typing import Any

from campaigns.act import Act
from campaigns.models import Campaign
from rules import hirelings
from sheets import stats
from sheets.hirelings import payroll, wages
from sheets.models import Creature, Employment


@dataclass(frozen=True)
class Terms:
    employer: Creature | None = None
    wage: int = 0


def charisma_of(employer: Creature, campaign: Campaign) -> int:
    return stats.load_one(employer, campaign).base_score("charisma")


def loyalty_to(employer: Creature | None, campaign: Campaign) -> int | None:
    return hirelings.loyalty(charisma_of(employer, campaign)) if employer else None


def employ(act: Act, newcomers: list[Creature], terms: Terms) -> None:
    """A newcomer whose morale wasn't typed takes their loyalty for it."""
    loyalty = loyalty_to(terms.employer, act.campaign)
    for creature in newcomers:
        row = act.add(Employment, creature=creature, employer=terms.employer)
        wages.set_wage(act, row, terms.wage, owed=0)
        act.change(creature, morale=creature.morale or loyalty)
    if terms.employer:
        each = " each" if len(newcomers) > 1 and terms.wage else ""
        act.say(terms.employer.named, f" takes them on, for {_by_the_day(terms.wage)}{each}.")
        _advise(act, terms.employer)
    elif terms.wage:
        act.say(f"The party takes them on, for {_by_the_day(terms.wage)} a head.")


def change(act: Act, creature: Creature, edits: dict[str, Any]) -> None:
    """What is owed stays owed under a new wage, and a new employer takes it over."""
    if not edits:
        return
    before = payroll.employee(creature, act.campaign)
    if before:
        terms, employer, owed = before.terms, before.employer, before.owed
    else:
        terms = act.add(Employment, creature=creature, coin_share=Employment.CoinShare.FULL)
        employer, owed = None, 0
        # The morale that they have played with is theirs to keep, whoever employs them.
        act.change(creature, morale=stats.load_one(creature, act.campaign).morale)
    told = []
    if "employer" in edits:
        employer = edits["employer"]
        act.change(terms, employer=employer)
        told.append(f"works for {employer or 'the party'}")
    if "loyalty" in edits or ("employer" in edits and creature.morale is None):
        act.change(creature, morale=edits.get("loyalty") or loyalty_to(employer, act.campaign))
        told.append(f"has loyalty {stats.load_one(creature, act.campaign).morale}")
    if "wage" in edits:
        wages.set_wage(act, terms, edits["wage"] or 0, owed)
        told.append(f"gets {_by_the_day(terms.wage)}")
    if "owed" in edits:
        wages.set_wage(act, terms, terms.wage, edits["owed"] or 0)
        told.append(f"is owed {hirelings.show(terms.arrears) or 'nothing'}")
    if "coin_share" in edits:
        act.change(terms, coin_share=edits["coin_share"])
        told.append(f"takes {coin_share_of(terms)}")
    act.say(creature.named, f" now {', '.join(told)}.")
    if employer and "employer" in edits:
        _advise(act, employer)


def coin_share_of(terms: Employment) -> str:
    if terms.coin_share == Employment.CoinShare.NONE:
        return "no share of coin"
    return f"{Employment.CoinShare(terms.coin_share).label.lower()} of coin"


def _by_the_day(wage: int) -> str:
    return f"{hirelings.show(wage)} a day" if wage else "no wage"


def _advise(act: Act, employer: Creature) -> None:
    charisma, count = (
        charisma_of(employer, act.campaign),
        payroll.head_count(employer, act.campaign),
    )
    most = hirelings.most_hirelings(charisma)
    if count > most:
        act.say(
            employer.named, f" has {count} hirelings. By the book, CHA {charisma} leads {most}."
        )
