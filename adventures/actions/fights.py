"""From a room, or a wanderer, to a fight."""

from collections.abc import Sequence

from campaigns.act import Act
from encounters.actions import combatants, rounds
from encounters.bestiary.statblocks import Foes
from encounters.models import Fight
from encounters.state.roster import Roster


def prepare_fight(act: Act, name: str, foes: Sequence[Foes]) -> Fight:
    fight = rounds.prepare(act, name[:80])
    for each in foes:
        roster = Roster(fight, act.campaign)
        combatants.add_foes(act, roster, roster.sides[-1], each)
    return fight
