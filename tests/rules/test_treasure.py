"""Treasure types, dice in a list of gear, and what gives XP."""

from fractions import Fraction

import pytest

from rules.classes import CLASSES
from rules.coins import IN_COPPER
from rules.dice import RandomDice, ScriptedDice, parse
from rules.gear import read_gear_list
from rules.levels import most_xp_from_one_award
from rules.refusal import Refusal
from rules.treasure import amounts, rolling, types
from rules.treasure.haul import worth_of, xp_for
from rules.treasure.monsters import loot_of


def rolled(text, *faces):
    dice = ScriptedDice(*faces)
    things = rolling.roll(rolling.read_hoard([text]), dice).things
    assert not dice.left
    return [(t.name, t.quantity, *([t.value // 100] if t.value else [])) for t in things]


@pytest.mark.parametrize(
    ("text", "faces", "things"),
    [
        ("sword, 2d6sp", [3, 4], [("Sword", 1), ("sp", 7)]),
        ("2d6 x 100 gp", [1, 2], [("gp", 300)]),
        ("1d6 × 1,000cp and 5 cp", [2], [("cp", 2005)]),
        ("(1d6+1) x 10 gold pieces", [2], [("gp", 30)]),
        ("pouch of 1d6 gp", [5], [("gp", 5)]),
        ("1d6 sp each", [5], [("sp", 5)]),
        ("1d6 torches, d4 whip", [3], [("Torches", 3), ("Whip", 1)]),
        ("1d4 holy water", [2], [("Holy water", 2)]),
        ("torches x1d6", [4], [("Torches", 4)]),
        ("ruby worth 1d6 x 100 gp", [4], [("Ruby", 1, 400)]),
        ("1d4 gems (50 gp each)", [2], [("Gems", 2, 50)]),
        ("1d4-1 gems", [1], []),
        ("1d4 gems", [3, 4, 20, 1], [("Gem", 1, 1000), ("Gem", 2, 10)]),
        (
            "2 pieces of jewelry",
            [1, 2, 3, 6, 6, 6],
            [("Jewellery", 1, 1800), ("Jewellery", 1, 600)],
        ),
        ("type P x2", [1] * 6, [("cp", 6)]),
        ("treasure types S, T and a sword", [1, 2, 3], [("gp", 3), ("pp", 3), ("Sword", 1)]),
        ("TT: N", [40, 1, 2], [("Magic potion", 3)]),
    ],
)
def test_e7_amounts_are_rolled(text, faces, things):
    assert rolled(text, *faces) == things


def test_e7_a_part_is_there_at_its_chance_or_under_and_magic_comes_unnamed():
    chances = [20, 31, 11, 25, 26, 10]
    assert rolled("Treasure Type C", *chances, 7, 1, 12) == [
        ("cp", 7000),
        ("Gem", 1, 100),
        ("Magic item", 2),
    ]


def test_e7_a_gem_is_valued_on_a_d20():
    values = [10] * 4 + [50] * 5 + [100] * 6 + [500] * 4 + [1000]
    assert [types.gem_value(face) for face in range(1, 21)] == values


@pytest.mark.parametrize("kind", types.TYPES.values(), ids=types.TYPES)
def test_e7_each_type_rolls_and_comes_to_its_printed_average(kind):
    in_gold = {coin: Fraction(copper, 100) for coin, copper in IN_COPPER.items()}
    in_gold["gems"] = Fraction(sum(map(types.gem_value, range(1, 21))), 20)
    in_gold["jewellery"] = parse(types.JEWELLERY_VALUE).mean
    mean = sum(
        part.chance * amounts.dice_of(part.text)[0].mean * in_gold[part.text.split()[-1]] / 100
        for part in kind.parts
        if "magic" not in part.text
    )
    assert float(mean) == pytest.approx(kind.average, rel=0.05, abs=0.5)
    for part in kind.parts:
        assert rolling.roll(rolling.read_hoard([part.text]), RandomDice(1)).things


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treasure type Z", "no treasure type Z"),
        ("type H x 500", "50 hoards"),
        ("500d6 gp", "dice"),
        ("1d6 x 9,000,000 gp", "A quantity runs"),
        ("600 gems", "500 gems at most"),
    ],
)
def test_e7_too_much_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        rolling.roll(rolling.read_hoard([text]), RandomDice(1))


@pytest.mark.parametrize(
    ("printed", "carried", "lair"),
    [
        ("R (C)", ["treasure type R × 6"], ["treasure type C"]),
        ("U (A)", ["treasure type U"], ["treasure type A"]),
        ("C + 1,000 gp", [], ["treasure type C", "1,000 gp"]),
        ("Q each; D, K in lair", ["treasure type Q × 6"], ["treasure type D", "treasure type K"]),
        ("1d6 sp each", ["6d6 sp"], []),
        ("20d6+1 sp each", ["100d6+5 sp", "20d6+1 sp"], []),
        ("None", [], []),
        ("A few bones", [], []),
    ],
)
def test_e7_what_six_monsters_carry_and_keep(printed, carried, lair):
    loot = loot_of(printed, 6)
    assert (list(loot.carried), list(loot.lair)) == (carried, lair)


@pytest.mark.parametrize(
    ("text", "xp"),
    [
        ("340 sp, a jade comb (120 gp), a potion of healing", 154),
        ("2 pp, 3 ep, 199 cp", 13),
        ("3 gems (50 gp each), ring of gold (200 gp), silver dagger (30 gp)", 380),
        ("sword +1 (500 gp), ring of invisibility (5,000 gp), scroll of sleep (100 gp)", 0),
        ("plate mail, 6 torches", 0),
    ],
)
def test_e8_treasure_gives_1_xp_a_gp_and_magic_none(text, xp):
    assert xp_for(worth_of(read_gear_list(text))) == xp


@pytest.mark.parametrize(
    ("level", "xp", "typed_goal", "most"),
    [
        (1, 0, None, 3999),
        (1, 2500, None, 7999),
        (1, 0, 1500, 3999),
        (1, 0, 9000, None),
        (13, 720_000, None, None),
    ],
)
def test_e8_an_award_stops_1_xp_short_of_a_second_level(level, xp, typed_goal, most):
    assert most_xp_from_one_award(CLASSES["fighter"], level, xp, typed_goal) == most
