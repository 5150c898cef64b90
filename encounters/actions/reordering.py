"""Changing a fight's order in mid-round, without anyone losing or gaining a go."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.act import Act, Stale
from encounters.actions import initiative, rounds
from encounters.state.roster import Roster
from encounters.state.unit import Unit


@contextmanager
def keeping_the_turn(act: Act, roster: Roster) -> Iterator[None]:
    """Whoever is acting still is afterwards, if they are there. Newcomers roll initiative."""
    before = roster.turn
    yield
    if act.lines and roster.fight.running:
        after = Roster(roster.fight, act.campaign)
        initiative.roll_missing(act, after)
        for turn in after.turns:
            waiting = turn.waiting(after.position)
            if before and turn.holder == before.holder and waiting and turn != after.turn:
                act.change(after.fight, turn_id=waiting[0])
        rounds.keep_time(act, after)


def reorder(act: Act, roster: Roster) -> None:
    """The GM has stated a new order: the first in it who hasn't acted goes next."""
    if roster.fight.running:
        act.change(roster.fight, turn=None)
        after = Roster(roster.fight, act.campaign)
        initiative.roll_missing(act, after)
        rounds.keep_time(act, after)


def win_tie(act: Act, roster: Roster, unit: Unit) -> None:
    """Record who won at rock-paper-scissors (C1). Of three, the first recorded goes first."""
    tied = [u for u in roster.units.values() if u.group.initiative == unit.group.initiative]
    if len(tied) < 2 or roster.sequence.initiative_by_side:
        raise Stale("That tie is already settled.")
    act.change(unit.group, initiative=[*unit.group.initiative, len(tied)])
    act.say(unit.named, " wins the tie.", secret=not unit.visible)
    reorder(act, roster)
