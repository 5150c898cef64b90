from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import attacks, health, initiative, morale
from rules.attacks import Strike
from rules.dice import RandomDice, ScriptedDice
from rules.health import Health
from rules.house_rules import BCPRPG, PHASED
from rules.time import DAY, HOUR, TURN, Moment, duration, time_of_day


def blow(*faces, house=PHASED, bonus=0, ac=14, extra=0):
    return attacks.attack([Strike("", bonus, "1d6", extra, ac)], house, ScriptedDice(*faces))[0]


def test_x4_an_attack_hits_at_or_above_ac_and_does_at_least_1():
    assert not blow(12, bonus=1).hit
    assert blow(13, 1, bonus=1, extra=-3).damage == 1


def test_h4_a_natural_1_misses_and_a_natural_20_hits():
    assert not blow(1, bonus=30).hit
    assert blow(20, 3, ac=40).damage == 3
    assert [attacks.chance(0, ac) for ac in (0, 11, 40)] == [Fraction(n, 20) for n in (19, 10, 1)]


def test_h4_c3_a_20_doubles_the_roll_before_modifiers_and_a_1_is_a_mishap():
    assert blow(20, 3, house=BCPRPG, extra=2).damage == 8
    assert blow(1, 1, house=BCPRPG).mishap == "drops the weapon"


def test_h6_c9_the_felling_blow_stops_at_0_and_more_counts_down_to_the_gates():
    down = health.hurt(Health(3, 9), 9, bleeds=True)
    assert down == Health(0, 9)
    assert health.hurt(down, 9, bleeds=True) == Health(-5, 9)
    assert health.heal(Health(-3, 9), 2) == Health(-1, 9)
    assert health.hurt(Health(3, 9), 9, bleeds=False) == Health(0, 9, dead=True)


def test_x7_morale_of_2_and_12_needs_no_roll():
    assert [morale.check(score, ScriptedDice(), "")[1] for score in (2, 12)] == [False, True]


def test_p1_only_the_tied_roll_again():
    ranks = initiative.roll_sides({1: "a", 2: "b", 3: "c"}, {}, ScriptedDice(4, 6, 4, 2, 2, 1, 5))
    assert ranks == {1: (4, 2, 1), 2: (6,), 3: (4, 2, 5)}


@given(st.integers(1, 12), st.integers())
def test_p1_no_tie_is_left_and_a_newcomer_reorders_nobody(sides, seed):
    dice, names = RandomDice(seed), dict.fromkeys(range(sides), "")
    before = initiative.roll_sides(names, {}, dice)
    after = initiative.roll_sides(names | {99: ""}, before, dice)
    assert len(set(after.values())) == sides + 1
    assert sorted(before, key=before.get) == sorted(before, key=after.get)


def test_t1_a_round_is_10_seconds_and_a_turn_10_minutes():
    assert time_of_day(2 * DAY + 14 * HOUR + 2 * TURN + 6) == "Day 3, 14:21"


@pytest.mark.parametrize(
    ("began", "now", "ended"),
    [
        (Moment(10, (3,)), Moment(12, (2,)), False),
        (Moment(10, (3,)), Moment(12, (3,)), True),
        (Moment(10, (3,)), Moment(12), True),
        (Moment(10), Moment(11, (4,)), False),
        (Moment(10), Moment(12, (0,)), True),
    ],
)
def test_t2_an_effect_of_two_rounds(began, now, ended):
    assert now.reached(began.after(2)) == ended


def test_durations_read_naturally():
    assert [duration(n) for n in (0, 1, 59, 60, 121, 361, 419, 720, DAY - 1, DAY + 700)] == [
        *("this round", "1 round", "59 rounds", "1 turn", "2 turns", "1 hour", "1 h 10 min"),
        *("2 hours", "1 day", "1 day 2 h"),
    ]
