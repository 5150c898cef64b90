import pytest

from rules import hirelings
from rules.refusal import Refusal
from rules.time import DAY


@pytest.mark.parametrize(
    ("scores", "figures"),
    [
        ([1, 3], (-2, 1, 4)),
        ([4, 5], (-1, 2, 5)),
        ([6, 8], (-1, 3, 6)),
        ([9, 12], (0, 4, 7)),
        ([13, 15], (1, 5, 8)),
        ([16, 17], (1, 6, 9)),
        ([18, 25], (2, 7, 10)),
    ],
)
def test_k5_charisma_gives_reactions_a_limit_and_loyalty(scores, figures):
    rules = (hirelings.reaction_modifier, hirelings.most_hirelings, hirelings.loyalty)
    assert {tuple(rule(score) for rule in rules) for score in scores} == {figures}


@pytest.mark.parametrize(("rounds", "days"), [(0, 0), (DAY - 1, 0), (DAY, 1), (3 * DAY + 5, 3)])
def test_k5_a_wage_is_earned_by_the_whole_day(rounds, days):
    assert hirelings.days_worked(100, 100 + rounds) == days


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        ("1 gp", 100),
        ("5 sp a day", 50),
        ("2GP/day", 200),
        ("1 gp 5 sp per day", 150),
        ("1 gp, 2 sp and 3 cp daily", 123),
        ("3 silver pieces", 30),
        ("1 ep", 50),
        ("1,000 cp", 1000),
        ("2", 200),
        ("0", 0),
    ],
)
def test_k5_wages_are_read_as_people_write_them(text, copper):
    assert hirelings.read_wage(text) == copper


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("-1 gp", "is negative"),
        ("−5", "is negative"),
        ("1 gp -5 sp", "is negative"),
        ("3 gp a month", "by the day"),
        ("a goat", "isn't a sum of money"),
        ("1 gp and a goat", "isn't a sum of money"),
        ("1 gp 5", "isn't a sum of money"),
        ("1-2 gp", "isn't a sum of money"),
        ("1/2 gp", "whole number of coins"),
        ("a day", "isn't a sum of money"),
        ("1.5 gp", "whole number of coins"),
        ("10,001 gp", "10,000 gp at most"),
    ],
)
def test_a_wage_that_cant_be_read_says_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        hirelings.read_wage(text)


@pytest.mark.parametrize("copper", [1, 50, 1234, 123_456, hirelings.MOST_OWED])
def test_a_sum_is_read_as_it_is_shown(copper):
    assert hirelings.read_debt(hirelings.show(copper)) == copper
