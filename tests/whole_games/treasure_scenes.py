"""From a hoard to town."""

from sheets.models import Item
from tests.adventures.factories import AdventureFactory, RoomFactory
from tests.adventures.treasure.hoarding import cards
from tests.whole_games.staging import latest, named, new_fight, of_class

HOARDS = """Under the altar: 2d6 × 10 sp, a jade comb (120 gp), a potion of healing

A niche holds 1d4 gems and 2 magic items.

A jar holds 5 cp."""


def the_haul(game):
    gm, fighter = game.gm, of_class(game, "fighter")
    adventure = AdventureFactory(campaign=game.campaign, in_play=False)
    room = RoomFactory(adventure=adventure, text=HOARDS)
    game.edit(gm, "correct-hoard", room, 1, to=fighter.pk)
    game.edit(gm, "name-magic-item", latest(game, Item, name="Magic item"), name="sword +1")
    game.tap(gm, "restock-hoard", room, 1)
    for place, route in ((0, "take-hoard"), (2, "cross-off-hoard")):
        game.tap(gm, route, room, place, seen=cards(room)[place]["token"])
    name = next(game.names)
    fight = new_fight(game, f"{name}: AC 7, HD 1, Att 1 × bite (1d4), TT R")
    game.tap(gm, "start-fight", fight)
    game.tap(gm, "kill", who=named(game, name).pk)
    game.tap(gm, "end-fight", fight)
    game.tap(gm, "take-loot", fight, part="carried")
    game.find(gm, "share-haul", "town", **{f"share_{fighter.pk}": "1"})


SCENES = [the_haul]
