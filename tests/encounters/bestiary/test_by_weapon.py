"""X6: damage "by weapon" is the named weapon's die, or else a d6, plus any printed bonus."""

from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from campaigns.act import own_write
from campaigns.exports.exporting import campaign_file
from campaigns.exports.importing import import_campaign
from encounters.models import Fight, Monster
from encounters.state.roster import Roster
from sheets.models import Creature
from tests.factories import MonsterFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import text

pytestmark = pytest.mark.same_on_any_database


def block(attacks, damage, name="Thug"):
    lines = [name, "Armor Class: 14", "Hit Dice: 2", f"No. of Attacks: {attacks}"]
    return "\n".join([*lines, *([f"Damage: {damage}"] if damage else []), "Morale: 8"])


def blows(fight):
    who = next(who for who in fight.roster.everyone.values() if who.creature.is_monster)
    return [swing.damage for weapon in who.weapons for swing in weapon.swings]


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("1 weapon", "By weapon", "weapon 1d6"),
        ("2", "By weapon +3", "2 × weapon 1d6+3"),
        ("1", "As weapon -1", "weapon 1d6-1"),
        ("1", "By weapon (+2)", "weapon 1d6+2"),
        ("1", "weapon + 1", "weapon 1d6+1"),
        ("1 weapon", "by weapons", "weapon 1d6"),
        ("1 sword", "By weapon type +2", "sword 1d8+2"),
        ("1 sword +1", "by weapon", "sword +1 1d8+1"),
        ("1 dagger or 1 spear", "By weapon", "dagger 1d4 or spear 1d6"),
        ("1 gutter", "By weapon", "gutter 1d6"),
        ("2 claws/1 weapon", "1d4/1d4/by weapon +1", "2 × claws 1d4, weapon 1d6+1"),
        ("1 bite or 1 weapon", "2d4 or by weapon +1", "bite 2d4 or weapon 1d6+1"),
        ("1 weapon + poison", "By weapon + poison", "weapon 1d6 + poison"),
        ("1", "by weapon + 1d4 fire", "weapon 1d6+1d4 + fire"),
        ("1 weapon or spell", "By weapon", "weapon 1d6 or spell"),
        ("1 × polearm (by weapon + 1)", "", "polearm 1d10+1"),
        ("By weapon +2", "", "weapon 1d6+2"),
        ("sword", "", "sword 1d8"),
        # These are not weapons, or have their own dice.
        ("1 weapon", "1d10 or by weapon +1", "weapon 1d10"),
        ("breath weapon", "", "breath weapon"),
        ("1 touch", "special", "touch + special"),
        ("staff (sleep)", "", "staff + sleep"),
    ],
)
def test_x6_as_it_is_pasted(gm, attacks, damage, expected):
    Tracker(gm, block(attacks, damage))
    assert Creature.objects.get().attacks == expected


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("weapon", ["1d6"]),
        ("sword + weapon or dagger", ["1d8", "1d4"]),
        ("“by weapon +2”", ["1d6+2"]),
    ],
)
def test_x6_one_that_is_already_in_a_fight_without_dice(gm, stored, expected):
    fight = Tracker(gm, "goblin")
    put(Creature.objects.get(), attacks=stored)
    assert blows(fight) == expected


def test_x6_it_hurts(gm, player):
    hero = character(player.member, hp=20, max_hp=20)
    fight = Tracker(gm, block("1 weapon", "By weapon +3")).start(1, 6)
    fight.declare("Thug", "melee", "Ysolde")
    fight.go_to("Melee")
    fight.do(15, 1, 4)
    assert fresh(hero).hp == 13


def test_x6_an_old_entry_shows_its_dice_and_is_known_when_it_comes_again(gm):
    pasted = block("1 weapon", "By weapon")
    MonsterFactory(
        owner=gm.member.user, name="Thug", attacks="weapon", ac=14, hit_dice="2", morale=8
    )
    assert "weapon 1d6" in text(gm.client.get(reverse("bestiary"), {"q": "thug"}))
    for again in (pasted, gm.client.get(reverse("download-bestiary")).text):
        page = gm.client.post(reverse("bestiary"), {"text": again}, follow=True)
        assert "already" in text(page)


def test_x6_a_bonus_that_was_dropped_is_read_again_from_the_source(gm):
    source = block("1 weapon", "By weapon +3")
    same = {"owner": gm.member.user, "hit_dice": "2", "source": source}
    MonsterFactory(name="Thug", attacks="weapon", **same)
    MonsterFactory(name="Duellist", attacks="sword + weapon", **same)
    MonsterFactory(name="Edited", attacks="weapon 1d4", **same)
    fight = Tracker(gm, "thug", block("1 weapon", "By weapon +2", "Pasted"))
    for creature in Creature.objects.all():
        put(creature, attacks="weapon")
    migration = import_module("encounters.migrations.0004_bonuses_by_weapon")
    with own_write():
        migration.restore_bonuses(apps, SimpleNamespace(connection=connection))
    fight.add("duellist, edited")
    assert Monster.objects.get(name="Thug").attacks == "weapon +3"
    assert {
        who.creature.name: who.weapons[0].swings[0].damage for who in fight.roster.everyone.values()
    } == {
        "Thug": "1d6+3",
        "Pasted": "1d6+2",
        "Duellist": "1d8+3",
        "Edited": "1d4",
    }


def test_x6_an_older_export_brings_its_monsters_back_armed(gm):
    Tracker(gm, block("1 weapon", "By weapon +3"))
    put(Creature.objects.get(), attacks="weapon")
    copy = import_campaign(BytesIO(campaign_file(gm.campaign)), gm.member.user)
    (thug,) = Roster(Fight.objects.get(campaign=copy), copy).everyone.values()
    assert thug.weapons[0].swings[0].damage == "1d6+3"


def test_x6_so_does_an_older_download_of_the_bestiary(gm):
    source = block("1 weapon", "By weapon +3")
    MonsterFactory(owner=gm.member.user, name="Thug", attacks="weapon", source=source)
    download = gm.client.get(reverse("download-bestiary")).text
    Monster.objects.all().delete()
    assert (
        "weapon 1d6+3" in gm.client.post(reverse("bestiary"), {"text": download}, follow=True).text
    )
