"""Finding a raging lycanthrope its victim (F5)."""

from campaigns.act import Act
from encounters.actions import declarations
from encounters.display import wording
from encounters.now_list.handlers import Button, LineHandler, fight_url
from encounters.state.roster import Roster
from rules.combat.rage import FindVictim


class FindVictimHandler(LineHandler[FindVictim], handles=FindVictim):
    verb = "Do it"

    def describe(self, roster: Roster, line: FindVictim, *, for_players: bool = False) -> str:
        if near := line.in_melee_with(roster.battle):
            whom = wording.who(roster, near, for_players=for_players)
            return f"rages: turns on {'one of ' if len(near) > 1 else ''}{whom}"
        return "rages: turns on anyone, friend or foe"

    def once_done(self, roster: Roster, line: FindVictim) -> str:
        return "rages, and has a victim"

    def dialog(self, roster: Roster, line: FindVictim) -> Button:
        return Button("Pick", f"{fight_url(roster, 'declare')}?actors={line.who[0]}")

    def perform(self, act: Act, roster: Roster, line: FindVictim, *, sure: bool) -> None:
        declarations.find_victim(act, roster, line)
