"""Turns, rests and searches in a dungeon, and wanderers of every ending."""

from adventures.models.exploring import Wanderer
from tests.whole_games.staging import latest, of_class, peace, use_rules
from tests.whole_games.wandering import gm_pages, wander


def _wanderer(game, named):
    game.tap(game.gm, "call-wanderer")
    wanderer = latest(game, Wanderer)
    game.edit(game.gm, "edit-wanderer", wanderer, named=named, foes_surprised="")
    return wanderer


def delve(game):
    peace(game)
    scout = of_class(game, "thief")
    use_rules(game, rests_and_rations="on")
    game.tap(game.gm, "go-to", place="dungeon")
    game.tap(game.gm, "search-together", what=game.rng.choice(["listen", "doors", "traps"]))
    for _ in range(6):
        game.tap(game.gm, "pass-time", unit="hour", faces=[6, 6, 6])
        if game.find(game.gm, "missed-rest", "table"):
            break
    game.tap(game.gm, "rest-a-turn")
    game.edit(game.gm, "choose-wanderers", table=game.rng.choice(["level-2", "level-3"]))
    wolves = _wanderer(game, "2 wolves")
    game.tap(game.gm, "speak-to-wanderer", wolves, speaker=scout.pk)
    game.tap(game.gm, "evade-wanderer", wolves)
    game.tap(game.gm, "evade-wanderer", wolves, step="food", faces=[1])
    game.tap(game.gm, "fight-wanderer", _wanderer(game, "kobold"))
    peace(game)
    game.tap(game.gm, "pass-time", unit="hour", faces=[1])
    liking = dict.fromkeys(["wave-off", "evade-wanderer", "search-together", "undo"], 5)
    wander(game, gm_pages(game, "table"), 4, liking)


def march(game):
    peace(game)
    use_rules(game, rests_and_rations="on")
    game.tap(game.gm, "gain", game.rng.choice(game.party()), things="2 rations")
    game.tap(game.gm, "go-to", place="wilderness")
    game.tap(game.gm, "pass-time", unit="night", faces=[6])
    faces = game.rng.choice([[1], [100, 1], [100, 100]])
    game.tap(game.gm, "evade-wanderer", _wanderer(game, "wolf"), step="the open", faces=faces)
    game.tap(game.gm, "wave-off")
    peace(game)


SCENES = [delve, march]
