"""A campaign's own spells in exports."""

import pytest
from django.urls import reverse

from rules.gear.magic import magic_of
from sheets.models import Creature, Item
from spellbooks.models import OwnSpell
from spellbooks.spell_list import spells
from tests.campaigns.exports.carrying import assert_same, exported, imported, resealed, upload
from tests.factories import MemberFactory, character, fresh, put
from tests.seat import Seat, text
from tests.spellbooks.casting import memorise, ready


@pytest.fixture
def their_gm(gm):
    return Seat(MemberFactory(user=gm.member.user, role="gm", campaign__arcane_casting="slots"))


@pytest.fixture
def wizard(gm, player):
    put(player.campaign, arcane_casting="slots")
    wizard = character(player.member, character_class="magic-user", level=2)
    gm.edit("add-listed-spell", "magic-user", name="Frost", amount="3d4")
    gm.edit("edit-listed-spell", "sleep", hit_dice="1d8")
    player.tap("list-spells", wizard, way="slots", names="Frost, Sleep")
    memorise(player, wizard, "Frost", "Sleep")
    return wizard


def bring(seat, data):
    answer = upload(seat.client, seat.url("import-character"), data)
    assert answer.status_code == 302, text(answer)
    return Creature.objects.filter(campaign=seat.campaign).latest("pk")


def test_m3_a_character_takes_their_own_spells_once_and_changes_none_there(
    gm, player, their_gm, wizard
):
    gm.edit("add-listed-spell", "magic-user", name="Lich Bolt", hidden="on")
    their_gm.edit("add-listed-spell", "magic-user", name="Frost", amount="1")
    data = player.get("export-character", "sheet", wizard).content
    assert b"Lich Bolt" not in data
    for _ in range(2):
        arrived = ready(bring(their_gm, data))
        assert (arrived["Frost"].effects.amount, arrived["Sleep"].effects.hit_dice) == (
            "3d4",
            "1d8",
        )
    there = spells(fresh(their_gm.campaign))
    assert there.named("Frost")[1].effects.amount == "1"
    assert there.named("Sleep")[1].effects.hit_dice == "2d8"
    assert OwnSpell.objects.filter(campaign=their_gm.campaign, hidden=True).count() == 2


def test_m5_a_scroll_keeps_its_spell_though_that_is_removed_and_it_travels(
    gm, player, their_gm, hero
):
    gm.edit("add-listed-spell", "magic-user", name="Frost", amount="3d4")
    their_gm.edit("add-listed-spell", "magic-user", name="Frost", amount="1")
    player.tap("gain", hero, things="scroll of frost")
    gm.tap("remove-listed-spell", "own-frost")
    arrived = bring(their_gm, player.get("export-character", "sheet", hero).content)
    for owner in (hero, arrived):
        magic = magic_of(Item.objects.get(owner=owner).gear, spells(fresh(owner.campaign)))
        assert magic.uses[0].effects.amount == "3d4"


def test_m3_a_players_file_has_no_spell_of_an_unidentified_scroll(gm, player, hero):
    gm.edit("add-listed-spell", "magic-user", name="Lich Bolt", amount="9d6", hidden="on")
    gm.tap("gain", hero, things="scroll of lich bolt", unidentified="on")
    assert Item.objects.filter(owner=hero).exists()
    assert b"lich" not in player.get("export-character", "sheet", hero).content.lower()


def test_m3_m4_a_campaign_takes_its_spells_mishaps_and_dooms(gm, wizard):
    gm.edit("edit-misfortune", "bell", "doom", 3, text="Bats.")
    gm.tap("remove-listed-spell", "own-frost")
    data = exported(gm)
    assert_same(data, exported(imported(gm, data)))


@pytest.mark.parametrize(
    ("table", "damage"),
    [
        ("ownspell", {"effects": {"amount": "lots"}}),
        ("ownspell", {"school": "bell", "level": 3}),
        ("ownspell", {"other_uses": [{"name": "", "reversed": False, "effects": {}}]}),
        ("ownmisfortune", {"number": 4}),
    ],
)
def test_a_file_with_an_unreadable_spell_is_refused(gm, table, damage):
    gm.edit("add-listed-spell", "cleric", name="Frost")
    gm.edit("edit-misfortune", "bell", "doom", 3, text="Bats.")
    data = resealed(exported(gm), lambda tables: tables[f"spellbooks.{table}"][0].update(damage))
    assert "damaged" in text(upload(gm.client, reverse("import-campaign"), data))
