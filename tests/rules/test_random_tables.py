import pytest

from rules.dice import ScriptedDice
from rules.dice.in_text import dice_in
from rules.random_tables import Row, Table, check, named_in, roll, roll_dice_in
from rules.refusal import Refusal


def table(title, dice, *rows):
    return Table(title, dice, tuple(Row(*row) for row in rows))


def always(title, text):
    return table(title, "1d2", (1, 2, text))


@pytest.mark.parametrize(
    ("dice", "spans", "cause"),
    [
        ("1d8", [(1, 3), (6, 8)], "a gap: no row for 4-5 on 1d8"),
        ("1d6", [(1, 5)], "a gap: no row for 6"),
        ("1d6", [(1, 3), (3, 6)], "an overlap: two rows for 3"),
        ("2d6", [(1, 12)], "a row for 1-12, beyond 2d6"),
        ("d66", [(11, 36), (42, 66)], "a gap: no row for 41"),
        ("1d6", [(6, 1)], "a row for 6-1"),
        ("d6!", [(1, 6)], "needs plain dice"),
        ("6", [(6, 6)], "needs plain dice"),
        ("lots", [(1, 6)], "dice that can't be read"),
    ],
)
def test_e6_rows_cover_the_dice_once(dice, spans, cause):
    with pytest.raises(Refusal, match=cause):
        check(table("Omens", dice, *((*span, "Crows") for span in spans)))


def test_e6_a_d66_needs_no_row_for_what_it_cannot_roll():
    sights = table("Sights", "d66", (11, 36, "Flats"), (41, 66, "A ship"))
    check(sights)
    assert roll(sights, ScriptedDice(*[4, 1]))[0].text == "A ship"


@pytest.mark.parametrize(
    ("row", "faces", "rolled"),
    [
        ("2d4 goblins with 1d6 × 100 sp", [1, 2, 5], "3 goblins with 500 sp"),
        ("1d4+1 miners", [2], "3 miners"),
        ("1d6 goblins + 1 chief", [2], "2 goblins + 1 chief"),
        ("Drovers (2d4)", [4, 4], "Drovers (8)"),
        ("1d4 Bandits: AC 13, HD 1, Dam 1d4", [3], "3 Bandits: AC 13, HD 1, Dam 1d4"),
        ("Save or take 2d6", [], "Save or take 2d6"),
        ("Rocks fall for 1d8 damage", [], "Rocks fall for 1d8 damage"),
        ("It wakes on 1-2 on 1d6", [], "It wakes on 1-2 on 1d6"),
    ],
)
def test_e6_amounts_in_a_row_are_rolled_and_damage_waits_for_a_victim(row, faces, rolled):
    assert roll_dice_in(row, ScriptedDice(*faces)) == rolled


def test_only_whole_words_are_dice():
    text = "Add d6 or 2d6+1, but not Fred6, 3d, 1d0 nor room 12d."
    assert [text[each.start : each.end] for each in dice_in(text)] == ["d6", "2d6+1"]


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("Roll on [[Fen Omens]]", ["Fen Omens"]),
        ("roll 1d6 on the fen omens table", ["Fen Omens"]),
        ("See Omens, then the **Fen Omens** table", ["Omens", "Fen Omens"]),
        ("A priest who reads omens", []),
    ],
)
def test_e6_a_row_can_name_another_table(row, named):
    tables = [always("Omens", "Crows"), always("Fen Omens", "Fog")]
    assert [each.title for each in named_in(row, tables)] == named


def chain(length):
    links = [always(f"T{n}", f"Roll on T{n + 1}") for n in range(1, length)]
    return [*links, always(f"T{length}", "The end")]


def test_e6_ten_tables_deep_at_most():
    ten, eleven = chain(10), chain(11)
    assert roll(ten[0], ScriptedDice(*[1] * 10), ten)[-1].text == "The end"
    with pytest.raises(Refusal, match="more than 10 deep"):
        roll(eleven[0], ScriptedDice(*[1] * 11), eleven)


def test_e6_tables_that_call_each_other_for_ever_are_named():
    both = [always("Ping", "Roll on Pong"), always("Pong", "Roll on Ping")]
    with pytest.raises(Refusal, match="“Ping”, “Pong”"):
        roll(both[0], ScriptedDice(*[1] * 10), both)


def test_e6_tables_that_fan_out_are_stopped():
    tables = [always(f"T{n}", " ".join(f"[[T{m}]]" for m in range(n + 1, 10))) for n in range(10)]
    with pytest.raises(Refusal, match="over 100 rolls"):
        roll(tables[0], ScriptedDice(*[1] * 101), tables)
