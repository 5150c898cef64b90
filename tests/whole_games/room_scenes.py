"""An adventure's rooms: going in, a trap, a fight, and coming back for those who are left."""

from adventures.actions.adventures import add_adventure
from adventures.models import Room
from adventures.reading.found import FoundAdventure, FoundRoom
from campaigns import runner
from tests.whole_games.staging import latest, peace

CHAPEL = """> Pews stand in black water.

Save against Breath or take 1d4. A 2-in-6 chance brings 2 skeletons.

2 Wax Rats: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), ML 7"""


def rooms(game):
    peace(game)
    found = FoundAdventure("The Wet Cellar", (FoundRoom("4", "Chapel", CHAPEL),))
    runner.run(game.gm.member, lambda act: add_adventure(act, found))
    room = latest(game, Room)
    game.find(game.gm, "enter-room", "room", room)
    here = [who.pk for who in game.party() if not who.away]
    game.tap(game.gm, "hazard", save="breath", amount="1d4", targets=here[:1])
    for _ in range(2):
        game.tap(game.gm, "fight-room", room)
        peace(game)
    game.find(game.gm, "restock-room", "room", room)


SCENES = [rooms]
