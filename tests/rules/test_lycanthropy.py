from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules import lycanthropy, odds
from rules.dice import ScriptedDice
from rules.house_rules import PHASED, HouseRules
from rules.lycanthropy import BEASTS

CHART = """
    -  -  -  -  -  -
    11 -  -  -  -  -
    9  11 -  -  -  -
    7  9  11 -  -  -
    T  7  9  11 -  -
    T  T  7  9  11 -
    D  T  T  7  9  11
    D  D  T  T  7  9
    D  D  D  T  T  7
    D  D  D  D  T  T
    D  D  D  D  D  T
    D  D  D  D  D  D
"""
HIT_DICE = {
    "wererat": 3,
    "werewolf": 4,
    "wereboar": 4,
    "weretiger": 5,
    "werebear": 6,
    "devil swine": 9,
}
CELLS = [
    (beast, level, cell)
    for level, row in enumerate(CHART.strip().splitlines(), start=1)
    for beast, cell in zip(HIT_DICE, row.split(), strict=True)
]


def play(beast, level, forced, total=None):
    """Rounds spent in each stage over 100 rounds, and what follows."""
    faces = [] if total is None else [6] * forced + [total // 2, total - total // 2]
    dice, cell = ScriptedDice(*faces), lycanthropy.cell(beast, level)
    change, _ = lycanthropy.begin(cell, level, BEASTS[beast].hit_dice, 0, dice, "", forced=forced)
    assert not dice.left
    stages = [change.stage(clock) for clock in range(100)]
    assert stages == sorted(stages, key=["control", "rage", "over"].index)
    return Counter(stages)["control"], Counter(stages)["rage"], change.aftermath


def test_l1_the_beasts():
    assert {name: beast.hit_dice for name, beast in BEASTS.items()} == HIT_DICE


@pytest.mark.parametrize("forced", [False, True])
@pytest.mark.parametrize(("beast", "level", "cell"), CELLS)
def test_l2_l3_l4_l5_l6_l7_every_cell(beast, level, cell, forced):
    hd, chance = HIT_DICE[beast], odds.control(beast, level, forced)
    if cell.isdigit():
        assert play(beast, level, forced, int(cell)) == (level, hd, "save")
        assert play(beast, level, forced, int(cell) - 1) == (0, 2 * hd, "crash")
        roll = icepool.d6.lowest(3 if forced else 2, 2)
        assert chance == Fraction(roll.probability(">=", int(cell)))
    else:
        expected = {"-": (0, 2 * hd, "crash"), "T": (level, 0, "barred"), "D": (100, 0, "none")}
        assert play(beast, level, forced) == expected[cell]
        assert chance == (cell != "-")


def test_l2_the_last_row_goes_on():
    assert lycanthropy.cell("Devil Swine", 20) == "D"


def test_l8_h9_the_row_can_be_the_levels_with_the_curse():
    assert [lycanthropy.row(6, 4, h) for h in (PHASED, HouseRules(curse_row="cursed"))] == [6, 3]


@pytest.mark.parametrize(("faces", "control"), [((6, 3, 3), 0), ((3, 6, 4), 4), ((4, 3, 3), 0)])
def test_l3_a_forced_change_drops_the_highest_die_wherever_it_falls(faces, control):
    change, _ = lycanthropy.begin(7, 4, 3, 0, ScriptedDice(*faces), "", forced=True)
    assert change.control == control


def test_x9_the_figures_of_every_beast():
    assert [(b.ac, b.attack_bonus, b.attacks, b.move) for b in BEASTS.values()] == [
        (12, 2, "bite 1d4", 40),
        (14, 3, "bite 2d4", 60),
        (15, 4, "tusks 2d6", 50),
        (16, 4, "2 × claw 1d6, bite 2d6", 50),
        (17, 5, "2 × claw 2d4, bite 2d8", 40),
        (16, 7, "gore 2d6", 60),
    ]
