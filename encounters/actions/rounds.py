"""Moving a fight on: starting it, each Next, leaving it and ending it."""

from collections.abc import Callable

from campaigns.act import Act, Stale
from campaigns.actions import clock
from campaigns.log.lines import Span, strong
from encounters.actions import combatants, experience, initiative, outcome, spells
from encounters.models import Fight, Side
from encounters.now_list import listing, perform
from encounters.now_list.handlers import handler_for
from encounters.state.foes import foes_of, party_fled
from encounters.state.roster import Roster
from rules.combat import retreats, turns
from rules.combat.now_line import NowLine
from rules.combat.spells import ReleaseSpell, RollDuel
from rules.combat.turns import Position
from rules.time import Moment
from sheets.models import Creature

# Each gives the ids of a fight's foes that a higher app has since carried into another fight.
moved_on: list[Callable[[Roster], set[int]]] = []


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
        outcome.set_flight_aside(act, Roster(other, act.campaign))
        act.change(other, state=Fight.State.PAUSED)
        act.say(f"{other} is left for later.", secret=True)
    if not fresh:
        _reopen(act, Roster(fight, act.campaign))
    act.change(fight, state=Fight.State.RUNNING, sequence=fight.sequence or act.campaign.sequence)
    if fresh:
        combatants.call_the_party(act, Roster(fight, act.campaign))
    roster = Roster(fight, act.campaign)
    for who in roster.everyone.values():
        act.change(who.creature, met=True)
    _arrive(act, roster, roster.position)


def _reopen(act: Act, roster: Roster) -> None:
    """Those who have moved on leave it. One that was beaten in it stays so, for its summary."""
    ids = {pk for find in moved_on for pk in find(roster)} & roster.everyone.keys()
    leaving = [foe for foe in foes_of(roster) if foe.who.creature.pk in ids]
    outcome.reopen(act, roster)
    for foe in leaving:
        place = roster.places[foe.who.creature.pk]
        act.change(place, fate=foe.fate)
        act.remove(place)
    if leaving:
        names = ", ".join(str(foe.who.creature) for foe in leaving)
        act.say(f"Left out, having been in a later fight: {names}.", secret=True)


def stop(act: Act, fight: Fight, state: Fight.State) -> None:
    was_running = fight.running
    if fight.state in (state, Fight.State.PREPARED, Fight.State.OVER):
        raise Stale("This fight isn't under way.")
    text = "The fight is over." if state == Fight.State.OVER else "The fight is left for later."
    act.say(strong(text), secret=not was_running)
    if was_running and state == Fight.State.OVER:
        perform.roll_saves_left(act, Roster(fight, act.campaign))
    if state == Fight.State.OVER:
        outcome.close(act, Roster(fight, act.campaign))
    elif was_running:
        outcome.set_flight_aside(act, Roster(fight, act.campaign))
    act.change(fight, state=state)
    if state == Fight.State.OVER:
        roster = Roster(fight, act.campaign)
        spells.abandon(act, roster)
        if party_fled(roster):
            act.say(strong("The party fled."), secret=not was_running)
        if experience.xp_owed(roster):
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
    act.say(f"{fight} is deleted.", secret=True)
    if fight.running:
        stop(act, fight, Fight.State.OVER)
    act.remove(fight)


def leave_the_clock(act: Act) -> None:
    clock.move(act, Moment(act.campaign.clock))


def advance(act: Act, roster: Roster, seen: str) -> None:
    """The GM's Next."""
    check_moment(roster, seen)
    left = listing.up_now(roster)
    if unavoidable := [line for line in left if line.cannot_be_passed]:
        act.say("The fight moves on.", secret=True)  # So that Undo is named for what was pressed.
        for line in unavoidable:
            perform.perform(act, roster, line)
        roster = roster.again()
        if roster.token != seen:  # Those whose turn it was have got away. The next keep theirs.
            _arrive(act, roster, roster.position)
            return
        left = listing.up_now(roster)
    position = roster.sequence.next(roster.battle)
    _end_turn(act, roster)
    if position.round > roster.fight.round:
        act.say(strong(f"Round {position.round}"), ".")
        if not roster.sequence.keeps_initiative(roster.house):
            initiative.clear(act, roster)
    else:
        _announce(act, roster, position)
    _say_what_was_passed(act, roster, left)
    if unavoidable:
        act.quiet = False
    _arrive(act, roster, position)


