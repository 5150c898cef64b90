"""Moving a fight on: starting it, each Next, leaving it and ending it."""

from campaigns.act import Act, Stale
from campaigns.actions import clock
from campaigns.log.lines import Span, strong
from encounters.actions import combatants, initiative, outcome, spells
from encounters.display import wording
from encounters.models import Fight, Side
from encounters.now_list import listing, perform
from encounters.state.roster import Roster, Unit
from rules import sequence
from rules.combat.tasks import ACTIONS, ERRANDS
from rules.phases import MISSILES
from rules.sequence import Position
from rules.time import Moment
from sheets.models import Creature


def prepare(act: Act, name: str = "") -> Fight:
    number = Fight.everything.filter(campaign=act.campaign).count() + 1
    fight = act.add(Fight, name=name or f"Fight {number}")
    act.change(act.campaign, wanderer=False)
    act.quiet = True
    act.say(f"{fight} is set up.", secret=True)
    combatants.call_the_party(act, Roster(fight, act.campaign))
    act.add(Side, fight=fight, name="Foes")
    return fight


def start(act: Act, fight: Fight) -> None:
    """Begin a prepared fight, or take up one that was left. Any other is left for later."""
    if fight.running:
        raise Stale("This fight has already started.")
    fresh = fight.state == Fight.State.PREPARED
    act.say(strong("The fight begins." if fresh else "The fight goes on."))
    for other in Fight.objects.filter(campaign=act.campaign, state=Fight.State.RUNNING):
        act.change(other, state=Fight.State.PAUSED)
        act.say(f"{other} is left for later.", secret=True)
    if not fresh:
        outcome.reopen(act, Roster(fight, act.campaign))
    act.change(fight, state=Fight.State.RUNNING, sequence=fight.sequence or act.campaign.sequence)
    if fresh:
        combatants.call_the_party(act, Roster(fight, act.campaign))
    roster = Roster(fight, act.campaign)
    for who in roster.everyone.values():
        act.change(who.creature, met=True)
    initiative.roll_missing(act, roster)
    _arrive(act, roster, roster.position)


def stop(act: Act, fight: Fight, state: Fight.State) -> None:
    was_running = fight.running
    if fight.state in (state, Fight.State.PREPARED, Fight.State.OVER):
        raise Stale("This fight isn't under way.")
    act.change(fight, state=state)
    text = "The fight is over." if state == Fight.State.OVER else "The fight is left for later."
    act.say(strong(text), secret=not was_running)
    if state == Fight.State.OVER:
        roster = Roster(fight, act.campaign)
        spells.abandon(act, roster)
        outcome.record_fates(act, roster, roster.everyone.values())
        if outcome.xp_owed(roster):
            act.change(fight, shared=False)
        for named, fates in outcome.beaten(roster):
            act.say(named, f": {fates}.", secret=not was_running or named.public is not None)
    if was_running:
        over = state == Fight.State.OVER
        # A fight that is only left keeps its place in the round, so nothing ends early.
        clock.move(act, Moment(act.campaign.clock) if over else act.campaign.now)
        act.change(act.campaign, after_fight=over)
        clock.round_up(act, in_mid_round=True)


def discard(act: Act, fight: Fight) -> None:
    if fight.running:
        stop(act, fight, Fight.State.OVER)
    act.remove(fight)
    act.say(f"{fight} is deleted.", secret=True)


def leave_the_clock(act: Act) -> None:
    clock.move(act, Moment(act.campaign.clock))


def advance(act: Act, roster: Roster, seen: str) -> None:
    check_moment(roster, seen)
    roster = perform.settle_shaken_casters(act, roster)
    before = roster.position
    left = listing.up_now(roster, listing.pending(roster))
    unrolled = [task for task in left if task.pairs]
    position = roster.sequence.next(before, roster.actors)
    if acting := roster.acting:
        _end_turn(act, roster, acting)
    if position.round > before.round:
        act.say(strong(f"Round {position.round}"), ".")
        initiative.top_of_round(act, roster)
        position = Position(position.round)
    else:
        _announce(act, roster, position)
    if unrolled:
        act.quiet = False
        passed = ", ".join(wording.title(roster, task) for task in unrolled)
        act.say(Span(f"Passed over: {passed}.", "soft"), secret=True)
    for casting in (roster.castings[task.subject] for task in left if task.kind == "spell"):
        act.quiet = False
        act.say(Span(f"{casting.creature}'s {casting} is still to go off.", "soft"), secret=True)
    _arrive(act, roster, position)


def jump(act: Act, roster: Roster, seen: str, phase: int) -> None:
    """Go straight to any phase of this round."""
    check_moment(roster, seen)
    if not roster.phased:
        raise Stale("This fight goes by turns, and has no phases.")
    if phase != roster.fight.phase:
        position = Position(roster.fight.round, phase)
        _announce(act, roster, position)
        _arrive(act, roster, position)


def has_acted(act: Act, creature: Creature) -> bool:
    roster = Roster.running(act.campaign)
    if roster is None or creature.pk not in roster.everyone:
        return False
    turn_is_over = roster.places[creature.pk].group_id in roster.position.done
    return turn_is_over or creature.pk in roster.battle.did(*ACTIONS, *ERRANDS, "break_free")


def keep_time(act: Act, roster: Roster) -> None:
    """Put the campaign's clock where this fight stands."""
    if roster.fight.running:
        _move_clock(act, roster, act.campaign.clock)


def _move_clock(act: Act, roster: Roster, to: int) -> None:
    step = roster.sequence.step(roster.position, roster.actors)
    clock.move(act, Moment(to, step), round=roster.fight.round, phase=roster.phase)


def _arrive(act: Act, roster: Roster, position: Position) -> None:
    fight = roster.fight
    rounds = position.round - fight.round
    if roster.phased and fight.phase <= MISSILES < position.phase:
        act.change(fight, phase=MISSILES)
        perform.begin_declared_spells(act, roster.again())
    act.change(fight, round=position.round, phase=position.phase, turn_id=position.turn)
    act.change(fight, turn_id=sequence.hand_on(roster.position, roster.order).turn)
    _move_clock(act, roster, act.campaign.clock + rounds)


def _announce(act: Act, roster: Roster, position: Position) -> None:
    act.quiet = True
    if roster.phased:
        act.say(f"On to {roster.sequence.phases[position.phase]}.")
    else:
        whose = roster.units[position.turn].name if position.turn else "nobody"
        act.say(Span(f"Next turn: {whose}.", "soft" * bool(act.lines)), secret=True)
        act.show()


def _end_turn(act: Act, roster: Roster, unit: Unit) -> None:
    act.change(unit.group, acted=roster.fight.round)
    for place in (roster.places[pk] for pk in unit.ids):
        act.change(place, turns_lost=max(0, place.turns_lost - 1))


def check_moment(roster: Roster, seen: str) -> None:
    if not roster.fight.running:
        raise Stale("This fight isn't running.")
    if seen != roster.token:
        acting = roster.acting
        where = roster.phase or (f"{acting.name}'s turn" if acting else "its end")
        raise Stale(f"The fight had already moved on, to round {roster.fight.round}, {where}.")
