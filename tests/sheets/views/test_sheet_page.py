"""What the Sheet tab offers, and to whom."""

import pytest

from sheets.display import packs
from tests.factories import ItemFactory, character
from tests.seat import text


def has_magic_tab(response):
    return 'class="to-magic"' in response.text


@pytest.mark.parametrize(("key", "casts"), [("fighter", False), ("cleric", True), ("elf", True)])
def test_only_a_caster_has_spells_and_a_magic_tab(player, key, casts):
    hero = character(player.member, character_class=key)
    sheet = player.get("sheet", hero)
    assert ('id="spells"' in sheet.text) == has_magic_tab(sheet) == casts
    assert has_magic_tab(player.get("table")) == casts
    assert ("Take up magic" in text(sheet)) != casts


def test_a_fighter_who_is_given_a_book_gets_the_tab(gm, player):
    character(player.member, name="First")
    second = character(player.member, name="Second")
    gm.edit("edit-book", second, given="on")
    assert has_magic_tab(player.get("table"))
    assert player.get("my-sheet", tab="magic").request["PATH_INFO"] == player.url("magic", second)


def test_the_party_list_and_the_sheet_say_when_a_level_is_due(gm, player, hero):
    def offered():
        header = player.get("sheet", hero).text.partition('id="sheet-menu"')[0]
        return ["can level up" in gm.read("table"), "Level up" in header]

    player.tap("earn", hero, xp=1999)
    assert offered() == [False, False]
    player.tap("earn", hero, xp=1)
    assert offered() == [True, True]
    player.tap("level-up", hero, level=1)
    assert offered() == [False, False]


def test_a_wound_works_out_no_panel_again_and_any_other_change_does(player, hero, monkeypatch):
    ItemFactory(owner=hero, name="Rope")
    player.page = player.url("sheet", hero)
    player.tap("hit-points", who=hero.pk, amount=1)
    with monkeypatch.context() as patch:
        patch.delattr(packs, "pack")
        assert "6 of 8 HP" in text(player.tap("hit-points", who=hero.pk, amount=1))
    assert "Lute" in text(player.tap("gain", hero, things="Lute"))
    assert "Owes Tam" in text(player.tap("write-notes", hero, text="Owes Tam", seen=""))


def test_the_gm_s_notes_are_on_the_gm_s_sheet_alone(gm, player, hero):
    gm.tap("write-gm-notes", hero, text="A doppelganger", seen="")
    assert "A doppelganger" in gm.read("sheet", hero)
    assert "A doppelganger" not in player.get("sheet", hero).text
