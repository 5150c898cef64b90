import json
from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import (
    Ask,
    BadDice,
    DiceNeeded,
    Face,
    RandomDice,
    Rolled,
    ScriptedDice,
    TableDice,
    parse,
    roll_many,
)
from rules.refusal import Refusal

LINES = Path(__file__).with_name("dice.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


class Recording(ScriptedDice):
    def __init__(self, *faces):
        super().__init__(*faces)
        self.requests = []

    def roll_all(self, asks):
        self.requests.append(list(asks))
        return super().roll_all(asks)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:20])
def test_dice_as_people_write_them(case):
    if "refuse" in case:
        with pytest.raises(BadDice):
            parse(case["text"])
        return
    dice = parse(case["text"])
    assert (dice.minimum, dice.maximum) == (case["min"], case["max"])
    assert dice.mean == Fraction(case["mean"])
    assert dice.is_chance == case.get("note", "").startswith("chance")
    assert parse(str(dice)) == dice


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("d6", "1d6"),
        ("2-8", "2d4"),
        ("3-6", "1d4+2"),
        ("4-14", "2d6+2"),
        ("10-40", "1d4×10"),
        ("1-6+1", "1d6+1"),
        ("2-7 x 10", "(1d6+1)×10"),
        ("2-8 + 1-4", "2d4+1d4"),
        ("1d6+2-1", "1d6+1"),
        ("10 - d4", "10-1d4"),
        ("10 x d6", "1d6×10"),
        ("4d6dh1", "4d6kl3"),
        ("3d6>4", "3d6>=5"),
        ("25%", "25-in-100"),
        ("6 on a d6", "6-6 on 1d6"),
    ],
)
def test_each_roll_has_one_spelling(text, canonical):
    assert str(parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d", "number of sides"),
        ("1d6+", "unfinished"),
        ("1d6 2", "“2” doesn't belong"),
        ("1d6²", "doesn't belong"),
        ("(1d6", "bracket"),
        ("60d6+60d6", "too many dice"),
        ("+".join(["1"] * 21), "too many parts"),
        ("(" * 11 + "1" + ")" * 11, "nested"),
        ("1d1000×1000×1000×1000", "too big"),
        ("1d6+1×10", "Add brackets"),
        ("2d6>=7", "shows 1 to 6"),
        ("7-in-6", "shows 1 to 6"),
        ("10-1d6!", "can't be subtracted"),
        ("100d1000/7", "divided"),
        ("4d6kh3/2", "divided"),
        ("2d66", "digit by digit"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(BadDice, match=cause):
        parse(text)


@st.composite
def pools(draw):
    """Notation, with icepool's reading of the same dice."""
    count, sides = draw(st.integers(1, 4)), draw(st.sampled_from([2, 4, 6, 10]))
    keep, target = draw(st.integers(1, count)), draw(st.integers(1, sides))
    die, text = icepool.d(sides), f"{count}d{sides}"
    return draw(
        st.sampled_from(
            [
                (text, count @ die),
                (f"{text}kh{keep}", die.highest(count, keep)),
                (f"{text}kl{keep}", die.lowest(count, keep)),
                (f"{text}>={target}", count @ die.map(lambda face: int(face >= target))),
                (f"({text}-3)/{target}", (count @ die - 3) // target),
                (f"({text}×d4-d6)/{target}", ((count @ die) * icepool.d4 - icepool.d6) // target),
                (f"d66/{target}", (icepool.d6 * 10 + icepool.d6) // target),
            ]
        )
    )


@quick
@given(pools(), pools(), st.integers(1, 5), st.integers())
def test_figures_agree_with_icepool(first, second, number, seed):
    dice = parse(f"({first[0]} + {number}) x {number} - {second[0]}")
    key = (first[1] + number) * number - second[1]
    assert (dice.minimum, dice.maximum) == (key.min_outcome(), key.max_outcome())
    assert dice.mean == key.mean()
    assert dice.roll(RandomDice(seed), "Test").total in key.outcomes()


PIECES = [*"0126d%!k+-x/() ", "d6", "2d4", "kh", "dl", ">=", "-in-", "66", "100", "٣"]


@settings(quick, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_refused_or_rolls_within_its_range(text):
    try:
        dice = parse(text)
    except BadDice:
        return
    assert parse(str(dice)) == dice
    for figure in (dice.mean, dice.roll(RandomDice(1), "Test").total):
        assert dice.minimum <= figure
        assert dice.maximum is None or figure <= dice.maximum


@pytest.mark.parametrize(
    ("text", "faces", "total", "counted"),
    [
        ("4d6kh3", (2, 5, 2, 6), 13, [True, True, False, True]),
        ("3d6kl2", (6, 1, 3), 4, [False, True, True]),
        ("3d6>=5", (5, 4, 6), 2, [True, False, True]),
        ("2-in-6", (3,), 0, [False]),
        ("d66", (4, 2), 42, [True, True]),
        ("1d20-1d4", (10, 3), 7, [True, True]),
    ],
)
def test_a_roll_shows_which_faces_counted(text, faces, total, counted):
    rolled = parse(text).roll(ScriptedDice(*faces), "Test")
    assert rolled.total == total
    assert [(f.value, f.counts) for f in rolled.faces] == list(zip(faces, counted, strict=True))


def test_many_rolls_make_one_request_and_explosions_follow():
    dice = Recording(3, 4, 2, 6, 1, 6, 2)
    rolls = [("Axe", parse("d8+d4")), ("Sting", parse("1")), ("Fire", parse("3d6!"))]
    assert [rolled.total for rolled in roll_many(dice, rolls)] == [7, 1, 17]
    assert dice.requests == [
        [Ask("Axe (1d8)", 8, summed=True), Ask("Axe (1d4)", 4, summed=True), Ask("Fire", 6, 3)],
        [Ask("Fire, exploding", 6)],
        [Ask("Fire, exploding", 6)],
    ]


def test_a_constant_asks_for_nothing():
    dice = Recording()
    assert parse("3").roll(dice, "Sting") == Rolled(3, ())
    assert dice.requests == []


def test_explosions_stop():
    assert parse("d6!").roll(ScriptedDice(*[6] * 99), "Luck").faces == (Face(6, 6),) * 21


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice(1).roll("Test", 6, 200)) == {1, 2, 3, 4, 5, 6}


def test_scripted_dice_run_out_without_using_any():
    dice = ScriptedDice(4)
    with pytest.raises(DiceNeeded):
        dice.roll("Morale", 6, 2)
    assert dice.roll("Surprise", 6) == (4,)


def test_a_seeded_throw_depends_only_on_its_label():
    first, rerun = TableDice("seed"), TableDice("seed")
    rerun.roll("Something else", 20)
    faces = first.roll("Damage", 100, 5)
    assert rerun.roll("Damage", 100, 5) == faces
    assert first.roll("Damage", 100, 5) != faces
    assert TableDice("another").roll("Damage", 100, 5) != faces


def test_table_dice_ask_for_exactly_the_faces_not_yet_typed():
    with pytest.raises(DiceNeeded) as needed:
        TableDice("seed", {"Claw": (3,)}).roll_all([Ask("Claw", 4), Ask("Claw", 4)])
    assert needed.value.asks == (Ask("Claw (#2)", 4),)


def test_table_dice_roll_what_is_left_blank_and_record_what_was_typed():
    dice = TableDice("seed", {"Claw": (3,), "Bite": ()})
    faces = dice.roll_all([Ask("Claw", 4), Ask("Bite", 8)])
    assert faces == [(3,), TableDice("seed").roll("Bite", 8)]
    assert [throw.typed for throw in dice.throws] == [True, False]


@pytest.mark.parametrize(("faces", "cause"), [((7, 1), "not 7"), ((3,), "needs 2 faces")])
def test_impossible_faces_are_refused_beside_their_field(faces, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        TableDice("seed", {"Morale": faces}).roll("Morale", 6, 2)
    assert refused.value.field == "Morale"
