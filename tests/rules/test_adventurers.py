import pytest

from rules import adventurer, armour, checks, gear, levels
from rules.abilities import modifier
from rules.classes import CLASSES
from rules.dice import ScriptedDice
from rules.house_rules import BCPRPG, PHASED, HouseRules
from rules.refusal import Refusal


def test_x1_modifiers():
    assert [modifier(score) for score in range(3, 19)] == (
        [-3] + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3]
    )


def test_x1_a_check_passes_at_the_score_and_fails_above():
    assert [checks.ability_check(12, ScriptedDice(n), "").passed for n in (12, 13)] == [True, False]


def test_x1_x2_con_adds_to_each_die_but_not_to_the_flat_levels():
    assert levels.hit_points(CLASSES["dwarf"], range(8, 12), [1, 6], con=-2) == 1 + 4 + 3 + 3


@pytest.mark.parametrize(
    ("key", "die", "second", "top", "last"),
    [
        ("fighter", 8, 2000, 14, 840_000),
        ("cleric", 6, 1500, 14, 700_000),
        ("magic-user", 4, 2500, 14, 1_050_000),
        ("thief", 4, 1200, 14, 760_000),
        ("dwarf", 8, 2200, 12, 660_000),
        ("elf", 6, 4000, 10, 600_000),
        ("halfling", 6, 2000, 8, 120_000),
    ],
)
def test_x2_classes(key, die, second, top, last):
    class_ = CLASSES[key]
    assert (class_.hit_die, class_.xp_for(2), class_.xp_for(top)) == (die, second, last)
    assert class_.xp_for(top + 1) is None


@pytest.mark.parametrize(
    ("key", "level", "bonus", "saves"),
    [
        ("fighter", 3, 0, (12, 13, 14, 15, 16)),
        ("fighter", 4, 2, (10, 11, 12, 13, 14)),
        ("fighter", 20, 9, (4, 5, 6, 5, 8)),
        ("cleric", 9, 5, (6, 7, 9, 11, 9)),
        ("magic-user", 5, 0, (13, 14, 13, 16, 15)),
        ("thief", 8, 2, (12, 13, 11, 14, 13)),
        ("halfling", 7, 5, (4, 5, 6, 7, 8)),
        ("elf", 10, 7, (6, 7, 8, 8, 8)),
    ],
)
def test_x3_attack_bonus_and_saves(key, level, bonus, saves):
    assert (CLASSES[key].attack_bonus(level), CLASSES[key].saves(level)) == (bonus, saves)


def test_h11_bcprpg_gives_no_attack_bonus():
    assert [adventurer.attack_bonus(CLASSES["fighter"], 7, h) for h in (PHASED, BCPRPG)] == [5, 0]


def test_h3_missiles_add_dex_or_wis_and_never_str():
    modifiers = {"strength": 3, "dexterity": 1, "wisdom": -1}
    assert adventurer.weapon_bonuses(True, 0, modifiers, PHASED) == (1, 0)
    assert adventurer.weapon_bonuses(True, 0, modifiers, BCPRPG) == (-1, 0)
    assert adventurer.weapon_bonuses(False, 1, modifiers, PHASED) == (4, 4)


@pytest.mark.parametrize(
    ("shown", "typed", "ac"),
    [
        ("both", "5", 14),
        ("both", "14", 14),
        ("both", "5 [14]", 14),
        ("both", "-2", 21),
        ("descending", "10", 9),
        ("ascending", "9", 9),
    ],
)
def test_x4_h10_ac_is_read_as_the_table_writes_it(shown, typed, ac):
    house = HouseRules(armour_class=shown)
    assert armour.read(typed, house) == ac == armour.read(armour.show(ac, house), house)


@pytest.mark.parametrize("typed", ["chain", "5 [15]", "500", ""])
def test_x4_an_ac_that_makes_no_sense_is_refused(typed):
    with pytest.raises(Refusal):
        armour.read(typed, PHASED)


@pytest.mark.parametrize(
    ("typed", "kind", "damage", "length"),
    [
        ("dagger", "melee", "1d4", "short"),
        ("Silver dagger +1", "melee", "1d4", "short"),
        ("quarter staff", "melee", "1d4", "long"),
        ("shortsword", "melee", "1d6", "short"),
        ("2 spears", "melee", "1d6", "long"),
        ("+2 sword of ice", "melee", "1d8", "medium"),
        ("two handed sword", "melee", "1d10", "long"),
        ("Light crossbow", "missile", "1d6", ""),
        ("chainmail", "armour", "", ""),
        ("leather armor", "armour", "", ""),
        ("silver plate", "gear", "", ""),
        ("sling stones", "gear", "", ""),
    ],
)
def test_x5_gear_is_known_by_its_name(typed, kind, damage, length):
    (thing,) = gear.read_gear_list(typed)
    assert (thing.kind, thing.damage, thing.length) == (kind, damage, length)


def test_a_list_of_gear_keeps_numbers_and_brackets_whole():
    things = gear.read_gear_list("1,200 gp, 50 ft rope\r\n- arrows (20)\rsack (old, wet);")
    assert [(thing.quantity, thing.name) for thing in things] == [
        (1200, "gp"),
        (1, "50 ft rope"),
        (20, "Arrows"),
        (1, "Sack (old, wet)"),
    ]
