"""What the rules fill in or suggest from a name or a score."""

import pytest

from rules.monster_attacks import read_attacks, write_attacks
from rules.monster_weapons import arm
from rules.time import DAY, HOUR, TURN, duration


@pytest.mark.parametrize(
    ("typed", "armed"),
    [
        ("rusty sword or sling", "rusty sword 1d8 or sling 1d4"),
        ("2 claws, bite d8", "2 × claws 1d6, bite 1d8"),
        ("net (entangles)", "net + entangles"),
        ("paralysing touch", "paralysing touch"),
    ],
)
def test_x5_a_bare_attack_is_given_a_die(typed, armed):
    assert write_attacks(arm(read_attacks(typed))) == armed


def test_hours_and_days_keep_what_is_left_over():
    lengths = (6 * HOUR + 2 * TURN, 3 * HOUR - 1, 2 * DAY + 3 * HOUR)
    assert list(map(duration, lengths)) == ["6 h 20 min", "3 hours", "2 days 3 h"]
