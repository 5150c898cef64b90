"""Rolling initiative for whoever in a fight lacks it."""

from collections.abc import Mapping

from campaigns.act import Act
from campaigns.log.lines import die, gm_only, strong
from encounters.state.roster import Roster
from rules.initiative import Rank, deciding_dice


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
            _set_for_side(act, roster, pk, ranks)
        elif pk not in before:
            _set_for_group(act, roster, pk, ranks[pk])
        elif ranks[pk] != before[pk]:
            side = roster.side(pk)
            act.change(side, initiative=list(ranks[pk]))
            seen, unseen = _tie_breaks(roster, pk, ranks, told=len(before[pk]))
            dice = [map(die, seen), gm_only(map(die, unseen)) if unseen else ""]
            act.say(roster.side_named(side), ": tie-break ", dice, secret=not seen)


def _set_for_side(act: Act, roster: Roster, pk: int, ranks: Mapping[int, Rank]) -> None:
    side = roster.side(pk)
    act.change(side, initiative=list(ranks[pk]))
    seen, unseen = _tie_breaks(roster, pk, ranks, told=1)
    act.say(
        [roster.side_named(side), ": initiative ", die(ranks[pk][0], lit=True)],
        [", tie-break ", map(die, seen)] if seen else "",
        gm_only("" if seen else ", tie-break ", map(die, unseen)) if unseen else "",
        secret=_is_secret(roster, pk),
    )


def _tie_breaks(
    roster: Roster, pk: int, ranks: Mapping[int, Rank], *, told: int
) -> tuple[Rank, Rank]:
    """Its dice after the first `told`: those for everyone, and those against a hidden side."""
    in_sight = {side: rank for side, rank in ranks.items() if not _is_secret(roster, side)}
    rivals = [rank for side, rank in in_sight.items() if side != pk and pk in in_sight]
    public = max(told, deciding_dice(ranks[pk], rivals))
    return ranks[pk][told:public], ranks[pk][public:]


def _is_secret(roster: Roster, pk: int) -> bool:
    return all(member.creature.secret for member in roster.members_of(roster.side(pk)))


def _set_for_group(act: Act, roster: Roster, pk: int, rank: Rank) -> None:
    unit = roster.units[pk]
    act.change(unit.group, initiative=list(rank))
    act.say(unit.named, ": initiative ", strong(str(rank[0])), secret=not unit.visible)
