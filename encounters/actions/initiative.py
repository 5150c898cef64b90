"""Rolling initiative for whoever in a fight lacks it."""

from campaigns.act import Act
from campaigns.log.lines import die, gm_only, strong
from encounters.state.roster import Roster
from rules import initiative


def roll_missing(act: Act, roster: Roster) -> None:
    if roster.sequence.by_side:
        _roll_sides(act, roster, again=False)
    else:
        _roll_groups(act, roster)


def top_of_round(act: Act, roster: Roster) -> None:
    if roster.sequence.by_side and roster.house.side_initiative == "round":
        _roll_sides(act, roster, again=True)


def _roll_sides(act: Act, roster: Roster, *, again: bool) -> None:
    sides = {side.pk: side for side in roster.sides if roster.units_of(side)}
    before = {pk: () if again else tuple(side.initiative) for pk, side in sides.items()}
    ranks = initiative.roll_sides({pk: side.name for pk, side in sides.items()}, before, act.dice)
    for pk in sorted(ranks, key=ranks.__getitem__, reverse=True):
        act.change(sides[pk], initiative=list(ranks[pk]))
        if not before[pk]:
            members = roster.members_of(sides[pk])
            first, *tie_breaks = ranks[pk]
            # A tie-break could be against a side that players don't know of.
            tie = gm_only(", then ", map(die, tie_breaks)) if tie_breaks else ""
            secret = all(member.creature.secret for member in members)
            named = roster.side_named(sides[pk])
            act.say(named, ": initiative ", die(first, lit=True), tie, secret=secret)
        elif all(before.values()) and (more := ranks[pk][len(before[pk]) :]):
            act.say(f"{sides[pk]}: tie-break ", map(die, more), secret=True)


def _roll_groups(act: Act, roster: Roster) -> None:
    units = {pk: unit for pk, unit in roster.units.items() if not unit.group.initiative}
    names = {pk: unit.name for pk, unit in units.items()}
    dex = {pk: unit.members[0].score("dexterity") for pk, unit in units.items()}
    ranks = initiative.roll_each(names, dex, act.dice)
    for pk in sorted(ranks, key=ranks.__getitem__, reverse=True):
        unit = units[pk]
        act.change(unit.group, initiative=list(ranks[pk]))
        total = strong(str(ranks[pk][0]))
        act.say(unit.named, ": initiative ", total, secret=not unit.visible)
