import pytest

from adventures.nights.haul import in_a_sentence
from rules.gear.reading import read_gear_list

pytestmark = pytest.mark.same_on_any_database


@pytest.mark.parametrize(
    "words",
    [
        "a ruby (500 gp)",
        "an emerald (90 gp)",
        "3 rubies (50 gp each)",
        "2 potions of healing",
        "6 torches",
        "chain mail +1",
        "elven boots",
        "2,000 gp",
    ],
)
def test_a_thing_is_told_as_it_would_be_said(words):
    (thing,) = read_gear_list(words)
    assert in_a_sentence(thing, thing.quantity) == words
