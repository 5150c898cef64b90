"""Making a character, step by step or by the dice alone."""

import pytest

from rules.classes import CLASSES
from rules.random_character import NAMES
from sheets.actions.creation_steps import purse
from sheets.models import Creature, OwnTrait
from tests.factories import fresh, put
from tests.seat import fields, text
from tests.sheets.classes.own import add_gnome, add_ranger, powers, stats_of

pytestmark = pytest.mark.same_on_any_database

# STR 16, INT 13, WIS 6, DEX 13, CON 8, CHA 9, and 80 gp.
FACES = [6, 5, 5, 5, 4, 4, 2, 2, 2, 5, 4, 4, 3, 3, 2, 3, 3, 3, 3, 3, 2]


@pytest.fixture
def borin(player):
    player.roll(FACES, "roll-up", name="Borin")
    return Creature.objects.get()


@pytest.fixture
def dwarf(player, borin):
    player.roll([6], "choose-class", borin, character_class="dwarf")
    return borin


def step(seat, who):
    return seat.get("sheet", who).context.get("step")


def test_k1_k2_the_picker_says_what_these_scores_make_of_each_class(player, borin):
    page = player.read("sheet", borin)
    assert f"Dwarf d8 · STR +10% XP usually needs CON 9 {CLASSES['dwarf'].summary}" in page
    assert "Cleric d6 · WIS -10% XP" in page
    assert "Elf d6 · INT and STR +5% XP" in page


def test_k1_k3_by_the_book(player, dwarf):
    page = player.read("sheet", dwarf)
    assert "3 [16] AC" in page
    assert "Buy it for 79 gp" in page
    player.tap("buy-kit", dwarf)
    assert (stats_of(dwarf).ac, purse(stats_of(dwarf))) == (16, 100)
    player.refused("buy-kit", dwarf, status=409)

    assert "INT 13 gives you 1 more." in player.read("sheet", dwarf)
    assert "you picked 2" in player.refused("set-details", dwarf, languages=["Ogre", "Dragon"])
    player.tap("set-details", dwarf, languages=["Ogre"], alignment="Lawful")
    assert (powers(dwarf)["languages"][-1], stats_of(dwarf).sheet.alignment) == ("Ogre", "Lawful")

    player.tap("set-icon", dwarf, icon="gnome")
    assert step(player, dwarf) == "picture"
    player.tap("skip-step", dwarf, step="picture")
    assert step(player, dwarf) is None


def test_any_step_can_be_skipped_and_taken_back(player, dwarf):
    player.tap("skip-step", dwarf, step="kit")
    player.refused("skip-step", dwarf, step="kit", status=409)
    player.tap("skip-step", dwarf, step="details", rest="yes")
    assert (step(player, dwarf), purse(stats_of(dwarf))) == (None, 8000)
    player.undo()
    assert step(player, dwarf) == "details"


def test_k1_g4_a_kit_doesnt_overload_the_weak(gm, player, dwarf):
    put(gm.campaign, load="slots")
    put(dwarf.adventurer, strength=6)
    player.tap("buy-kit", dwarf)
    who = stats_of(dwarf)
    assert who.load.carried <= 6
    assert {"sword", "chain"} <= {item.listed_as for item in who.items}


def test_the_shop_takes_the_place_of_the_kit(player, dwarf):
    answer = player.tap("shop-instead", dwarf)
    assert answer["HX-Push-Url"] == player.url("shop", dwarf)
    assert step(player, dwarf) == "details"


def test_the_gm_sees_the_sheet_of_a_player_who_is_still_choosing(gm, player, dwarf):
    assert (step(gm, dwarf), step(player, dwarf)) == (None, "kit")
    gm.tap("kill", who=dwarf.pk)
    assert "Roll a new character" in player.read("sheet", dwarf)


def test_k1_a_kit_names_only_what_can_be_bought(gm, player, borin):
    sent = fields(gm.get("copy-class", "class", "thief")) | {"name": "Bard", "kit": "dagger\nlute"}
    assert "“lute” isn't on the price list" in gm.refused("copy-class", "class", "thief", **sent)
    add_ranger(gm, kit="dagger\nlute 30 gp")
    player.tap("choose-class", borin, character_class="ranger")
    player.tap("buy-kit", borin)
    assert purse(stats_of(borin)) == 4700


def test_k6_ancestry_then_a_reroll_then_a_class(gm, player, borin):
    put(gm.campaign, ancestry="apart")
    add_gnome(gm)
    assert step(player, borin) == "ancestry"
    player.tap("choose-ancestry", borin, ancestry="dwarf")
    player.tap("choose-ancestry", borin)
    assert step(player, borin) == "ancestry"
    player.tap("choose-ancestry", borin, ancestry="gnome")
    player.refused("reroll-score", borin, ability="strength", status=409)
    player.roll([4, 4, 4], "reroll-score", borin, ability="wisdom")
    assert player.said.endswith("6 becomes 12.")
    player.refused("reroll-score", borin, ability="wisdom", status=409)
    player.refused("choose-ancestry", borin, ancestry="elf", status=409)
    assert "isn't offered" in player.refused("choose-class", borin, character_class="dwarf")
    player.tap("choose-class", borin, character_class="thief")
    player.tap("skip-step", borin, step="kit")
    player.tap("set-details", borin, trade="Ferryman", conviction="Debts get paid")
    assert "Gnome Thief 1" in player.read("sheet", borin)
    assert dict(OwnTrait.objects.values_list("kind", "name")) == {
        "trade": "Ferryman",
        "conviction": "Debts get paid",
    }


def test_k6_a_worse_reroll_changes_nothing(gm, player, borin):
    put(gm.campaign, ancestry="apart")
    player.tap("choose-ancestry", borin, ancestry="human")
    player.roll([1, 1, 1], "reroll-score", borin, ability="strength")
    assert stats_of(borin).sheet.strength == 16


@pytest.mark.parametrize("ancestry", ["together", "apart"])
def test_roll_me_one(gm, player, hero, ancestry):
    put(gm.campaign, ancestry=ancestry)
    gm.tap("kill", who=hero.pk)
    answer = player.tap("roll-me-one")
    who = stats_of(Creature.objects.latest("pk"))
    assert answer["HX-Push-Url"] == player.url("sheet", who.creature)
    assert (who.creature.player, who.creature.waiting) == (player.member, True)
    assert who.creature.name in NAMES
    assert all([who.sheet.alignment, who.creature.icon, who.sheet.ancestry, len(who.weapons) > 1])
    assert step(player, who.creature) is None


def test_roll_me_one_asks_for_real_dice_only_where_they_are_the_characters(player):
    sage = [3] * 3 + [6] * 3 + [3] * 15
    player.roll([*sage, 4], "roll-me-one")
    who = stats_of(Creature.objects.get())
    assert (who.class_.key, who.creature.max_hp) == ("magic-user", 4)
    assert len(powers(who.creature)["languages"]) == 4


def test_the_rest_can_be_left_to_the_dice(player, dwarf):
    player.tap("roll-the-rest", dwarf)
    assert (stats_of(dwarf).ac, step(player, dwarf), fresh(dwarf).icon) == (16, None, "dwarf")
    player.refused("roll-the-rest", dwarf, status=409)


def test_with_every_class_hidden_a_player_is_told(gm, player, borin):
    for key in CLASSES:
        gm.tap("hide-class", "class", key, hidden="yes")
    assert "Every class is hidden" in text(player.get("sheet", borin))
    assert "Every class is hidden" in player.refused("roll-me-one")
