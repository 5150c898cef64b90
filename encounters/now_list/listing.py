"""The Now list as it stands: what is due and what is done, in the GM's order."""

from dataclasses import dataclass

from campaigns.act import Stale
from encounters.models import Deed
from encounters.state.roster import Roster
from rules.combat.now_line import LineId, NowLine


@dataclass(frozen=True)
class NowItem:
    """A line that is waiting, or else the deed that it became."""

    id: LineId
    # The first of those that it is for.
    creature: int
    line: NowLine | None = None
    deed: Deed | None = None


def everything(roster: Roster) -> list[NowItem]:
    fight, battle, sequence = roster.fight, roster.battle, roster.sequence
    found = [
        NowItem(deed.line_id, deed.who[0], deed=deed)
        for deed in roster.deeds
        if (deed.round, deed.phase) == (fight.round, fight.phase) and deed.who
    ]
    found += [NowItem(line.id, line.who[0], line=line) for line in sequence.now_list(battle)]
    chosen = _chosen_places(roster)

    def place(listed: NowItem) -> tuple[object, ...]:
        # One who has since gone away has no place, so what they did is listed first.
        first = battle.find(listed.creature)
        by_the_rules = sequence.place(battle, listed.id, first) if first else ()
        return (not listed.id.urgent, chosen.get(listed.id, len(chosen)), by_the_rules)

    return sorted(found, key=place)


def pending(roster: Roster) -> list[NowLine]:
    """The waiting lines of `everything`, in the same order."""
    lines = roster.sequence.now_list(roster.battle)
    if chosen := _chosen_places(roster):
        lines.sort(key=lambda line: chosen.get(line.id, len(chosen)))
    return sorted(lines, key=lambda line: not line.urgent)


def _chosen_places(roster: Roster) -> dict[LineId, int]:
    return {line: n for n, line in enumerate(roster.fight.chosen_order)}


def up_now(roster: Roster) -> list[NowLine]:
    """Those that are pending, and not waiting for a later turn."""
    return roster.sequence.up_now(roster.battle, pending(roster))


def find(roster: Roster, key: str) -> NowLine:
    line = next((line for line in pending(roster) if line.key == key), None)
    if line is None or not roster.fight.running:
        raise Stale("That is no longer on the list: it has been done, or things have changed.")
    return line
