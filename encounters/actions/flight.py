"""A whole side's flight, and the chase that may follow it (F3, E5)."""

from collections.abc import Sequence

from campaigns.act import LAST, Act, Stale
from campaigns.log.lines import Part, die, gm_only, good, harm, strong
from encounters.actions import combatants, declarations, holds, reordering, retreats, rounds, spells
from encounters.models import Fight, Side
from encounters.now_list import perform
from encounters.state.fates import flight_conditions
from encounters.state.flight import flights, speeds_in
from encounters.state.roster import Roster
from rules import evasion
from rules.combat import flight
from rules.combat.declarations import DeclaredAction, Intent
from rules.combat.flight import Flight
from rules.combat.retreats import Flee
from rules.refusal import Refusal
from sheets.actions import conditions, damage_reduction
from spellbooks.models import Casting


def flee(act: Act, roster: Roster, side: Side) -> None:
    """All who can run do so at once, whoever's turn it is and whatever they have done."""
    _check_running(roster)
    if side.pk in flights(roster):
        raise Stale(f"{side}: already in flight.")
    if roster.battle.saves:
        perform.roll_saves_left(act, roster)
        roster = roster.again()
    speeds = speeds_in(roster)
    if not (runners := flight.who_can_run(roster.battle, side.pk, speeds)):
        if not act.lines:
            raise Refusal(f"{side}: nobody is able to run.")
        named, secret = roster.side_named(side), not side.is_party
        act.say(named, ": ", strong("all who can, flee."), secret=secret, at=0)
        act.say(named, ": nobody is left who can run.", secret=secret)
        return
    _say(act, roster, side, runners, strong("all who can, flee."), at=0)
    intent = Intent(DeclaredAction.FLEE)
    declarations.withdraw_spells(act, roster, runners)
    declarations.interrupt_movers(act, roster, runners, intent)
    _drop_wands(act, roster.again(), runners)
    # A broken duel may just have felled or stunned someone.
    roster = roster.again()
    if runners := flight.who_can_run(roster.battle, side.pk, speeds):
        declarations.store(act, roster, runners, intent)
        perform.record(act, roster, Flee(roster.battle.squad_of(runners[0]), tuple(runners)))
        damage_reduction.close_offers(act, (roster.everyone[pk] for pk in runners))
    holds.end_broken(act)
    roster = roster.again()
    for secret in (False, True):
        stuck = flight.who_cannot_run(roster.battle, side.pk, speeds)
        everyone = (roster.everyone[pk].creature for pk in stuck)
        if left := [creature for creature in everyone if creature.secret == secret]:
            act.say(harm("Left behind: "), conditions.named(left), ".", secret=secret)


def _drop_wands(act: Act, roster: Roster, runners: list[int]) -> None:
    """Moving doesn't interrupt a wand, but nobody stays behind to finish with one."""
    for casting in roster.castings.values():
        if casting.creature_id in runners and casting.state == Casting.State.BEGUN:
            spells.lose(act, roster, casting, "runs")


def get_away(act: Act, roster: Roster, side: Side) -> None:
    """That ends the fight. If others fight on, the runners just leave the tracker."""
    running = _flight_of(roster, side)
    _say(act, roster, side, running.runners, good("got away."))
    fighters = roster.battle.fighters
    retreats.take_out(act, roster, (pk for pk in running.runners if not fighters[pk].gone))
    after = roster.again()
    in_the_fight = {f.side for f in after.battle.fighters.values() if f.fighting}
    if side.is_party or len(in_the_fight) < 2:
        rounds.stop(act, roster.fight, Fight.State.OVER)
    else:
        with reordering.keeping_the_turn(act, after):
            combatants.remove(act, after, [after.everyone[pk] for pk in running.runners])


def catch(act: Act, roster: Roster, side: Side) -> None:
    """They are all back in the fight, with nothing declared."""
    running = _flight_of(roster, side)
    _say(act, roster, side, running.runners, harm("caught."), " The fight goes on.")
    for pk in running.runners:
        for effect in flight_conditions(roster.everyone[pk]):
            act.remove(effect)
    retreats.stop_running(act, roster.again(), running.runners)


def drop(act: Act, roster: Roster, side: Side, bait: str) -> None:
    running = _flight_of(roster, side)
    face, stops = evasion.drop(bait, act.dice)
    told = good("The pursuers stop for it.") if stops else harm("The chase goes on.")
    _say(act, roster, side, running.runners, f"{bait} is dropped ", die(face), ". ", told)
    if stops:
        get_away(act, roster, side)


def evade(act: Act, roster: Roster, side: Side, terrain: int) -> None:
    """The chance and the pursuers' roll would tell players how many and how fast they are."""
    running = _flight_of(roster, side)
    runners, pursuers = flight.bands(roster.battle, running, speeds_in(roster))
    tried = evasion.evade(runners, pursuers, act.dice, terrain)
    working: list[Part] = [" is certain"]
    if tried.roll is not None:
        working = [" ", die(tried.roll), f" against {tried.chance}%"]
    if tried.pursuit is not None:
        working += [", pursuit ", die(tried.pursuit), f" against {evasion.CATCHING_UP}%"]
    told: Part = "They are followed, and may try again tomorrow."
    if tried.escaped or tried.caught:
        told = good("The pursuers lose them.") if tried.escaped else harm("The pursuers close in.")
    _say(act, roster, side, running.runners, "evasion", gm_only(working), ". ", told)
    if tried.escaped:
        get_away(act, roster, side)
    elif tried.caught:
        catch(act, roster, side)


def _flight_of(roster: Roster, side: Side) -> Flight:
    _check_running(roster)
    if running := flights(roster).get(side.pk):
        return running
    raise Stale(f"{side}: no longer in flight.")


def _check_running(roster: Roster) -> None:
    if not roster.fight.running:
        raise Stale("This fight isn't running.")


def _say(
    act: Act, roster: Roster, side: Side, runners: Sequence[int], *parts: Part, at: int = LAST
) -> None:
    act.say(roster.side_named(side), ": ", *parts, secret=roster.unseen(runners), at=at)
