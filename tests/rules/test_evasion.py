import pytest

from rules import evasion
from rules.dice import ScriptedDice
from rules.evasion import Band


@pytest.mark.parametrize(("speed", "escapes"), [(120, True), (90, False), (60, False)])
def test_e5_in_a_dungeon_only_the_faster_side_gets_away(speed, escapes):
    assert evasion.outruns(Band(4, speed), Band(9, 90)) == escapes


def test_e5_what_is_dropped_stops_pursuers_on_3_in_6():
    stops = [evasion.drop("food", ScriptedDice(face))[1] for face in range(1, 7)]
    assert stops == [True] * 3 + [False] * 3


@pytest.mark.parametrize(
    ("sizes", "by_pursuers"),
    [
        ((1, 4), {1: 50, 2: 70, 3: 70, 4: 90}),
        ((5, 12), {3: 35, 4: 50, 8: 50, 9: 70}),
        ((13, 24), {6: 25, 7: 35, 16: 35, 17: 50}),
        ((25, 600), {10: 10, 11: 25, 30: 25, 31: 35}),
    ],
)
def test_e5_outdoors_the_chance_goes_by_both_groups_sizes(sizes, by_pursuers):
    for size in sizes:
        chances = {n: evasion.chance_outdoors(Band(size, 90), Band(n, 90)) for n in by_pursuers}
        assert chances == by_pursuers


@pytest.mark.parametrize(
    ("runners", "pursuers", "terrain", "chance"),
    [
        (Band(5, 120), Band(4, 60), 0, 75),
        (Band(5, 110), Band(4, 60), 0, 50),
        (Band(5, 60), Band(4, 120), 0, 25),
        (Band(5, 60), Band(4, 120), 25, 50),
        (Band(25, 60), Band(1, 120), 0, 5),
        (Band(1, 120), Band(4, 60), 25, 100),
        (Band(25, 60), Band(1, 120, surprised=True), 0, 100),
        (Band(1, 120, surprised=True), Band(4, 60), 0, 5),
    ],
)
def test_e5_speed_ground_and_surprise_shift_it(runners, pursuers, terrain, chance):
    assert evasion.chance_outdoors(runners, pursuers, terrain) == chance


@pytest.mark.parametrize(
    ("their_speed", "faces", "escaped", "caught"),
    [
        (120, [50], True, False),
        (120, [51, 50], False, True),
        (120, [51, 51], False, False),
        (90, [51], False, False),
    ],
)
def test_e5_only_faster_pursuers_can_catch_up(their_speed, faces, escaped, caught):
    dice = ScriptedDice(*faces)
    tried = evasion.evade(Band(1, 90), Band(1, their_speed), dice)
    assert (tried.escaped, tried.caught, dice.left) == (escaped, caught, [])
