import re

import pytest

from reference import spell_lists
from rules.spells import SPELLS
from spellbooks.models import Casting, Spell, Spellbook
from spellbooks.ways import can_counter
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.seat import text
from tests.spellbooks.casting import aimed, castable, caster_of, ready

pytestmark = pytest.mark.same_on_any_database

CANDLE = SPELLS.schools["candle"]
HEALS = "Stop the Wound"


@pytest.fixture
def wizard(player):
    put(player.campaign, arcane_casting="dice")
    wizard = character(player.member, character_class="magic-user", level=4, hp=20, max_hp=60)
    player.tap("join-school", wizard, school="candle")
    player.tap("list-spells", wizard, way="dice", names=f"{HEALS}, Spitting Wick, Twice Dipped")
    return wizard


def book():
    return Spellbook.objects.get()


def ids(*names):
    return [Spell.objects.get(name=name).pk for name in names]


def heal(seat, wizard, *faces, dice):
    seat.roll(faces, "cast", wizard, **aimed(seat, wizard, HEALS, magic_dice=dice))


def test_m4_high_dice_are_spent_until_a_rest_and_the_sum_is_the_spells(gm, player, wizard):
    heal(player, wizard, 3, 4, 6, dice=3)
    assert "Magic dice: [3][4][6] = 13. 2 spent, 2 left." in player.said
    assert fresh(wizard).hp == 33
    too_many = aimed(player, wizard, HEALS, magic_dice=3)
    assert "Only 2 magic dice are left" in player.refused("cast", wizard, **too_many)
    heal(player, wizard, 5, 4, dice=2)
    assert "No magic die is left" in player.refused("cast", wizard, **aimed(player, wizard, HEALS))
    assert ready(wizard) == {}
    gm.tap("pass-time", unit="night")
    assert "4 of 4 left" in player.read("magic", wizard)


@pytest.mark.parametrize("count", ["0", "5", "many", ""])
def test_m4_a_spell_takes_one_to_four_dice(player, wizard, count):
    form = aimed(player, wizard, HEALS) | {"magic_dice": count}
    assert "from 1 to 4 magic dice" in player.refused("cast", wizard, **form)


def test_m4_a_double_is_a_mishap_and_the_spell_still_works(player, wizard):
    mishap = CANDLE.mishaps[3]
    heal(player, wizard, 2, 2, 4, dice=2)
    assert f"Ysolde rolls a double: a mishap [4]. {mishap.text}" in player.said
    assert caster_of(wizard).who.conditions == [mishap.effects.condition]
    assert (fresh(wizard).hp, book().dooms) == (24, 0)


def test_m4_each_triple_is_the_next_doom_and_one_undo_takes_it_back(gm, player, wizard):
    put(book(), dooms=1)
    heal(gm, wizard, 5, 5, 5, dice=3)
    assert f"rolls a triple: doom 2 of 3. {CANDLE.dooms[1].text}" in player.said
    assert "mishap" not in player.said
    assert (book().dooms, book().dice_spent) == (2, 3)
    gm.undo()
    assert (book().dooms, book().dice_spent, fresh(wizard).hp) == (1, 0, 20)
    assert caster_of(wizard).who.conditions == []


def test_m4_a_cantrip_costs_nothing(player, wizard):
    put(book(), dice_spent=4)
    player.tap("cast", wizard, **aimed(player, wizard, "Pinch"))
    assert "Magic dice" not in player.said
    assert Casting.objects.get().state == "cast"


def test_m4_a_spell_that_is_lost_rolls_its_dice_all_the_same(gm, player, wizard):
    fight = Tracker(gm, "orc").start()
    player.tap("cast", wizard, **aimed(player, wizard, HEALS, magic_dice=2))
    fight.go_to("Missiles")
    fight.do()
    gm.roll([6, 1], "release-spell", fight.pk, Casting.objects.get(), lost="yes")
    assert (Casting.objects.get().state, book().dice_spent, fresh(wizard).hp) == ("lost", 1, 20)
    assert can_counter(caster_of(wizard))


def test_m4_what_is_not_in_mind_is_slow_and_the_mind_changes_after_a_rest(gm, player, wizard):
    def slow():
        return [name for name, spell in ready(wizard).items() if spell.slow]

    assert slow() == ["Twice Dipped"]
    player.tap("cast", wizard, **aimed(player, wizard, "Twice Dipped"))
    assert Casting.objects.get().slow
    swap = ids(HEALS, "Twice Dipped")
    assert "until after a night's rest" in player.refused("hold-in-mind", wizard, spell=swap)
    gm.tap("pass-time", unit="night")
    everything = [*swap, *ids("Spitting Wick")]
    assert "holds 2 spells in mind" in player.refused("hold-in-mind", wizard, spell=everything)
    player.tap("hold-in-mind", wizard, spell=swap)
    assert slow() == ["Spitting Wick"]


def test_m4_a_book_holds_ten_unless_the_gm_says(gm, player, wizard):
    player.tap("list-spells", wizard, way="dice", names=",".join(f"Hex {n}" for n in range(7)))
    more = {"way": "dice", "spell": "vigil"}
    assert "holds 10 spells, and that would be 11" in player.refused("list-spells", wizard, **more)
    gm.tap("list-spells", wizard, answer="anyway", **more)
    assert "Vigil" in castable(player, wizard)


def test_m4_a_classic_spell_must_be_within_the_wizards_level(player, wizard):
    player.tap("list-spells", wizard, way="dice", names="Web")
    refusal = player.refused("list-spells", wizard, way="dice", names="Fire Ball")
    assert "beyond a level 4 wizard" in refusal
    player.tap("list-spells", wizard, way="dice", names="Fire Bawl")
    slip = Spell.objects.get(name="Fire Bawl")
    assert "beyond" in player.refused("settle-spell-name", slip, spell="fire-ball")


def test_m4_players_see_no_more_of_a_monsters_dice_than_that_something_went_wrong(gm, player, hero):
    hag = Tracker(gm, "hag hd4").start().creature("Hag")
    gm.edit("edit-book", hag, way="dice")
    gm.tap("list-spells", hag, way="dice", names="Hex")
    gm.roll([4, 4, 1], "cast", hag, **aimed(gm, hag, "Hex", magic_dice=2), at_once="on")
    assert player.said == "Hag casts a spell. Hag rolls a double: a mishap."
    assert "With no school, the GM says what it is." in gm.said


def test_m4_a_player_reads_figures_and_words_but_no_formula(gm, player, wizard):
    def dialog(name, **choices):
        return player.get("aim-spell", wizard, way="dice", spell=ids(name)[0], **choices)

    assert "Lasts: 1 hour." in text(dialog("Twice Dipped"))
    assert "Lasts: 2 hours." in text(dialog("Twice Dipped", magic_dice=2))
    assert "Heals (the dice's total)" in text(dialog(HEALS))
    pages = [dialog(HEALS), player.get("magic", wizard), player.get("spell-list", list="candle")]
    pages.append(player.client.get(spell_lists.url("candle")))
    for page in pages:
        assert page.status_code == 200
        assert not re.search(r"\[(sum|dice)", page.content.decode())
    fight = Tracker(gm, "ogre").start(6, 1)
    spell = aimed(player, wizard, "Spitting Wick", magic_dice=2)
    player.tap("cast", wizard, **spell | {"targets": fight.ids("Ogre")})
    fight.go_to("Magic")
    assert "(the dice's total + 2) fire damage" in gm.read("tracker", fight.pk)
