from dataclasses import replace

import pytest

from rules import levels
from rules.classes import CLASSES
from rules.dice import ScriptedDice
from rules.health import Health
from rules.refusal import Refusal

FIGHTER = levels.Career(
    CLASSES["fighter"], hit_die=8, con=1, level=3, xp=5000, health=Health(12, 18)
)


def test_x2_a_level_adds_its_die_and_con():
    gained = levels.level_up(FIGHTER, ScriptedDice(6))
    assert (gained.after.level, gained.after.health, gained.faces) == (4, Health(19, 25), (6,))


def test_x2_a_drain_takes_the_levels_own_roll_and_restoring_gives_everything_back():
    before = replace(FIGHTER, hit_die_rolls={1: 8, 2: 5, 3: 2})
    drained = levels.drain(before, "Brannoc").after
    assert (drained.level, drained.xp, drained.health) == (2, 2000, Health(9, 15))
    assert levels.restore(drained, ScriptedDice()).after == before


def test_x2_a_sheet_that_came_without_its_rolls_loses_an_average_level():
    assert levels.drain(FIGHTER, "Brannoc").hit_points == 6


def test_x2_past_level_9_a_drain_takes_the_flat_figure():
    assert levels.drain(replace(FIGHTER, level=10, health=Health(60, 60)), "").hit_points == 2


def test_x2_the_last_level_is_not_drained():
    with pytest.raises(Refusal, match="Brannoc has no level to spare"):
        levels.drain(replace(FIGHTER, level=1), "Brannoc")
