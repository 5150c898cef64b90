"""Scenes in which each way of casting is played."""

from spellbooks.models import Casting, Spell
from tests.whole_games.fight_scenes import FIGHTING, declare_a_spell
from tests.whole_games.staging import latest, new_fight, newcomer, peace, use_rules
from tests.whole_games.wandering import fight_pages, pages_of, wander


def caster(game, way, names):
    mage = newcomer(game, "magic-user")
    seat = game.seat_of(mage)
    game.edit(seat, "edit-book", mage, way=way)
    game.find(seat, "join-school", "magic", mage)
    game.tap(seat, "list-spells", mage, way=way, names=names)
    return seat, mage, list(Spell.objects.filter(creature=mage).order_by("pk"))


def a_day_of_slots(game):
    peace(game)
    use_rules(game, slots_filled="rest")
    seat, mage, (shield, _) = caster(game, "slots", "shield, Magic Misile")
    for _ in range(2):
        game.tap(seat, "fill-slot", mage, spell=shield.pk)
    game.find(seat, "settle-spell-name", "magic", mage)
    game.tap(seat, "cast", mage, way="slots", spell=shield.pk)
    game.tap(game.gm, "pass-time", unit="night")
    game.tap(seat, "fill-slot", mage, same="yes")
    game.find(game.gm, "empty-slot", "magic", mage)
    wander(game, pages_of(game, [mage], "magic"), 4)


def three_ways_in_a_fight(game):
    """The wizard rolls a double on the way there."""
    peace(game)
    seat, wizard, spells = caster(game, "dice", "Waxwork, Spitting Wick, Tallow Rain")
    game.tap(seat, "hold-in-mind", wizard, spell=[spells[0].pk, spells[2].pk])
    waxwork = {"way": "dice", "spell": spells[0].pk, "magic_dice": 2}
    game.tap(seat, "cast", wizard, faces=[2, 2, 4], **waxwork)
    _, mage, (sleep,) = caster(game, "slots", "sleep")
    game.tap(game.gm, "fill-slot", mage, spell=sleep.pk)
    witch = newcomer(game, "magic-user")
    fight = new_fight(game, "4 goblins")
    game.tap(game.gm, "start-fight", fight)
    declare_a_spell(game, witch)
    game.tap(game.gm, "cast", mage, way="slots", spell=sleep.pk)
    game.tap(game.gm, "cast", wizard, way="dice", spell=spells[1].pk, magic_dice=3)
    wander(game, fight_pages(game, fight), 8, FIGHTING)
    for who in (witch, mage, wizard):
        if casting := latest(game, Casting, creature=who, state__in=Casting.UNDER_WAY):
            game.edit(game.gm, "release-spell", fight, casting, plain="yes")


SCENES = [a_day_of_slots, three_ways_in_a_fight]
