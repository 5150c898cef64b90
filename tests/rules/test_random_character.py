import pytest

from rules.abilities import ABILITIES
from rules.classes import CLASSES
from rules.dice import ScriptedDice
from rules.random_character import NAMES, best_suited, pick_name, pick_several


@pytest.mark.parametrize(
    ("given", "keys"),
    [
        ({"wis": 16, "str": 13}, ["cleric"]),
        ({"str": 16}, ["fighter", "dwarf"]),
        ({"str": 16, "con": 8}, ["fighter"]),
        ({"str": 4, "int": 9, "dex": 8, "wis": 8}, ["magic-user"]),
    ],
)
def test_k2_the_class_that_suits_the_scores(given, keys):
    scores = {ability: given.get(ability[:3], 10) for ability in ABILITIES}
    assert [each.key for each in best_suited(list(CLASSES.values()), scores)] == keys


def test_a_name_isnt_used_twice():
    assert pick_name([NAMES[0].upper()], ScriptedDice(1)) == NAMES[1]
    assert pick_name(NAMES, ScriptedDice(1)) == f"{NAMES[0]} 2"


def test_nothing_is_picked_twice():
    assert pick_several("abc", 5, ScriptedDice(1, 1, 1)) == ["a", "b", "c"]
