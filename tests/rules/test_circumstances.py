"""What shifts or settles a roll: position, cover, a friend in the way, and first impressions."""

import pytest

from rules import attacks, duel, surprise_and_reaction
from rules.attacks import Strike
from rules.combat.declarations import Intent
from rules.dice import ScriptedDice
from rules.house_rules import BCPRPG, PHASED
from rules.time import DAY, HOUR


def least_that_hits(**circumstances):
    strike = Strike("", Intent(**circumstances).bonus, "", ac=10)
    return next(n for n in range(1, 21) if attacks.attack([strike], PHASED, ScriptedDice(n))[0].hit)


def test_c4_from_behind_is_2_easier():
    assert (least_that_hits(), least_that_hits(behind=True)) == (10, 8)


def test_c5_each_step_of_cover_and_concealment_and_only_the_worse_counts():
    steps = (25, 50, 75, 90)
    assert [least_that_hits(concealment=hidden) for hidden in steps] == [11, 12, 13, 14]
    assert [least_that_hits(cover=hidden) for hidden in steps] == [12, 14, 16, 18]
    assert [least_that_hits(cover=25, concealment=hidden) for hidden in steps] == [12, 12, 13, 14]


@pytest.mark.parametrize(("house", "strays"), [(PHASED, [2, 3, 4]), (BCPRPG, [1])])
def test_h5_p7_c6_which_misses_strike_the_friend(house, strays):
    shot = Strike("", 10, "1d6", ac=15, friend_ac=10)
    blows = [attacks.attack([shot], house, ScriptedDice(n, 1))[0] for n in range(1, 21)]
    assert [blow.natural for blow in blows if blow.stray] == strays


@pytest.mark.parametrize(
    ("faces", "effect"),
    [
        ((1,), ("Feeblemind", DAY, 0, False)),
        ((2, 4, 3), ("Unconscious", 7 * HOUR, 0, False)),
        ((3,), ("No spellcasting", DAY, 0, False)),
        ((4,), ("", 0, 0, True)),
        ((5, 6), ("", 0, 6, False)),
        ((6,), ("Rising", 2, 0, False)),
    ],
)
def test_d6_every_effect(faces, effect):
    rolled = duel.backlash("", ScriptedDice(*faces))
    assert (rolled.condition, rolled.rounds, rolled.damage, rolled.blast) == effect
    assert (rolled.face, *rolled.faces) == faces


def test_x10_every_reaction():
    met = [
        surprise_and_reaction.roll_reaction(ScriptedDice(n // 2, n - n // 2))[1]
        for n in range(2, 13)
    ]
    middling = ["Hostile"] * 3 + ["Unsure"] * 3 + ["Indifferent"] * 3
    assert met == ["They attack", *middling, "Friendly"]
