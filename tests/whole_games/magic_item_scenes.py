"""Scenes of potions, scrolls and wands."""

from sheets.models import Item
from tests.whole_games.filling import GM_ONLY
from tests.whole_games.staging import latest, new_fight, of_class, peace, use_rules
from tests.whole_games.wandering import wander


def magic_items(game):
    peace(game)
    use_rules(game, arcane_casting="slots")
    who = of_class(game, "magic-user")
    seat = game.seat_of(who)
    things = "2 potions of speed, scroll: knock, web, wand of cold (2 charges)"
    game.tap(seat, "gain", who, things=things)
    game.tap(game.gm, "gain", who, things=f"wand of {GM_ONLY} (2 charges)", unidentified="on")

    def held(**having):
        return latest(game, Item, owner=who, quantity__gt=0, **having)

    game.tap(seat, "copy-scroll", held(spell="knock"))
    game.edit(game.gm, "use-as-ruled", held(spell="potion-of-speed"), on=who.pk)
    fight = new_fight(game, "2 orcs")
    game.tap(game.gm, "start-fight", fight)
    for item in (held(gm_name__contains=GM_ONLY), held(spell="web")):
        game.tap(seat, "cast", who, way="item", item=item.pk)
    game.tap(seat, "hand-over", held(spell="web"), quantity=1, to="stash")
    game.tap(seat, "cast", who, way="item", item=held(spell="wand-of-cold").pk)
    liking = {"use-item": 4, "cast": 4, "next": 4, "undo": 2}
    pages = [(seat, "gear", who), (seat, "fight"), (game.gm, "tracker", fight)]
    wander(game, lambda: game.rng.choice(pages), 6, liking)


SCENES = [magic_items]
