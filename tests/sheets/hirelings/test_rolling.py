import pytest

from rules.gear import read_gear_list
from rules.hirelings import SORTS
from sheets.icons import ICONS
from sheets.models import Adventurer, Creature, Employment, Item
from tests.factories import put
from tests.seat import fields


def hirelings():
    return list(Creature.objects.filter(kind="hireling").order_by("pk"))


@pytest.mark.parametrize("sort", SORTS)
def test_k5_rolled_hirelings_are_named_equipped_and_employed(gm, player, hero, sort):
    put(hero.adventurer, charisma=13)
    gm.edit("roll-hirelings", sort=sort, count=3)
    assert len({each.name for each in hirelings()}) == 3
    for each in hirelings():
        terms = Employment.objects.get(creature=each)
        assert (terms.employer, terms.wage, terms.coin_share) == (hero, SORTS[sort].wage, "0")
        assert (each.morale, each.player, each.away) == (8, player.member, False)
        assert each.icon in ICONS
        assert Item.objects.filter(owner=each).exclude(kind="coins").exists()
        assert "Works for Ysolde" in player.read("sheet", each)
    gm.undo()
    assert hirelings() == []


def test_every_kit_has_a_weapon_an_icon_and_nothing_unknown():
    for kit, icon in (pair for sort in SORTS.values() for pair in sort.kits.items()):
        things = read_gear_list(kit)
        assert icon in ICONS
        assert all(thing.listed_as for thing in things)
        assert any(thing.kind == "melee" for thing in things)


def test_only_hit_points_are_asked_of_real_dice(gm):
    gm.roll([3, 1], "roll-hirelings", sort="porter", count=2, wage="0")
    assert [(each.hp, each.hit_dice) for each in hirelings()] == [(3, "NH"), (1, "NH")]
    assert {terms.wage for terms in Employment.objects.all()} == {0}


def test_k5_an_adventurer_for_hire_has_the_class_asked_for(player, hero):
    player.edit("roll-hirelings", sort="adventurer", character_class="cleric", wage="3 gp")
    sheet = Adventurer.objects.get(creature__kind="hireling")
    assert (sheet.character_class, sheet.level, sheet.making) == ("cleric", 1, "")
    assert Employment.objects.get().wage == 300


def test_too_many_at_once_are_refused_and_the_form_is_kept(gm):
    response = gm.post("roll-hirelings", sort="porter", count=13, wage="2 sp")
    assert "from 1 to 12" in response.text
    assert (fields(response)["wage"], hirelings()) == (["2 sp"], [])
