"""Scenes of buying, selling and carrying."""

from sheets.models import Creature, Item, OwnWare
from tests.whole_games.filling import GM_ONLY
from tests.whole_games.staging import latest, of_class
from tests.whole_games.wandering import pages_of, wander


def shopping(game):
    who = of_class(game, "fighter")
    seat = game.seat_of(who)
    game.edit(game.gm, "add-ware", thing="katana (1d10)", price="12 gp 5 sp")
    game.edit(game.gm, "edit-ware", "sword", price=game.rng.choice(["8", "11 gp"]))
    game.tap(seat, "coins", who, amount="200 gp", gain="yes")
    game.find(seat, "buy", "shop", who, **{"n-sword": 1, "n-torches": 2, "n-mule": 1})
    game.tap(seat, "gain", who, things="katana, chain, 20 arrows", buy="yes")
    if item := latest(game, Item, owner=who, listed_as="sword"):
        game.edit(seat, "sell", item)
    if ware := latest(game, OwnWare):
        game.find(game.gm, "drop-ware", "edit-ware", ware.listed_as)
    wander(game, pages_of(game, [who], "gear", "shop"), 6, {"sell": 4, "undo": 2})


def carrying(game):
    who = of_class(game, game.rng.choice(["fighter", "dwarf"]))
    seat = game.seat_of(who)
    game.tap(seat, "gain", who, things="plate, shield, halberd, 900 gp, mule")
    game.tap(game.gm, "gain", who, things=f"sword of {GM_ONLY} +2", unidentified="on")
    mule = latest(game, Creature, carries__isnull=False, dead=False)
    if mule and (gold := latest(game, Item, owner=who, name="gp", place="")):
        game.tap(seat, "hand-over", gold, quantity=500, to=mule.pk)
    if suit := latest(game, Item, owner=who, kind="armour", place=""):
        game.tap(seat, "hand-over", suit, quantity=1, to="place", place="the inn")
    liking = {"hand-over": 6, "wear-item": 3, "edit-item": 3, "undo": 3, "redo": 2}
    wander(game, pages_of(game, [who], "gear"), 10, liking)


SCENES = [shopping, carrying]
