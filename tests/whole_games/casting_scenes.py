"""Scenes in which each way of casting is played."""

from spellbooks.models import Casting, Spell
from tests.whole_games.fight_scenes import declare_a_spell
from tests.whole_games.staging import latest, new_fight, newcomer, peace, use_rules


def a_wizard(game):
    """With two spells in mind, and one only in the book."""
    wizard = newcomer(game, "magic-user")
    seat = game.seat_of(wizard)
    game.edit(seat, "edit-book", wizard, way="dice", school="")
    game.tap(seat, "join-school", wizard, school="candle")
    game.tap(seat, "list-spells", wizard, way="dice", names="Waxwork, Spitting Wick, Vigil")
    spells = list(Spell.objects.filter(creature=wizard).order_by("pk").values_list("pk", flat=True))
    game.tap(seat, "hold-in-mind", wizard, spell=spells[1:])
    return wizard, spells[0]


def a_cleric(game):
    cleric = newcomer(game, "cleric")
    seat = game.seat_of(cleric)
    game.tap(seat, "list-spells", cleric, names="Protection from Evul")
    spell = latest(game, Spell, creature=cleric).pk
    for _ in range(2):
        game.tap(seat, "fill-slot", cleric, spell=spell)
    game.find(seat, "settle-spell-name", "magic", cleric)
    game.find(game.gm, "empty-slot", "magic", cleric)
    return cleric, spell


def three_ways_in_one_fight(game):
    """The wizard rolls a double."""
    peace(game)
    use_rules(game, slots_filled="rest")
    (wizard, waxwork), (cleric, prayer) = a_wizard(game), a_cleric(game)
    witch = newcomer(game, "magic-user")
    fight = new_fight(game, "goblin")
    game.tap(game.gm, "start-fight", fight)
    declare_a_spell(game, witch)
    game.tap(game.gm, "cast", cleric, way="slots", spell=prayer)
    game.tap(game.gm, "cast", wizard, way="dice", spell=waxwork, magic_dice=2)
    for who, faces in ((witch, ()), (cleric, ()), (wizard, (2, 2, 4))):
        if casting := latest(game, Casting, creature=who, state__in=Casting.UNDER_WAY):
            game.edit(game.gm, "release-spell", fight, casting, plain="yes", faces=faces)
    game.tap(game.gm, "cast-as-ruled", cleric, way="slots", spell=prayer, plain="yes")


SCENES = [three_ways_in_one_fight]
