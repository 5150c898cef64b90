"""Getting ready for a scene, from wherever the game has wandered to."""

from encounters.models import Fight
from rules.classes import ANCESTRIES
from sheets.models import Adventurer, Barbarian, Creature, Effect
from tests.factories import fresh


def latest(game, model, **having):
    return model.objects.filter(campaign=game.campaign, **having).order_by("pk").last()


def named(game, name):
    return latest(game, Creature, name__istartswith=name)


def of_class(game, key):
    """Someone fit to play. If the last one is dead, cursed or under a condition, a new one."""
    sheet = latest(game, Adventurer, character_class=key, creature__archived=False)
    who = sheet and sheet.creature
    if not who or who.dead or who.hp <= 0 or who.away or latest(game, Effect, creature=who):
        return newcomer(game, key)
    return who


def newcomer(game, key):
    seat = game.rng.choice(game.players)
    paper = {"character_class": key, "level": 3, "hp": 12}
    if key in ANCESTRIES and fresh(game.campaign).ancestry == "apart":
        paper |= {"character_class": "fighter", "ancestry": key}
    game.tap(seat, "type-in", name=next(game.names), **paper)
    return latest(game, Adventurer).creature


def sets_out(game):
    seat = game.rng.choice(game.players)
    game.tap(seat, "new-barbarian", name=next(game.names))
    return seat, latest(game, Barbarian)


def running_fight(game):
    return latest(game, Fight, state="running")


def peace(game):
    if fight := running_fight(game):
        game.tap(game.gm, "end-fight", fight)


def new_fight(game, *foes):
    peace(game)
    game.tap(game.gm, "new-fight")
    fight = latest(game, Fight)
    for text in foes:
        game.tap(game.gm, "add-foes", fight, text=text, side=game.rng.choice(["", "new"]))
    return fight


def use_rules(game, **switches):
    game.edit(game.gm, "edit-house-rules", **switches)
