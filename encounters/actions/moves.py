"""Lines with nothing to roll: declaring, moving, getting up and first aid."""

from campaigns.act import Act
from encounters.actions import interruptions
from encounters.display import wording
from encounters.now_list.handlers import Button, LineHandler, declare_button
from encounters.state.roster import Roster
from rules.combat.moves import Declare, Errand, FirstAid, Move, Other, StandUp
from rules.combat.options import Interruption
from rules.conditions import PRONE
from sheets.actions import dying


class DeclareHandler(LineHandler[Declare], handles=Declare):
    def dialog(self, roster: Roster, line: Declare) -> Button:
        return declare_button(roster, line)


class MoveHandler(LineHandler[Errand], handles=Move):
    verb = "Do it"
    players_may = True

    def perform(self, act: Act, roster: Roster, line: Errand, *, sure: bool) -> None:
        said = wording.intent(roster, line.squad, line.who, for_players=True).rstrip(".")
        act.say(roster.named(line.who), f": {said}.", secret=roster.unseen(line.who))


class OtherHandler(MoveHandler, handles=Other):
    pass


class FirstAidHandler(LineHandler[FirstAid], handles=FirstAid):
    verb = "Do it"
    players_may = True

    def perform(self, act: Act, roster: Roster, line: FirstAid, *, sure: bool) -> None:
        helper = roster.named(line.who)
        if patient := line.patient(roster.battle):
            dying.first_aid(act, roster.everyone[patient].creature, by=helper)
        else:
            act.say(helper, " finds nobody bleeding.", secret=roster.unseen(line.who))


class StandUpHandler(LineHandler[StandUp], handles=StandUp):
    verb = "Do it"
    players_may = True

    def describe(self, roster: Roster, line: StandUp, *, for_players: bool = False) -> str:
        return "gets up"

    def perform(self, act: Act, roster: Roster, line: StandUp, *, sure: bool) -> None:
        for pk in line.who:
            for effect in roster.everyone[pk].effects:
                if effect.name == PRONE:
                    act.remove(effect)
        act.say(roster.named(line.who), ": back up.", secret=roster.unseen(line.who))
        for spell in roster.battle.spells:
            if spell.begun and spell.caster in line.who:
                interruptions.interrupt(act, roster, spell.caster, Interruption.MOVED)
