import pytest

from tests.factories import ItemFactory, put


@pytest.mark.parametrize("seat", ["gm", "player"])
def test_g5_a_printed_sheet_has_no_secret_whoever_prints_it(request, hero, seat):
    put(hero, gm_notes="A doppelganger")
    truth = {"gm_name": "Frost brand", "gm_bonus": 3, "gm_value": 777_700, "gm_note": "Cursed"}
    ItemFactory(owner=hero, name="Cold sword", kind="melee", damage="1d8", **truth)
    ItemFactory(owner=hero, name="Odd ring", place="the inn", **truth)
    sheet = request.getfixturevalue(seat).read("print-sheet", hero)
    assert "+0 to hit, 1d8 Cold sword" in sheet
    assert not [s for s in ("doppelganger", "Frost", "+3", "7,777", "Cursed") if s in sheet]


def test_a_printed_sheet_has_the_whole_character(gm, player, hero):
    put(gm.campaign, load="weight")
    put(hero.adventurer, character_class="dwarf")
    player.tap("gain", hero, things="plate mail, sword, 30 gp")
    ItemFactory(owner=hero, name="Winter cloak", place="the inn")
    player.edit("hire", name="Wat", wage="5 sp")
    sheet = player.read("print-sheet", hero)
    parts = [
        "90 (30)",
        "590 coins of weight",
        "Speaks Common, Dwarvish",
        "Sees in the dark",
        "Listen 2-in-6",
        "30 gp",
        "The inn: Winter cloak",
        "Wat · 5 sp a day",
    ]
    assert [part for part in parts if part not in sheet] == []
