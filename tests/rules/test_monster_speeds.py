import pytest

from rules.monster_speeds import feet_a_turn


@pytest.mark.parametrize(
    ("move", "feet"),
    [
        ("120' (40')", 120),
        ("10' (3') / 180' (60') flying", 10),
        ("90'", 90),
        ("12", 120),
        ('9"/24"', 90),
        ("6 (Fly 18)", 60),
        ("40'", 120),
        ("50' (10')", 150),
        ("20' Unarmored 40'", 60),
        ("30' (10') a round", 90),
        ("60' a round", 180),
        ("40 ft a turn", 40),
        ("slow", None),
    ],
)
def test_f3_a_monsters_speed_is_read_in_its_own_rules_units(move, feet):
    assert feet_a_turn(move) == feet
