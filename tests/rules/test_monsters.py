from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.bestiary.statblocks import SHIPPED
from rules.dice import DiceNeeded, ScriptedDice, TableDice
from rules.monster_attacks import Attack, read_attacks, write_attacks
from rules.monsters import HitDice, roll_hit_points
from rules.refusal import Refusal
from rules.stat_block import StatBlock
from rules.undead import is_undead


@pytest.mark.parametrize(
    ("text", "written", "hit_points"),
    [
        ("4 + 1*", "4+1*", "4d8+1"),
        ("1–1", "1-1", "1d8-1"),
        ("½", "1/2", "1d4"),
        ("1/4", "1/4", "1d2"),
        ("0", "0", "1"),
        ("nh", "NH", "1d4"),
        ("99+99******", "99+99******", "99d8+99"),
    ],
)
def test_x6_hit_dice_give_hit_points(text, written, hit_points):
    hd = HitDice.parse(text)
    assert (str(hd), str(hd.hit_points)) == (written, hit_points)
    assert HitDice.parse(written) == hd


@pytest.mark.parametrize("text", ["", "abc", "-1", "100", "1½", "1/0", "5-12", "0+2", "1*******"])
def test_x6_other_hit_dice_are_refused(text):
    with pytest.raises(Refusal, match="Hit Dice"):
        HitDice.parse(text)


def test_x6_attack_bonus_counts_a_plus_as_the_next_hit_die():
    table = {"NH": -1, "0": 0, "1/2": 0, "1-1": 0, "1": 0, "1+1": 1, "2": 1, "7": 6, "7+1": 7}
    table |= {"9": 7, "9+1": 8, "11": 8, "12": 9, "21": 13, "21+1": 14, "40": 14}
    assert {text: HitDice.parse(text).attack_bonus for text in table} == table


@pytest.mark.parametrize(
    ("sizes", "saves"),
    [
        ("NH 0 1/2 1-1", (14, 15, 16, 17, 18)),
        ("1 3+1", (12, 13, 14, 15, 16)),
        ("4 6+3", (10, 11, 12, 13, 14)),
        ("12", (6, 7, 8, 8, 10)),
        ("13 15", (4, 5, 6, 5, 8)),
        ("16 18", (2, 3, 4, 3, 6)),
        ("19 21", (2, 2, 2, 2, 4)),
        ("22", (2, 2, 2, 2, 2)),
    ],
)
def test_x6_saves_ignore_a_plus(sizes, saves):
    assert {HitDice.parse(size).saves for size in sizes.split()} == {saves}


def test_x6_a_monster_has_at_least_one_hit_point():
    assert roll_hit_points(HitDice.parse("1-1"), ScriptedDice(1, 8), ["A", "B"]) == [1, 7]


def test_x6_a_group_asks_for_its_hit_points_once():
    with pytest.raises(DiceNeeded) as needed:
        roll_hit_points(HitDice.parse("2"), TableDice("seed", {}), ["Gnoll 1", "Gnoll 2"])
    assert [(a.label, a.notation) for a in needed.value.asks] == [
        ("Gnoll 1", "2d8"),
        ("Gnoll 2", "2d8"),
    ]


def test_x6_a_name_alone_makes_a_monster():
    block = StatBlock("Cultist")
    assert (block.hit_dice, block.ac, block.morale) == (HitDice(Fraction(1)), 12, 7)
    assert write_attacks(block.attacks) == "1d6"


def test_alternatives_are_kept_apart_from_a_routine():
    text = "2 × claw 1d3, bite 1d6 + poison or spear 1d6"
    routines = (
        (Attack("claw", "1d3", 2), Attack("bite", "1d6", note="poison")),
        (Attack("spear", "1d6"),),
    )
    assert read_attacks(text) == routines
    assert write_attacks(routines) == text


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("", ""),
        ("d6", "1d6"),
        ("spear d6", "spear 1d6"),
        ("1d6 spear", "spear 1d6"),
        ("2 claws (1d4), bite 1d8", "2 × claws 1d4, bite 1d8"),
        ("2x claw 1-3 and bite 2-7", "2 × claw 1d3, bite 1d6+1"),
        ("claw x2 d4", "2 × claw 1d4"),
        ("claw/claw/bite 1d3/1d3/1d6", "2 × claw 1d3, bite 1d6"),
        ("1d4/1d4/2d6", "2 × 1d4, 2d6"),
        ("nip 1d4/2", "nip 1d4/2"),
        ("sword +1 (1d8 + 1)", "sword +1 1d8+1"),
        ("weapon (1d6 or by weapon)", "weapon 1d6"),
        ("1d6 or by weapon", "1d6"),
        ("sting (1 hp plus save or die)", "sting 1 + save or die"),
        ("bite 1d3 + 5% disease", "bite 1d3 + 5% disease"),
        ("gaze (petrifies)", "gaze + petrifies"),
        ("2 attacks", "2 × attack"),
    ],
)
def test_attacks_are_read_as_people_type_them(typed, written):
    assert write_attacks(read_attacks(typed)) == written


@pytest.mark.parametrize(
    "typed", ["spear 2d", "spear d0", "bite 1d6+", "bite 1dx", "0 × claw 1d4", "claw/bite 1d4"]
)
def test_nonsense_attacks_are_refused(typed):
    with pytest.raises(Refusal):
        read_attacks(typed)


WORDS = ["bite", "or", "and", ",", "(", ")", "+", "/", "2", "x2", "1d6", "by weapon", "save", " "]
words = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)
damages = st.sampled_from(["", "1", "1d6", "2d4-1", "1d8/2", "(1d6+1)×10", "4d6kh3", "1d6!"])
attacks = st.builds(Attack, words, damages, st.integers(1, 3), words)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(attacks, min_size=1, max_size=3).map(tuple), max_size=3).map(tuple))
def test_any_attacks_read_back_as_they_were_written(routines):
    assert read_attacks(write_attacks(routines)) == routines


def test_x13_the_undead_are_known_by_name_or_by_their_notes():
    undead = {block.name for block in SHIPPED if is_undead(block.name, block.special)}
    assert {"Skeleton", "Ghoul", "Wight", "Vampire"} <= undead
    assert not {"Shadow", "Goblin"} & undead
    assert is_undead("Bone thing", "Slow. Undead, and silent.")
    assert not is_undead("Vampire bat", "Its master turns undead.")
