import pytest

from adventures.importing import typed_tables
from adventures.models import Adventure, RandomTable, Room
from campaigns import runner
from tests.adventures.factories import AdventureFactory, RoomFactory, RoomFightFactory
from tests.adventures.importing.modules import keys_of, rooms_of
from tests.factories import MemberFactory, put
from tests.fights import Tracker
from tests.seat import Seat, fields, text


@pytest.fixture
def adventure(gm):
    """Its positions leave no space between rooms, and two are the same."""
    adventure = AdventureFactory(campaign=gm.campaign)
    for key, position in (("1", 0), ("2", 1), ("3", 1)):
        RoomFactory(adventure=adventure, key=key, position=position, text="Bare.\n\nCold.")
    return adventure


def test_a_new_room_goes_last_with_the_next_key_and_is_opened(gm, adventure):
    response = gm.edit("add-room", adventure, title="Crypt")
    assert keys_of(adventure) == ["1", "2", "3", "4"]
    assert response["HX-Push-Url"] == rooms_of(adventure)[-1].get_absolute_url()


@pytest.mark.parametrize(("place", "keys"), [(0, "1 1a 2 3"), (1, "1 2 2a 3"), (2, "1 2 3 4")])
def test_a_new_room_goes_after_the_one_named(gm, adventure, place, keys):
    url = f"{gm.url('add-room', adventure)}?after={rooms_of(adventure)[place].pk}"
    opened = gm.client.get(url)
    assert f'hx-post="{url}"' in opened.text
    gm.client.post(url, fields(opened))
    assert keys_of(adventure) == keys.split()


def test_moving_a_room_saves_what_was_typed_too(gm, adventure):
    first, _, third = rooms_of(adventure)
    gm.edit("edit-room", third, then="up", room_key="9")
    assert keys_of(adventure) == ["1", "9", "2"]
    gm.edit("edit-room", first, then="down")
    assert keys_of(adventure) == ["9", "1", "2"]
    opened = fields(gm.get("edit-room", third))
    assert "already the first" in gm.refused("edit-room", third, **opened, then="up")


def test_two_gms_lose_no_text(gm, adventure):
    room = rooms_of(adventure)[0]
    opened = fields(gm.get("edit-room", room))
    theirs = "Theirs. " * 40 + "The end."
    Seat(MemberFactory(campaign=gm.campaign, role="gm")).edit("edit-room", room, text=theirs)
    gm.tap("edit-room", room, **opened | {"title": "Porch"})
    assert Room.objects.get(title="Porch").text == theirs
    warned = gm.post("edit-room", room, **opened | {"text": "Mine."})
    assert warned.status_code == 409
    assert theirs in text(warned)
    gm.tap("edit-room", room, **fields(warned))
    assert Room.objects.get(pk=room.pk).text == "Mine."


def test_text_past_the_limit_comes_back_whole(gm, adventure):
    response = gm.post("add-room", adventure, text="x" * 50_001)
    assert response.status_code == 422
    assert fields(response)["text"] == ["x" * 50_001]
    assert 'maxlength="50000"' not in response.text


def test_deleting_the_partys_room_leaves_it_nowhere_and_opens_the_one_before(gm, adventure):
    first, second, _ = rooms_of(adventure)
    put(adventure, party_at=second)
    gm.page = second.get_absolute_url()
    assert gm.tap("delete-room", second)["HX-Push-Url"] == first.get_absolute_url()
    assert (keys_of(adventure), Adventure.objects.get().party_at) == (["1", "3"], None)
    assert gm.get("export-campaign").status_code == 200
    gm.undo()
    assert Adventure.objects.get().party_at == second


def test_a_room_is_split_and_joined_again(gm, adventure):
    first = rooms_of(adventure)[0]
    opened = fields(gm.get("edit-room", first)) | {"then": len("Bare.\n\n")}
    assert "Save it first" in gm.refused("edit-room", first, **opened | {"text": "Other words."})
    gm.tap("edit-room", first, **opened)
    new = rooms_of(adventure)[1]
    assert (new.key, new.text) == ("1a", "Cold.")
    put(adventure, party_at=new)
    gm.edit("edit-room", new, then="join")
    assert Adventure.objects.get().party_at.text == "Bare.\n\n### 1a\n\nCold."


def test_the_gm_is_asked_before_a_room_with_a_past_is_joined(gm, adventure):
    second = rooms_of(adventure)[1]
    RoomFightFactory(room=second, fight_id=Tracker(gm, "2 goblins").pk)
    opened = fields(gm.get("edit-room", second))
    assert "offered afresh" in gm.refused("edit-room", second, **opened, then="join")
    gm.tap("edit-room", second, **opened, answer="join")
    assert keys_of(adventure) == ["1", "3"]


def test_a_typed_table_becomes_one_of_the_adventures(gm, adventure):
    room = rooms_of(adventure)[0]
    table = "Omens (d4)\n1-2 A crow\n3-4 A bell"
    gm.edit("edit-room", room, text=f"> Cold  air.\n\n{table}\n\nSee _room 2_.")
    made = RandomTable.objects.get(adventure=adventure)
    assert made.rows == [[1, 2, "A crow"], [3, 4, "A bell"]]
    left = "> Cold  air.\n\nOmens (d4)\n\n[[Omens]]\n\nSee _room 2_."
    assert Room.objects.get(pk=room.pk).text == left


def test_a_typed_table_with_a_gap_stays_as_typed_and_the_gm_is_told(gm, adventure):
    room = rooms_of(adventure)[0]
    typed = "| d6 | Omen |\n| --- | --- |\n| 1-2 | A crow |\n| 5-6 | A bell |"
    gm.edit("edit-room", room, text=typed)
    assert "no row for 3-4" in gm.said
    assert Room.objects.get(pk=room.pk).text == typed
    assert not RandomTable.objects.exists()


def test_typed_text_is_read_before_the_write_lock_is_taken(gm, adventure, monkeypatch):
    run = runner.run

    def with_no_reader(*arguments, **options):
        monkeypatch.setattr(typed_tables, "take_out_tables", None)
        return run(*arguments, **options)

    monkeypatch.setattr(runner, "run", with_no_reader)
    gm.edit("add-room", adventure, text="Bells (d4)\r\n1-2 Brass\r\n3-4 Iron\r\n")
    assert RandomTable.objects.get().title == "Bells"
