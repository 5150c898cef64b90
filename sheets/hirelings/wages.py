"""Changing a wage, and paying it (K5). Passing time writes nothing: see `payroll`."""

from collections import defaultdict
from collections.abc import Sequence

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, harm, strong
from rules import coins, hirelings
from rules.refusal import Refusal
from rules.time import DAY
from sheets.actions import inventory
from sheets.hirelings.payroll import Employee
from sheets.models import Creature, Employment


def set_wage(act: Act, terms: Employment, wage: int, owed: int) -> None:
    """`owed` settles all the whole days so far. The day that has begun goes on at this wage."""
    clock = act.campaign.clock
    if not wage:
        today = None
    elif terms.counted_from is None:
        today = clock
    else:
        today = terms.counted_from + terms.days_worked(clock) * DAY
    act.change(terms, wage=wage, counted_from=today, arrears=owed)


def pay(act: Act, employees: Sequence[Employee]) -> None:
    """Each purse pays all that it owes them, or nothing. One that is short holds up no other."""
    by_employer: defaultdict[Creature | None, list[Employee]] = defaultdict(list)
    for each in employees:
        if each.owed:
            by_employer[each.employer].append(each)
    if not by_employer:
        raise Stale("No wages are owed.")
    short = []
    for employer, theirs in by_employer.items():
        try:
            _pay_from(act, employer, theirs)
        except Refusal as refusal:
            short.append(str(refusal))
    if len(short) == len(by_employer):
        raise Refusal(" ".join(short))
    for reason in short:
        act.say(harm(reason))


def _pay_from(act: Act, employer: Creature | None, employees: Sequence[Employee]) -> None:
    paid = inventory.pay(act, employer, coins.in_coins(sum(e.owed for e in employees)))
    names: list[Part] = []
    for each in employees:
        set_wage(act, each.terms, each.terms.wage, owed=0)
        names += [", " if names else "", each.creature.named]
    act.say(employer.named if employer else "The stash", " pays ", names, " wages of ", paid, ".")


def stop_or_resume(act: Act) -> None:
    """After any action: nobody earns while dead or gone, and what they had earned is kept."""
    for creature in {row.pk: row for row in act.written if isinstance(row, Creature)}.values():
        change = act.changes[creature.ref]
        if creature.is_monster or change.get("added"):
            continue
        was = {"dead": creature.dead, "archived": creature.archived} | change["before"]
        worked = not (was["dead"] or was["archived"])
        works = not (creature.dead or creature.archived)
        if worked == works or creature.kind != Creature.Kind.HIRELING:
            continue
        for terms in act.campaign.snapshot.filter(Employment, creature=creature.pk):
            days = terms.days_worked(act.campaign.clock) if worked else 0
            owed = hirelings.owed(terms.arrears, terms.wage, days)
            set_wage(act, terms, terms.wage, owed)
            if owed and creature.archived:
                act.say(creature.named, " was still owed ", strong(hirelings.show(owed)), ".")
