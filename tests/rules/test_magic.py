import pytest

from rules import spell_slots, undead, words
from rules.dice import ScriptedDice
from rules.monsters import HitDice
from rules.moon import DUSK, Moon
from rules.refusal import Refusal
from rules.time import DAY, HOUR
from spellbooks.word_list import OUR_LIST


def test_w3_a_spell_is_the_same_in_any_order():
    assert words.combination(["Water", "darkness"]) == words.combination(["Darkness", "Water"])


def test_w4_one_word_of_several_is_kept_and_a_lone_word_goes():
    assert words.crossed_off(["A", "B", "C"], keep="B") == ["A", "C"]
    assert words.crossed_off(["A"], keep="A") == ["A"]


@pytest.mark.parametrize(
    ("level", "row"),
    [(1, (10, 1, 1, 1)), (2, (20, 5, 2, 1)), (6, (60, 25, 6, 3)), (9, (90, 40, 9, 5))],
)
def test_w6_the_guide(level, row):
    assert words.guide(level) == words.Guide(*row)


def test_w7_each_extra_word_suggests_a_level_more():
    assert [words.suggested_level(4, count) for count in (1, 2, 3)] == [4, 5, 6]


@pytest.mark.parametrize(
    "text",
    [
        "fire, door, Black ice",
        "\ufeffFire\r\nDoor\r\n\r\nBlack\xa0ice\r\nfire\r\n",
        "1. Fire\n2) Door\n03-04 Black ice",
        "d100\tWord\n1\tFire\n2\tDoor\n3\tBlack ice",
        "| d6 | Magic Word |\n|---|---|\n| 1 | **Fire** |\n| 2 | Door |\n| 3 | Black ice |",
        "1 Fire 2 Door 3 Black ice",
        '- "Fire"\n- Door;\n* Black ice.',
    ],
)
def test_words_are_read_from_any_usual_list(text):
    assert words.read_words(text) == ["Fire", "Door", "Black ice"]


@pytest.mark.parametrize("text", ["1, 2, 3", "a sentence that is much too long to be one Word"])
def test_a_list_with_no_words_in_it_is_refused(text):
    with pytest.raises(Refusal):
        words.read_words(text)


def test_our_list_is_a_d100():
    assert len(OUR_LIST) == 100


def test_x11_clerics_slots():
    assert [spell_slots.cleric_slots(level) for level in (1, 2, 6, 11, 20)] == [
        *((), (1,), (2, 2, 1, 1), (4, 4, 4, 3, 3), (6, 5, 5, 5, 4))
    ]


def test_x13_the_chart():
    hit_dice = ["1/2", "2", "2*", "3", "4+1", "5", "6", "9", "10"]
    cells = [undead.cell(4, undead.column(HitDice.parse(hd))) for hd in hit_dice]
    assert cells == ["D", "T", "T", 7, 9, 11, "-", "-", "-"]


def test_x13_the_weakest_go_first_and_one_at_least():
    crowd = [HitDice.parse(hd) for hd in ("3", "1", "2", "5")]
    assert undead.turn(4, crowd, ScriptedDice(3, 4, 2, 2)).fates == {1: "destroyed", 2: "turned"}
    assert undead.turn(4, crowd[3:], ScriptedDice(5, 6, 1, 1)).fates == {0: "turned"}
    assert undead.turn(4, crowd[3:], ScriptedDice(5, 5)).fates == {}


def test_t5_the_moon_goes_round_in_28_days():
    moon = Moon()
    phases = [moon.phase(day * DAY + 12 * HOUR) for day in (0, 3, 7, 10, 14, 17, 21, 25, 28)]
    assert phases == [
        *("New moon", "Waxing crescent", "First quarter", "Waxing gibbous", "Full moon"),
        *("Waning gibbous", "Last quarter", "Waning crescent", "New moon"),
    ]
    dusk = moon.next_full_dusk(0)
    assert dusk == 14 * DAY + DUSK
    assert [moon.is_full_night(dusk + h * HOUR) for h in (-1, 0, 9, 10)] == [
        False,
        True,
        True,
        False,
    ]
