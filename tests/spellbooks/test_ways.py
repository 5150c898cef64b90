import re

import pytest

from campaigns.models import Entry
from rules.house_rules import PRESETS
from sheets.actions import random_characters
from sheets.models import Creature
from spellbooks.models import Casting, Word
from spellbooks.ways import ways_of
from tests.factories import character, put
from tests.spellbooks.casting import aimed, castable, caster_of, memorise, ready, run

WAYS = ["words", "slots", "dice"]


def ways(creature):
    return [way.key for way in ways_of(caster_of(creature))]


def test_h12_h13_the_presets():
    assert [(each.arcane_casting, each.slots_filled) for each in PRESETS.values()] == [
        ("words", "rest"),
        ("slots", "rest"),
        ("dice", "rest"),
    ]


@pytest.mark.parametrize("way", WAYS)
def test_h12_arcane_casters_follow_the_switch_and_see_only_that_way(gm, player, hero, way):
    put(gm.campaign, arcane_casting=way)
    elf = character(player.member, name="Elf", character_class="elf")
    odo = character(player.member, name="Odo", character_class="cleric", level=2)
    assert (ways(elf), ways(odo), ways(hero)) == ([way], ["slots"], [])
    assert "Choose your first" in player.read("sheet", elf)
    pages = [player.read(route, elf) for route in ("sheet", "magic", "print-sheet")]
    seen = " ".join([*pages, gm.read("powers", who=elf.pk)])
    signs = {"words": "Words", "slots": "slots? to fill", "dice": "Magic dice"}
    assert [key for key, sign in signs.items() if re.search(sign, seen)] == [way]


def test_h12_one_caster_goes_another_way_and_comes_back_to_all_they_had(player, hero):
    mage = character(player.member, name="Mage", character_class="magic-user")
    player.tap("learn-words", mage, words="Fire")
    player.edit("edit-book", mage, way="slots")
    player.tap("list-spells", mage, names="Sleep")
    memorise(player, mage, "Sleep")
    sleep = aimed(player, mage, "Sleep")
    player.edit("edit-book", mage, way="dice")
    assert "doesn't cast in that way" in player.refused("cast", mage, **sleep)
    player.tap("list-spells", mage, way="dice", names="Vigil")
    assert castable(player, mage) == ["Vigil"]
    player.edit("edit-book", mage, way="slots")
    assert castable(player, mage) == ["Sleep"]
    player.edit("edit-book", mage, way="")
    assert "In the book: Fire" in player.read("sheet", mage)
    player.edit("edit-book", hero, way="dice", slots="1")
    assert ways(hero) == ["slots"]


@pytest.mark.parametrize("way", WAYS)
def test_h12_a_caster_made_by_the_dice_is_ready_to_cast(player, hero, way):
    put(player.campaign, arcane_casting=way)
    run(player, hero, lambda act, _: random_characters.roll_one(act, None, class_key="elf"))
    elf = Entry.objects.latest("pk").added(Creature)
    memorised = Word.objects.filter(creature=elf, memorised=True).count()
    spells = ready(Creature.objects.get(pk=elf)).values()
    assert memorised == 3 if way == "words" else any(not spell.slow for spell in spells)


def test_words_are_ready_for_a_forecast_once_they_have_been_ruled_on(gm, player):
    mage = character(player.member, character_class="magic-user", level=2)
    player.tap("learn-words", mage, words="Fire, Rain")
    both = list(Word.objects.values_list("pk", flat=True))
    player.tap("memorise", mage, word=both)
    assert {name: spell.effects for name, spell in ready(mage).items()} == {
        "Fire": None,
        "Rain": None,
    }
    player.tap("cast", mage, word=both, keep="Fire")
    gm.edit("rule-on-spell", Casting.objects.get(), amount="2d6")
    assert list(ready(mage)) == ["Fire"]
    gm.tap("pass-time", unit="night")
    player.tap("memorise", mage, same="yes")
    assert ready(mage)["Fire Rain"].effects.amount == "2d6"
