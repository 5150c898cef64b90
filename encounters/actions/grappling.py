"""Grappling, choking and breaking free (P11), and manoeuvres (C7)."""

from collections.abc import Sequence

from campaigns.act import Act
from campaigns.log.lines import Part, die, gm_only, good, harm, signed
from encounters.actions import duels
from encounters.state.roster import Roster
from rules import attacks, grappling
from rules.attacks import Strike
from rules.combat import attack_rolls
from rules.combat.tasks import Task
from rules.conditions import HELD, PRONE, UNCONSCIOUS
from sheets.actions import conditions, rolls
from sheets.stats import Stats


def _holders(roster: Roster, held: Stats) -> list[int]:
    ids = [pk for effect in held.effects for pk in effect.held_by]
    return [fighter.id for fighter in roster.battle.standing(ids)]


def _hold(act: Act, roster: Roster, held: Stats, by: Sequence[int]) -> None:
    conditions.begin(act, [held.creature], HELD, None, held_by=list(by))
    duels.interrupt(act, roster, held.creature.pk, "is held")


def _contest(
    act: Act, roster: Roster, these: Sequence[int], those: Sequence[int]
) -> tuple[bool, Part]:
    def wrestlers(ids: Sequence[int]) -> list[grappling.Wrestler]:
        return [(roster.label(act, pk), roster.everyone[pk].grappling_dice) for pk in ids]

    contest = grappling.contest(wrestlers(these), wrestlers(those), act.dice)
    return contest.won, gm_only(": {} against {}".format(*contest.totals))


def _opposed(act: Act, roster: Roster, first: int, second: int) -> tuple[bool, Part]:
    ours, theirs = roster.everyone[first].modifiers, roster.everyone[second].modifiers
    attacker = (roster.label(act, first), ours["strength"])
    defender = (roster.label(act, second), theirs["strength"], theirs["dexterity"])
    roll = grappling.opposed(attacker, defender, act.dice)
    (a, b), (plus_a, plus_b) = roll.faces, roll.bonuses
    against = gm_only(" against ", die(b), when=roster.unseen([second]))
    return roll.won, [": ", die(a), signed(plus_a), against, gm_only(signed(plus_b))]


def _say(act: Act, roster: Roster, task: Task, verb: str, target: int, *rest: Part) -> None:
    secret = roster.unseen(task.who) or roster.unseen([target])
    act.say(roster.named(task.who), verb, roster.named([target]), *rest, secret=secret)


def grapple(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    target = task.pairs[0][1]
    foe = roster.everyone[target]
    if holders := _holders(roster, foe):
        for effect in foe.effects:
            if effect.held_by:
                act.change(effect, held_by=list(dict.fromkeys([*holders, *task.who])))
        _say(act, roster, task, " holds on to ", target, ".")
        return
    won, working = (True, "") if sure else _contest(act, roster, task.who, [target])
    _say(act, roster, task, " grapples ", target, working, ". ", "" if won else "No hold.")
    if won:
        _hold(act, roster, foe, task.who)


def choke(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    """With no hold yet, it is a grapple for one."""
    target = task.pairs[0][1]
    foe = roster.everyone[target]
    if HELD not in foe.conditions:
        grapple(act, roster, task, sure=sure)
        return
    _say(act, roster, task, " chokes ", target, ".")
    if UNCONSCIOUS not in foe.conditions and (sure or not rolls.save(act, [foe], "paralysis")[0]):
        conditions.begin(act, [foe.creature], UNCONSCIOUS, grappling.CHOKED_FOR)


def break_free(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    held = roster.everyone[task.subject]
    holders = _holders(roster, held)
    working: Part = ""
    won = sure or not holders
    if not won and roster.phased:
        won, working = _contest(act, roster, task.who, holders)
    elif not won:
        won, working = _opposed(act, roster, task.subject, holders[0])
    outcome = good("Free!") if won else harm("Still held.")
    act.say(held.creature.named, " struggles", working, ". ", outcome, secret=held.creature.secret)
    for effect in held.effects:
        if won and effect.held_by:
            act.remove(effect)


def manoeuvre(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    """An attack roll, and then the opposed roll. It does no damage."""
    ((attacker, target),) = task.pairs
    intent, foe = task.squad.intent, roster.everyone[target]
    trick = intent.manoeuvre or "shove"
    aimed = attack_rolls.aim(roster.battle, intent, task.pairs)[0]
    strike = Strike(f"{roster.label(act, attacker)}: {trick}", aimed.bonus, "", ac=foe.ac)
    (blow,) = attacks.attack([strike], roster.house, act.dice, sure=sure)
    roll = [": ", rolls.attack_roll(roster.everyone[attacker], blow)] if blow.natural else ""
    _say(act, roster, task, f" tries to {trick} ", target, roll, ". " if blow.hit else ". A miss.")
    rolls.suffer_mishap(act, roster.everyone[attacker], blow)
    if not blow.hit:
        return
    won, working = (True, "") if sure else _opposed(act, roster, attacker, target)
    outcome = good("It works.") if won else "It fails."
    act.say("Strength against strength", working, ". ", outcome, secret=roster.unseen(task.who))
    if won and trick == "grapple":
        _hold(act, roster, foe, task.who)
    elif won and trick != "shove":
        conditions.begin(act, [foe.creature], PRONE if trick == "trip" else "Disarmed", None)
