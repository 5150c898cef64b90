"""Rolling initiative for whoever in a fight lacks it."""

from campaigns.act import Act
from campaigns.log.lines import die, gm_only, strong
from encounters.state.roster import Roster
from rules.initiative import Rank


def clear(act: Act, roster: Roster) -> None:
    """So that it is rolled afresh."""
    for unit in roster.units.values():
        act.change(unit.side if roster.sequence.initiative_by_side else unit.group, initiative=[])


def roll_missing(act: Act, roster: Roster) -> None:
    sequence = roster.sequence
    if not sequence.needs_initiative(roster.position):
        return
    if sequence.initiative_by_side:
        names = {side.pk: side.name for side in roster.sides if roster.units_of(side)}
        dexterity = {}
    else:
        names = {unit.id: unit.name for unit in roster.units.values()}
        dexterity = roster.dexterity
    # A side that the GM has given another's number still needs a tie-break.
    before = {pk: rank for pk, rank in roster.initiative.items() if pk in names}
    ranks = sequence.roll_initiative(names, before, dexterity, act.dice)
    if ranks != before:
        act.quiet = False
    for pk in sorted(ranks, key=ranks.__getitem__, reverse=True):
        if pk not in before and sequence.initiative_by_side:
            _set_for_side(act, roster, pk, ranks[pk])
        elif pk not in before:
            _set_for_group(act, roster, pk, ranks[pk])
        elif tie_breaks := ranks[pk][len(before[pk]) :]:
            side = roster.side(pk)
            act.change(side, initiative=list(ranks[pk]))
            if before.keys() == names.keys():  # Against a newcomer, its own line tells of it.
                act.say(f"{side}: tie-break ", map(die, tie_breaks), secret=True)


def _set_for_side(act: Act, roster: Roster, pk: int, rank: Rank) -> None:
    side = roster.side(pk)
    act.change(side, initiative=list(rank))
    first, *tie_breaks = rank
    # A tie-break could be against a side that players don't know of.
    tie = gm_only(", then ", map(die, tie_breaks)) if tie_breaks else ""
    secret = all(member.creature.secret for member in roster.members_of(side))
    act.say(roster.side_named(side), ": initiative ", die(first, lit=True), tie, secret=secret)


def _set_for_group(act: Act, roster: Roster, pk: int, rank: Rank) -> None:
    unit = roster.units[pk]
    act.change(unit.group, initiative=list(rank))
    act.say(unit.named, ": initiative ", strong(str(rank[0])), secret=not unit.visible)
