"""Turning undead as a declared action (X13)."""

from campaigns.act import Act
from campaigns.log.lines import gm_only, harm
from encounters.actions import declarations
from encounters.display import wording
from encounters.now_list import perform
from encounters.now_list.handlers import LineHandler
from encounters.now_list.results import Results, first_dice
from encounters.state.roster import Roster
from rules.combat.declarations import Intent
from rules.combat.turning import TurnUndead
from rules.monsters import HitDice
from rules.undead import needed, turn
from sheets.actions import skills


class TurnUndeadHandler(LineHandler[TurnUndead], handles=TurnUndead):
    def describe(self, roster: Roster, line: TurnUndead, *, for_players: bool = False) -> str:
        if not line.pairs:
            return super().describe(roster, line, for_players=for_players)
        faced = wording.who(roster, (pk for _, pk in line.pairs), for_players=for_players)
        return f"turns undead: {faced}"

    def needs(self, roster: Roster, line: TurnUndead, *, for_players: bool = False) -> str:
        total = needed(roster.everyone[line.who[0]].level, _hit_dice(roster, line))
        return f"needs {total}" if total and not for_players else ""

    def results(
        self, roster: Roster, line: TurnUndead, *, for_players: bool = False
    ) -> Results | None:
        level, undead = roster.everyone[line.who[0]].level, _hit_dice(roster, line)
        return first_dice(roster, lambda dice: turn(level, undead, dice), for_players=for_players)

    def perform(self, act: Act, roster: Roster, line: TurnUndead, *, sure: bool) -> None:
        cleric = roster.everyone[line.who[0]]
        faced = (roster.everyone[pk] for _, pk in line.pairs)
        if undead := [who for who in faced if who.undead]:
            skills.turn_undead(act, cleric, undead[0].hit_dice, undead)
        else:
            advice = gm_only(" None is noted as undead. To overrule, pick both and press S.")
            named, secret = cleric.creature.named, cleric.creature.secret
            act.say(named, " turns undead: ", harm(skills.NOTHING), advice, secret=secret)
        # It is tried once, so it doesn't carry over.
        declarations.store(act, roster, line.who, Intent())


def _hit_dice(roster: Roster, line: TurnUndead) -> list[HitDice]:
    faced = (roster.everyone[pk] for _, pk in line.pairs)
    return [who.hit_dice for who in faced if who.undead]


def use_up_action(act: Act, roster: Roster, cleric: int, undead: list[int]) -> None:
    """For a turning that was rolled off the list."""
    squad = roster.battle.squad_of(cleric)
    pairs = tuple((cleric, pk) for pk in undead)
    perform.record(act, roster, TurnUndead(squad, (cleric,), pairs=pairs))
    if squad.intent.action == TurnUndead.declared_as:
        declarations.store(act, roster, [cleric], Intent())
