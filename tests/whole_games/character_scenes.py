"""Scenes of classes, and making characters."""

from sheets.models import Adventurer, OwnAncestry, OwnClass, OwnTrait
from tests.whole_games.staging import latest, newcomer, of_class, use_rules


def traits_and_searches(game):
    who = of_class(game, "thief")
    seat = game.seat_of(who)
    game.tap(seat, "roll-skill", who, name="Listen")
    game.edit(seat, "add-trait", who, name=next(game.words), kind="skill")
    if trait := latest(game, OwnTrait, creature=who):
        game.edit(seat, "edit-trait", trait, line="Learnt the hard way")
        game.tap(seat, "drop-trait", trait)


def classes_of_our_own(game):
    gm = game.gm
    game.edit(gm, "new-ancestry", name=next(game.words), missile_bonus=1)
    game.edit(gm, "copy-class", "class", "thief", name=next(game.words), hit_die=10)
    own, ancestry = latest(game, OwnClass), latest(game, OwnAncestry)
    who = newcomer(game, own.key)
    game.edit(game.seat_of(who), "edit-sheet", who, "who", ancestry=ancestry.name)
    game.edit(gm, "edit-class", "class", own.key, experience="100")
    game.tap(gm, "hide-class", "class", own.key, hidden="yes")
    game.visit(game.seat_of(who), "class", "class", own.key)
    game.tap(gm, "retire", who)
    game.tap(gm, "remove-class", "class", own.key)
    game.edit(gm, "edit-class", "class", "fighter", attack_and_saves="1: +3, 9 9 9 9 9")
    game.tap(gm, "reset-class", "class", "fighter")


def _rolled_up(game, seat):
    game.tap(seat, "roll-up", name=next(game.names))
    return latest(game, Adventurer).creature


def new_characters(game):
    seat = game.rng.choice(game.players)
    use_rules(game, ancestry="apart")
    who = _rolled_up(game, seat)
    game.find(seat, "choose-ancestry", "sheet", who, ancestry="elf")
    for route in ("reroll-score", "choose-class", "buy-kit"):
        game.find(seat, route, "sheet", who)
    game.tap(seat, "set-details", who, alignment="Lawful", trade=next(game.words))
    game.find(seat, "skip-step", "sheet", who)
    use_rules(game, ancestry=game.rng.choice(["apart", "together"]))
    who = _rolled_up(game, seat)
    game.tap(seat, "choose-class", who, character_class="cleric")
    game.find(seat, "shop-instead", "sheet", who)
    game.find(seat, "roll-the-rest", "sheet", who)
    game.find(seat, "roll-me-one", "new-character")


SCENES = [traits_and_searches, classes_of_our_own, new_characters]
