import pytest

from rules.gear import load, read_gear_list
from rules.house_rules import BCPRPG, PHASED, HouseRules


def carrying(text, house=PHASED, strength=10):
    return load.of_a_person(read_gear_list(text), strength, house)


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("chain, shield, sword, 2 daggers", 580),
        ("30 gp 5 sp, 3 gems, 2 scrolls", 40),
        ("necklace, potion of flying, wand of fear", 30),
        ("rope, 6 torches, backpack, 20 arrows, lute", 80),
    ],
)
def test_g3_weights(text, weight):
    assert carrying(text).carried == weight


def test_g3_movement_drops_just_past_each_limit():
    weights = (400, 401, 600, 601, 800, 801, 1600, 1601)
    assert [carrying(f"{n} cp").feet for n in weights] == [120, 90, 90, 60, 60, 30, 30, 0]
    assert load.show(90, PHASED) == "90 (30)"


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("sword, 2 daggers, rope, 2 backpacks", 6),
        ("halberd, long bow", 4),
        ("20 arrows, 6 torches, 12 marbles", 3),
        ("60 gp 40 sp", 1),
        ("101 gp", 2),
        *[("leather", 1), ("chain", 2), ("plate", 3)],
    ],
)
def test_g4_slots(text, slots):
    assert carrying(text, BCPRPG).carried == slots


def test_g4_more_slots_than_strength_halves_movement():
    moves = [load.show(carrying(f"{n} swords", BCPRPG, 9).feet, BCPRPG) for n in (9, 10)]
    assert moves == ["30", "15"]


def test_h14_load_can_go_uncounted():
    assert carrying("9000 gp", HouseRules(load="off")) is None


def test_g6_a_mule_bears_twice_its_load_at_half_speed():
    laden = (
        load.of_a_beast(read_gear_list(f"{n} gp"), 2000, 120, PHASED) for n in (2000, 4000, 4001)
    )
    assert [each.feet for each in laden] == [120, 60, 0]


@pytest.mark.parametrize(
    ("typed", "house", "feet"),
    [
        *[("120' (40')", PHASED, 120), ("90", PHASED, 90), ("30 ft a round", PHASED, 90)],
        *[("30", BCPRPG, 90), ("120' (40')", BCPRPG, 120), ("slowly", PHASED, None)],
    ],
)
def test_a_typed_move_counts_for_the_pace(typed, house, feet):
    assert load.read_feet(typed, house) == feet
