import pytest

from sheets.models import Item
from spellbooks.models import Spell, Word
from tests.factories import CreatureFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields


@pytest.fixture
def odo(player):
    odo = character(player.member, name="Odo", character_class="cleric", level=2)
    player.tap("list-spells", odo, level=1, names="Cure Light Wounds")
    return odo


@pytest.fixture
def fenn(other_player):
    return character(other_player.member, name="Fenn", hp=2)


def offered(seat):
    return fields(seat.get("aim-spell", Spell.objects.get()))


def test_a_cure_starts_on_the_worst_hurt_and_heals_a_friend(player, odo, fenn):
    player.roll([4], "cast", odo, **offered(player))
    assert player.said == "Odo casts Cure Light Wounds. Fenn heals [4]+1 = 5 HP (7 of 8)."
    assert "No level 1 slot" in player.refused("cast", odo, **offered(player))
    assert fresh(fenn).hp == 7


def test_a_cure_that_is_refused_costs_no_slot(gm, player, odo, fenn):
    form = offered(player)
    orc = CreatureFactory(campaign=gm.campaign, kind="monster", hp=1, hidden=True)
    assert "isn't an amount" in player.refused("cast", odo, **form | {"amount": "lots"})
    assert "Odo isn't hurt" in player.refused("cast", odo, **form | {"on": odo.pk})
    assert "with the party" in player.refused("cast", odo, **form | {"on": orc.pk})
    assert "1 of 1 slot left" in player.read("magic", odo)


def test_only_the_gm_hurts_with_a_spell(gm, player, odo, fenn):
    player.refused("cast", odo, **offered(player), hurts="yes", status=403)
    gm.roll([1], "cast", odo, **offered(gm) | {"hurts": "yes", "amount": "d6"})
    assert fresh(fenn).hp == 1


def test_a_spell_of_words_heals_too_and_is_not_named_twice(player, fenn):
    mage = character(player.member, character_class="magic-user")
    player.tap("learn-words", mage, words="Mend")
    word = Word.objects.get().pk
    player.tap("memorise", mage, word=word)
    form = fields(player.get("draft-spell", mage, word=word))
    player.tap("cast", mage, word=word, **form | {"amount": 3})
    assert player.said == "Ysolde casts Mend. Fenn heals 3 HP (5 of 8)."


def test_in_a_fight_a_spell_is_declared_and_its_player_goes_back_to_it(gm, player, odo, fenn):
    form = offered(player)
    Tracker(gm, "orc").start()
    player.page = gm.page = player.url("magic", odo)
    assert "A fight has begun" in player.refused("cast", odo, **form, status=409)
    assert player.tap("cast", odo, spell=form["spell"])["HX-Push-Url"] == player.url("fight")
    assert "HX-Push-Url" not in gm.tap("cast", odo, spell=form["spell"])


def test_a_potion_heals_its_owner_unless_a_friend_is_chosen(player, hero, fenn):
    put(hero, hp=5)
    player.tap("gain", hero, things="2 potions of healing")
    potion = Item.objects.get()
    assert player.url("dose", potion) in player.get("gear", hero).text
    form = fields(player.get("dose", potion))
    player.roll([1], "use-item", potion, **form)
    player.roll([2], "use-item", potion, **form | {"on": fenn.pk})
    assert (fresh(hero).hp, fresh(fenn).hp, fresh(potion).quantity) == (7, 5, 0)


def test_someone_who_is_down_cannot_drink_their_own_potion(player, hero):
    player.tap("gain", hero, things="potion of healing")
    put(hero, hp=0)
    assert "is down" in player.refused("use-item", Item.objects.get(), amount=3, on=hero.pk)


def test_x11_a_new_cleric_is_told_when_spells_come(player):
    novice = character(player.member, character_class="cleric")
    assert "first spell comes at level 2" in player.read("magic", novice)


def test_eating_a_ration_heals_nobody(player, hero, fenn):
    player.tap("gain", hero, things="rations")
    player.tap("use-item", Item.objects.get(), amount=3, on=fenn.pk)
    assert fresh(fenn).hp == 2
