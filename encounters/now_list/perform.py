"""Doing one line of the list, skipping it, or resolving them all."""

from typing import Protocol

from campaigns.act import Act, Stale
from campaigns.log.lines import gm_only, harm, strong
from encounters.actions import (
    attacks,
    declarations,
    duels,
    grappling,
    holds,
    morale,
    outcome,
    spells,
)
from encounters.display import wording
from encounters.now_list import listing
from encounters.state.roster import Roster
from rules.combat import agenda
from rules.combat.battle import Intent
from rules.combat.tasks import Task
from rules.conditions import PRONE
from rules.refusal import Refusal
from sheets.actions import damage_reduction, dying, skills

# What a player may do from a phone, for creatures that they run.
PLAYERS_OWN = (
    *("melee", "shoot", "grapple", "choke", "manoeuvre", "break_free"),
    *("begin", "concentrate", "stand", "aid", "move", "other"),
)


class Doer(Protocol):
    def __call__(self, act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
        """With `sure`, the GM says that it succeeds."""


def _errand(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    said = wording.intent(roster, task.squad, task.who, veiled=True).rstrip(".")
    act.say(roster.named(task.who), f": {said}.", secret=roster.unseen(task.who))


def _stand(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    for effect in (e for pk in task.who for e in roster.everyone[pk].effects if e.name == PRONE):
        act.remove(effect)
    act.say(roster.named(task.who), ": back up.", secret=roster.unseen(task.who))
    for pk in task.who:  # Getting up is moving.
        if any(c.creature_id == pk and c.state == "begun" for c in roster.castings.values()):
            duels.interrupt(act, roster, pk, "moves")


def _aid(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    asked = task.squad.intent.targets or roster.everyone
    patients = (roster.everyone[pk].creature for pk in asked if pk in roster.everyone)
    if patient := next((c for c in patients if c.bleeding_since is not None), None):
        dying.first_aid(act, patient, by=roster.named(task.who))
    else:
        act.say(roster.named(task.who), " finds nobody bleeding.", secret=roster.unseen(task.who))


def _turn(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    cleric = roster.everyone[task.subject]
    if undead := [who for _, pk in task.pairs if (who := roster.everyone[pk]).undead]:
        skills.turn_undead(act, cleric, undead[0].hit_dice, undead)
    else:
        advice = gm_only(" None is noted as undead. To overrule, pick both and press S.")
        named, secret = cleric.creature.named, cleric.creature.secret
        act.say(named, " turns undead: ", harm(skills.NOTHING), advice, secret=secret)
    declarations.store(
        act, roster, task.who, Intent()
    )  # It is tried once, so it doesn't carry over.


DOERS: dict[str, Doer] = {
    "morale": morale.check_due,
    "melee": attacks.attack,
    "shoot": attacks.attack,
    "grapple": grappling.grapple,
    "choke": grappling.choke,
    "break_free": grappling.break_free,
    "manoeuvre": grappling.manoeuvre,
    "begin": spells.begin,
    "concentrate": spells.concentrate,
    "fizzle": spells.fizzle,
    "duel": duels.duel,
    "turn": _turn,
    "stand": _stand,
    "aid": _aid,
    "move": _errand,
    "other": _errand,
}


def perform(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    if task.idle or task.needs_a_decision:
        raise Refusal(f"{wording.who(roster, task.who)}: that needs a choice first.")
    listing.record(act, roster, task)
    if task.kind not in ("morale", "concentrate", "fizzle"):
        damage_reduction.close_offers(act, (roster.everyone[pk] for pk in task.who))
    earlier = len(act.written)
    DOERS[task.kind](act, roster, task, sure=sure)
    holds.end_broken(act, act.written[earlier:])  # Now, so that the freed can still act.


def skip(act: Act, roster: Roster, task: Task) -> None:
    """It didn't happen, or the table dealt with it by hand."""
    listing.record(act, roster, task, skipped=True)
    if task.kind == "morale":
        morale.settle(act, roster, roster.units[task.subject])
    elif task.kind == "blast":
        act.change(roster.duels[task.subject], blast=None)
    act.quiet = True
    act.say(roster.named(task.who), ": ticked off.", secret=True)
    if not roster.unseen(task.who):
        act.show()


def resolve(act: Act, roster: Roster) -> None:
    """Do everything that is up, in order, as far as the first thing that needs a decision."""
    if roster.phased:
        act.say(f"{roster.phase} is rolled.")
    done, before = 0, {pk: who.creature.health for pk, who in roster.everyone.items()}
    while task := next(
        (t for t in listing.up_now(roster, listing.pending(roster)) if not t.idle), None
    ):
        if task.needs_a_decision:
            break
        turn, earlier = None if roster.phased else roster.acting, len(act.written)
        perform(act, roster, task)
        roster, done = roster.after_blows(act.written[earlier:]), done + 1
        # The next group's turn isn't taken for it, should this one have fallen.
        if not roster.phased and (roster.acting and roster.acting.id) != (turn and turn.id):
            break
    if not done:
        reason = f"{wording.who(roster, task.who)} needs a choice first." if task else ""
        raise Stale(reason or "There is nothing left to roll here.")
    if roster.phased and (toll := outcome.toll(roster, before)):
        act.say(toll, at=1)
    if task and task.needs_a_decision:
        act.say(strong(f"{wording.who(roster, task.who)} needs a choice."), secret=True)


def begin_declared_spells(act: Act, roster: Roster) -> None:
    """A GM who passes phase A by hasn't decided that nobody casts."""
    for task in agenda.tasks(roster.battle) if roster.castings else ():
        if task.kind == "begin":
            act.quiet = False
            perform(act, roster, task)


def settle_shaken_casters(act: Act, roster: Roster) -> Roster:
    """A GM who passes phase C by hasn't decided that a hurt or fallen caster keeps the spell."""
    if not (roster.phased and roster.castings):
        return roster
    due = [task for task in listing.pending(roster) if task.kind in ("concentrate", "fizzle")]
    for task in due:
        perform(act, roster, task)
    return roster.again() if due else roster
