import pytest

from adventures.models import RandomTable
from tests.adventures.factories import AdventureFactory, RandomTableFactory, RoomFactory
from tests.factories import fresh
from tests.seat import fields


@pytest.fixture
def adventure(gm):
    return RoomFactory(adventure=AdventureFactory(campaign=gm.campaign)).adventure


def test_e6_a_roll_follows_a_row_to_another_table_in_secret(gm, player, adventure):
    RandomTableFactory(adventure=adventure, title="Omens", dice="1d4", rows=[[1, 4, "1d6 crows"]])
    table = RandomTableFactory(adventure=adventure, rows=[[1, 6, "Roll on Omens"]])
    gm.roll([6, 2, 1], "roll-on-table", table)
    assert gm.said == "Wandering Monsters: [6] Roll on Omens Omens: [2] 1 crow"
    assert player.said == ""


def test_e6_a_table_without_an_end_says_so_and_changes_nothing(gm, adventure):
    table = RandomTableFactory(adventure=adventure, title="Echo", rows=[[1, 6, "Roll on Echo"]])
    assert "more than 10 deep: “Echo”" in gm.refused("roll-on-table", table)


def test_a_table_is_written_by_hand(gm, adventure):
    gm.edit("add-table", adventure, title="Mood", lines="2-6 Sour\r\n7 <b>Flat</b>\r\n8-12 Sweet")
    table = RandomTable.objects.get()
    assert (table.dice, table.rows[0], table.rows[2]) == ("2d6", [2, 6, "Sour"], [8, 12, "Sweet"])
    assert "<b>Flat" not in gm.get("random-table", table).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"lines": "1-2 Rats\n3 Cats\n5-6 Bats"}, "no row for 4"),
        ({"dice": "1d8"}, "no row for 7-8"),
        ({"title": "omens"}, "already has a table called"),
    ],
)
def test_a_bad_edit_names_its_cause_and_keeps_what_was_typed(gm, adventure, typed, cause):
    RandomTableFactory(adventure=adventure, title="Omens")
    table = RandomTableFactory(adventure=adventure)
    response = gm.post("edit-table", table, **fields(gm.get("edit-table", table)) | typed)
    assert (response.status_code, cause in response.text) == (422, True)
    assert all(value in response.text for value in typed.values())


def test_an_edit_keeps_the_other_rows_and_dice_that_the_rows_do_not_tell(gm, adventure):
    rows = [[3, 7, "Slate kobolds | 2d4"], [8, 8, "3 crabs, 12 eels"], [9, 12, "Fog"]]
    table = RandomTableFactory(adventure=adventure, dice="3d4", rows=rows)
    (lines,) = fields(gm.get("edit-table", table))["lines"]
    gm.edit("edit-table", table, lines=lines.replace("Fog", "Rain"))
    assert (fresh(table).dice, fresh(table).rows) == ("3d4", [*rows[:2], [9, 12, "Rain"]])


def test_removing_the_wandering_table_leaves_the_usual_ones(gm, adventure):
    table = RandomTableFactory(adventure=adventure)
    gm.tap("use-for-wanderers", table, use="yes")
    assert fresh(adventure).wandering_tables == {"dungeon": table.pk, "wilderness": None}
    gm.tap("use-for-wanderers", table, use="yes", place="wilderness")
    assert fresh(adventure).wandering_tables == {"dungeon": table.pk, "wilderness": table.pk}
    gm.tap("remove-table", table)
    assert fresh(adventure).wandering_tables == {"dungeon": None, "wilderness": None}


def test_a_renamed_table_stays_where_it_stood(gm, adventure):
    table = RandomTableFactory(adventure=adventure, title="Casks")
    room = RoomFactory(adventure=adventure, text="Oil.\n\n[[Casks]]")
    gm.edit("edit-table", table, title="In the casks")
    assert "In the casks Roll 1d6" in gm.read("room", room)