def roll_all(act: Act, roster: Roster, seen: str) -> None:
    """Where turns are taken, it also hands on, unless something is still to be settled."""
    check_moment(roster, seen)
    if not roster.sequence.takes_turns:
        perform.roll_all(act, roster)
    elif all(line.idle for line in listing.up_now(roster)):
        advance(act, roster, seen)  # Their players have rolled, or they have nothing to roll.
    else:
        perform.roll_all(act, roster)
        roster = roster.again()
        if roster.token == seen and not listing.up_now(roster):
            advance(act, roster, seen)
            act.quiet = False


def jump(act: Act, roster: Roster, seen: str, phase: int) -> None:
    """Go straight to the start of any phase of this round."""
    check_moment(roster, seen)
    if phase >= len(roster.sequence.phases) or not roster.phase.name:
        raise Stale("This fight has no such phase.")
    if phase != roster.fight.phase:
        for pk in roster.position.done:
            act.change(roster.units[pk].group, acted=None)
        position = Position(roster.fight.round, phase)
        _announce(act, roster, position)
        _arrive(act, roster, position)


def has_acted(act: Act, creature: Creature) -> bool:
    roster = Roster.running(act.campaign)
    if roster is None or creature.pk not in roster.everyone:
        return False
    turn_is_over = roster.places[creature.pk].group_id in roster.position.done
    return turn_is_over or creature.pk in roster.battle.had_their_go()


def keep_time(act: Act, roster: Roster) -> None:
    """Put the campaign's clock where this fight stands."""
    if roster.fight.running:
        _move_clock(act, roster, act.campaign.clock)


def _move_clock(act: Act, roster: Roster, to: int) -> None:
    step = roster.sequence.step(roster.position, roster.actors)
    clock.move(act, Moment(to, step), round=roster.fight.round, phase=roster.phase.name)


def _arrive(act: Act, roster: Roster, position: Position) -> None:
    fight = roster.fight
    rounds = position.round - fight.round
    _begin_declared_retreats(act, roster, position)
    spells_begin = roster.sequence.options.spells_begin_in
    if spells_begin is not None and fight.phase <= spells_begin < position.phase:
        act.change(fight, phase=spells_begin)
        if roster.castings:
            perform.begin_declared_spells(act, roster.again())
    act.change(fight, round=position.round, phase=position.phase, turn_id=position.turn)
    initiative.roll_missing(act, roster)
    act.change(fight, turn_id=turns.pinned(roster.position, roster.turns).turn)
    _move_clock(act, roster, act.campaign.clock + rounds)


def _begin_declared_retreats(act: Act, roster: Roster, position: Position) -> None:
    """A GM who passes their phase by hasn't decided that nobody runs."""
    phase = roster.sequence.options.retreats_begin_in
    if phase is None or not roster.fight.phase <= phase < position.phase:
        return
    if any(squad.intent.action.runs for squad in roster.battle.squads):
        roster = roster.again()
        for line in retreats.declared_retreats(roster.battle):
            act.quiet = False
            perform.perform(act, roster, line)


def _announce(act: Act, roster: Roster, position: Position) -> None:
    act.quiet = True
    if position.turn is None:
        act.say(f"On to {roster.sequence.phases[position.phase].name}.")
    else:
        style = "soft" if act.lines else ""
        act.say(Span(f"Next turn: {roster.whose_turn(position.turn)}.", style), secret=True)
        act.show()


def _say_what_was_passed(act: Act, roster: Roster, left: list[NowLine]) -> None:
    notes = []
    if unrolled := [handler_for(line).title(roster, line) for line in left if line.pairs]:
        notes.append(f"Passed over: {', '.join(unrolled)}.")
    for line in left:
        if isinstance(line, ReleaseSpell | RollDuel):
            casting = roster.castings[line.spell.id]
            notes.append(f"{casting.creature}'s {casting} is still to go off.")
    for note in notes:
        act.quiet = False
        act.say(Span(note, "soft"), secret=True)


def _end_turn(act: Act, roster: Roster) -> None:
    turn = roster.turn
    if turn is None:
        return
    for unit in (roster.units[actor.group] for actor in turn.actors):
        if act.change(unit.group, acted=roster.fight.round):
            for place in (roster.places[pk] for pk in unit.ids):
                act.change(place, turns_lost=max(0, place.turns_lost - 1))


def check_moment(roster: Roster, seen: str) -> None:
    if not roster.fight.running:
        raise Stale("This fight isn't running.")
    if seen != roster.token:
        if acting := roster.acting:
            where = f"{roster.whose_turn(acting[0].id)}'s turn"
        else:
            where = roster.phase.name or "its end"
        raise Stale(f"The fight had already moved on, to round {roster.fight.round}, {where}.")
