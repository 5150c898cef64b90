"""Scenes of classes, and making characters."""

from sheets.models import OwnTrait
from tests.whole_games.staging import latest, of_class


def traits_and_searches(game):
    who = of_class(game, "thief")
    seat = game.seat_of(who)
    game.tap(seat, "roll-skill", who, name="Listen")
    game.edit(seat, "add-trait", who, name=next(game.words), kind="skill")
    if trait := latest(game, OwnTrait, creature=who):
        game.edit(seat, "edit-trait", trait, line="Learnt the hard way")
        game.tap(seat, "drop-trait", trait)


SCENES = [traits_and_searches]
