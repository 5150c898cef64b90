"""Grappling, choking and breaking free (P11), and manoeuvres (C7)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeVar

from campaigns.act import Act
from campaigns.log.lines import Part, die, gm_only, good, harm, signed
from encounters.actions import interruptions
from encounters.display import wording
from encounters.now_list.handlers import LineHandler
from encounters.now_list.results import Results, first_dice
from encounters.state.roster import Roster
from rules import attacks, checks, grappling
from rules.combat.grappling import (
    BreakFree,
    Choke,
    Grapple,
    Manoeuvre,
    Wrestle,
    contest_chance,
    manoeuvre_chance,
    struggle,
    struggle_chance,
)
from rules.combat.now_line import NowLine
from rules.combat.options import Interruption
from rules.conditions import HELD, UNCONSCIOUS
from rules.dice import Dice
from rules.grappling import Choking, Contest, Opposed, Wrestler
from sheets.actions import conditions, rolls

Kind = TypeVar("Kind", bound=NowLine)


class WrestlingHandler(LineHandler[Kind]):
    players_may = True

    def chance(self, roster: Roster, line: Kind) -> Fraction | None:
        """That it comes off, if there is anything to roll."""
        raise NotImplementedError

    def try_dice(self, roster: Roster, line: Kind, dice: Dice) -> None:
        """Roll what `perform` rolls first, and change nothing."""
        raise NotImplementedError

    def results(self, roster: Roster, line: Kind, *, for_players: bool = False) -> Results | None:
        return first_dice(roster, partial(self.try_dice, roster, line), for_players=for_players)

    def words(self, roster: Roster, line: Kind, *, for_players: bool) -> str:
        return super().describe(roster, line, for_players=for_players)

    def describe(self, roster: Roster, line: Kind, *, for_players: bool = False) -> str:
        words = self.words(roster, line, for_players=for_players)
        if line.lacks_a_target or (for_players and not wording.has_open_odds(roster, line)):
            return words
        chance = self.chance(roster, line)
        return words if chance is None else f"{wording.percent(chance)} · {words}"


class GrappleHandler(WrestlingHandler[Wrestle], handles=Grapple):
    def chance(self, roster: Roster, line: Wrestle) -> Fraction | None:
        if HELD in roster.everyone[line.target].conditions:
            return None
        ours, theirs = _wrestlers(roster, line.who), _wrestlers(roster, [line.target])
        return contest_chance(ours, theirs)

    def try_dice(self, roster: Roster, line: Wrestle, dice: Dice) -> None:
        if not _holders(roster, line.target):
            grappling.contest(_wrestlers(roster, line.who), _wrestlers(roster, [line.target]), dice)

    def perform(self, act: Act, roster: Roster, line: Wrestle, *, sure: bool) -> None:
        if holders := _holders(roster, line.target):
            for effect in roster.everyone[line.target].effects:
                if effect.held_by:
                    act.change(effect, held_by=list(dict.fromkeys([*holders, *line.who])))
            _say(act, roster, line, " holds on to ", ".")
            return
        won = sure
        working: Part = ""
        if not sure:
            ours, theirs = _wrestlers(roster, line.who, act), _wrestlers(roster, [line.target], act)
            contest = grappling.contest(ours, theirs, act.dice)
            won, working = contest.won, _working(roster, contest, line.target)
        _say(act, roster, line, " grapples ", working, ". ", "" if won else "No hold.")
        if won:
            _hold(act, roster, line)


class ChokeHandler(GrappleHandler, handles=Choke):
    """With no hold yet, it is a grapple for one."""

    def chance(self, roster: Roster, line: Wrestle) -> Fraction | None:
        victim = roster.everyone[line.target]
        if grappling.choking(victim.conditions) == Choking.NEEDS_A_HOLD:
            return super().chance(roster, line)
        return 1 - victim.chance_to_save(grappling.CHOKING_SAVE)

    def try_dice(self, roster: Roster, line: Wrestle, dice: Dice) -> None:
        victim, against = roster.everyone[line.target], grappling.CHOKING_SAVE
        choking = grappling.choking(victim.conditions)
        if choking == Choking.NEEDS_A_HOLD:
            super().try_dice(roster, line, dice)
        elif choking == Choking.FORCES_A_SAVE:
            label = f"{victim.creature}: save against {against.title()}"
            saver = checks.Saver(label, victim.saves[against], victim.save_bonus(against))
            checks.saves([saver], dice)

    def perform(self, act: Act, roster: Roster, line: Wrestle, *, sure: bool) -> None:
        victim = roster.everyone[line.target]
        choking = grappling.choking(victim.conditions)
        if choking == Choking.NEEDS_A_HOLD:
            super().perform(act, roster, line, sure=sure)
            return
        _say(act, roster, line, " chokes ", ".")
        if choking == Choking.ALREADY_OUT:
            return
        if sure or not rolls.save(act, [victim], grappling.CHOKING_SAVE)[0]:
            conditions.begin(act, [victim.creature], UNCONSCIOUS, grappling.CHOKED_FOR)


class BreakFreeHandler(WrestlingHandler[BreakFree], handles=BreakFree):
    def words(self, roster: Roster, line: BreakFree, *, for_players: bool) -> str:
        return "struggles to break free"

    def chance(self, roster: Roster, line: BreakFree) -> Fraction | None:
        (held,) = _wrestlers(roster, line.who)
        holders = _wrestlers(roster, _holders(roster, line.who[0]))
        return struggle_chance(roster.battle, held, holders) if holders else None

    def try_dice(self, roster: Roster, line: BreakFree, dice: Dice) -> None:
        if holders := _wrestlers(roster, _holders(roster, line.who[0])):
            struggle(roster.battle, _wrestlers(roster, line.who)[0], holders, dice)

    def perform(self, act: Act, roster: Roster, line: BreakFree, *, sure: bool) -> None:
        held, holders = roster.everyone[line.who[0]], _holders(roster, line.who[0])
        won = sure or not holders
        working: Part = ""
        if not won:
            (wrestler,) = _wrestlers(roster, line.who, act)
            roll = struggle(roster.battle, wrestler, _wrestlers(roster, holders, act), act.dice)
            won, working = roll.won, _working(roster, roll, holders[0])
        outcome = good("Free!") if won else harm("Still held.")
        creature = held.creature
        act.say(creature.named, " struggles", working, ". ", outcome, secret=creature.secret)
        for effect in held.effects:
            if won and effect.held_by:
                act.remove(effect)


class ManoeuvreHandler(WrestlingHandler[Manoeuvre], handles=Manoeuvre):
    def chance(self, roster: Roster, line: Manoeuvre) -> Fraction:
        attacker, defender = _wrestlers(roster, line.pairs[0])
        return manoeuvre_chance(line.strike(roster.battle, attacker.name), attacker, defender)

    def needs(self, roster: Roster, line: Manoeuvre, *, for_players: bool = False) -> str:
        strike = line.strike(roster.battle, "")
        if strike.ac is None or (for_players and not wording.has_open_odds(roster, line)):
            return ""
        return f"needs {attacks.needed(strike.bonus, strike.ac)}"

    def try_dice(self, roster: Roster, line: Manoeuvre, dice: Dice) -> None:
        (attacker,) = _wrestlers(roster, line.who)
        attacks.attack([line.strike(roster.battle, attacker.name)], roster.house, dice)

    def perform(self, act: Act, roster: Roster, line: Manoeuvre, *, sure: bool) -> None:
        attacker, defender = _wrestlers(roster, line.pairs[0], act)
        strike, who = line.strike(roster.battle, attacker.name), roster.everyone[line.who[0]]
        (blow,) = attacks.attack([strike], roster.house, act.dice, sure=sure)
        roll: Part = rolls.AS_STATED if blow.stated else ""
        if blow.natural:
            roll = [": ", rolls.attack_roll(who, blow)]
        _say(act, roster, line, f" tries to {line.trick} ", roll, ". " if blow.hit else ". A miss.")
        rolls.suffer_mishap(act, who, blow)
        if not blow.hit:
            return
        won = sure
        working: Part = ""
        if not sure:
            opposed = grappling.opposed(attacker, defender, act.dice)
            won, working = opposed.won, _working(roster, opposed, line.target)
        outcome = good("It works.") if won else "It fails."
        act.say("Strength against strength", working, ". ", outcome, secret=roster.unseen(line.who))
        condition = grappling.MANOEUVRES[line.trick] if won else ""
        if condition == HELD:
            _hold(act, roster, line)
        elif condition:
            conditions.begin(act, [roster.everyone[line.target].creature], condition, None)


def _wrestlers(roster: Roster, ids: Iterable[int], act: Act | None = None) -> list[Wrestler]:
    """Given an `act`, a player isn't asked for a monster's dice."""
    names = {pk: roster.label(act, pk) if act else str(roster.everyone[pk].creature) for pk in ids}
    return [roster.everyone[pk].wrestler(name) for pk, name in names.items()]


def _holders(roster: Roster, held: int) -> Sequence[int]:
    ids = [pk for effect in roster.everyone[held].effects for pk in effect.held_by]
    return [fighter.id for fighter in roster.battle.standing(ids)]


def _hold(act: Act, roster: Roster, line: Wrestle) -> None:
    held = roster.everyone[line.target].creature
    conditions.begin(act, [held], HELD, None, held_by=list(line.who))
    interruptions.interrupt(act, roster, line.target, Interruption.HELD)


def _working(roster: Roster, roll: Contest | Opposed, defender: int) -> Part:
    if isinstance(roll, Contest):
        return gm_only(": {} against {}".format(*roll.totals))
    (ours, theirs), (our_bonus, their_bonus) = roll.faces, roll.bonuses
    against = gm_only(" against ", die(theirs), when=roster.unseen([defender]))
    return [": ", die(ours), signed(our_bonus), against, gm_only(signed(their_bonus))]


def _say(act: Act, roster: Roster, line: Wrestle, verb: str, *rest: Part) -> None:
    secret = roster.unseen(line.who) or roster.unseen([line.target])
    act.say(roster.named(line.who), verb, roster.named([line.target]), *rest, secret=secret)
