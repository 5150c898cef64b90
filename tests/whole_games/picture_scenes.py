"""Scenes of choosing pictures."""

from tests.sheets.pictures.files import plain, upload


def sitting_for_a_portrait(game):
    who = game.rng.choice(game.party())
    seat = game.seat_of(who)
    for colour in game.rng.sample(["red", "green", "blue", "white"], 2):
        game.tap(seat, "set-icon", who, icon=game.rng.choice(["witch", "mule", ""]))
        game.tap(seat, "upload-portrait", who, portrait=upload(plain(colour)))


SCENES = [sitting_for_a_portrait]
