"""An adventure's rooms: going in, a trap, a fight, and coming back for those who are left."""

from pathlib import Path

from adventures.models import Room
from adventures.sample import sample_dungeon
from tests.whole_games.filling import GM_ONLY
from tests.whole_games.staging import latest, peace
from tests.whole_games.wandering import wander

CHAPEL = """> Pews stand in black water.

Save against Breath or take 1d4. A 2-in-6 chance brings 2 skeletons.

2 Wax Rats: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), ML 7

Each hour there is a 1-in-6 chance to encounter moths.

1d2 Wandering Moths: AC 7 [12], HD 1 (2hp), Att 1 × bite (1d2), ML 7"""


def paste(game, text):
    game.tap(game.gm, "read-module", text=text)
    game.find(game.gm, "add-preview", "preview-adventure", title="The Wet Cellar")


def rooms(game):
    peace(game)
    paste(game, f"## 4. Chapel\n\n{CHAPEL}")
    room = latest(game, Room)
    game.find(game.gm, "enter-room", "room", room)
    here = [who.pk for who in game.party() if not who.away]
    game.tap(game.gm, "hazard", save="breath", amount="1d4", targets=here[:1])
    for _ in range(2):
        game.tap(game.gm, "fight-room", room)
        peace(game)
    game.find(game.gm, "restock-room", "room", room)
    game.find(game.gm, "wanderers-from-room", "room", room)


def a_dungeon_at_random(game):
    peace(game)
    module = Path(sample_dungeon.__file__).with_name("sunken_stair.md").read_text(encoding="utf-8")
    paste(game, module.replace("\n## ", f"\n{GM_ONLY} lies here.\n\n## "))

    def pages():
        # Not the warband's room, which would take as long as the rest of the game.
        stocked = Room.objects.filter(
            campaign=game.campaign, key__in="458", adventure__in_play=True
        )
        rooms = [("room", room) for room in stocked.order_by("pk")]
        return game.gm, *game.rng.choice([*rooms, *rooms, ("town",), ("fight",)])

    liking = dict.fromkeys(["take-hoard", "fight-room", "share-haul", "pass-time", "undo"], 5)
    wander(game, pages, 20, liking)
    peace(game)


SCENES = [rooms, a_dungeon_at_random]
