"""Scenes of bringing in an adventure, and writing one."""

from adventures.models import Adventure, Room
from tests.whole_games.filling import GM_ONLY

MODULE = f"## 1. Gate\n\nRust, and {GM_ONLY}.\n\nMoss.\n\n## 2. Well\n\n6 skeletons."


def newest(game, model):
    return model.objects.filter(campaign=game.campaign).latest("pk")


def bringing_in_a_module(game):
    gm = game.gm
    game.tap(gm, "read-module", text=MODULE)
    game.find(gm, "add-preview", "preview-adventure", title=f"The {GM_ONLY} Keep")
    adventure = newest(game, Adventure)
    game.edit(gm, "add-room", adventure, title=GM_ONLY, text="Bones.")
    game.edit(gm, "edit-room", newest(game, Room), then=game.rng.choice(["up", "join"]))
    game.tap(gm, "delete-room", newest(game, Room))
    game.edit(gm, "rename-adventure", adventure, title=f"The {GM_ONLY} Tower")
    game.edit(gm, "write-adventure", adventure=GM_ONLY, title="Door", text="")
    game.edit(gm, "copy-adventure", source=adventure.pk)
    game.tap(gm, "add-sample-dungeon")
    game.tap(gm, "play-adventure", adventure)
    game.tap(gm, "delete-adventure", newest(game, Adventure))


SCENES = [bringing_in_a_module]
