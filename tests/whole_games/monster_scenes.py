"""Scenes with monsters that have special attacks and defences (F1, F2)."""

from encounters.models import DueSave
from tests.whole_games.fight_scenes import FIGHTING
from tests.whole_games.staging import latest, named, new_fight, newcomer, running_fight
from tests.whole_games.wandering import fight_pages, wander


def _strike(game, fight, attacker, target):
    data = {"actors": attacker.pk, "action": "melee", "targets": target.pk}
    game.tap(game.gm, "declare", fight, sure="yes", **data)


def crypt(game):
    """A ghoul's touch, a stirge that clings, and a wight that steel can't hurt."""
    fighter = newcomer(game, "fighter")
    fight = new_fight(game, "ghoul", "wight", "stirge")
    game.tap(game.gm, "start-fight", fight)
    _strike(game, fight, fighter, named(game, "wight"))
    game.find(game.gm, "overrule", "tracker", fight)
    _strike(game, fight, named(game, "ghoul"), fighter)
    assert latest(game, DueSave, fight=fight, name="Paralysis")
    game.find(game.seat_of(fighter), "do", "fight")
    for name in ("stirge", "wight"):
        _strike(game, fight, named(game, name), fighter)
    wander(game, fight_pages(game, fight), 5, FIGHTING)


def lair(game):
    """A dragon breathes, and a troll is felled and burnt."""
    victims = [newcomer(game, key).pk for key in ("cleric", "thief")]
    fight = new_fight(game, "white dragon hp9", "troll")
    game.tap(game.gm, "start-fight", fight)
    breath = {"actors": named(game, "white dragon").pk, "action": "special", "targets": victims}
    game.tap(game.gm, "declare", fight, now="yes", **breath)
    assert latest(game, DueSave, fight=fight)
    game.move_house()
    fight = running_fight(game)
    game.find(game.gm, "resolve", "tracker", fight)
    game.tap(game.gm, "hit-points", who=named(game, "troll").pk, amount=99)
    game.find(game.gm, "scar", "tracker", fight)
    wander(game, fight_pages(game, fight), 5, FIGHTING)


SCENES = [crypt, lair]
