import pytest

from adventures.importing import typed_tables
from adventures.models import Adventure, RandomTable, Room
from adventures.room_foes.memory import memory_of
from campaigns import runner
from encounters.models import Fight
from sheets.models import Creature
from tests.adventures.factories import AdventureFactory, RoomFactory
from tests.adventures.importing.modules import keys_of, rooms_of
from tests.adventures.treasure.hoarding import take
from tests.factories import MemberFactory, fresh, put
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


def test_e8_what_was_slain_and_taken_follows_a_join_and_a_split(gm, hero):
    stocked = "2 Rats: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d3), ML 7\n\nA chest holds 120 gp."
    adventure = AdventureFactory(campaign=gm.campaign)
    first, second = (RoomFactory(adventure=adventure, key=key, text=stocked) for key in "12")
    gm.tap("fight-room", second)
    gm.tap("hit-points", who=[c.pk for c in Creature.objects.filter(name="Rat")], amount=9)
    gm.tap("end-fight", Fight.objects.get())
    take(gm, second)

    def is_as_it_was(*rooms):
        page = " ".join(gm.read("room", room).partition("The party Ysolde")[0] for room in rooms)
        assert (page.count("Hand it over"), page.count("Taken: 120 gp")) == (1, 1)
        assert page.index("Hand it over") < page.index("Taken: 120 gp")
        bands = [band for room in rooms for band in memory_of(gm.member, fresh(room)).bands]
        assert [band.left for band in bands] == [2, 0]

    gm.edit("edit-room", second, then="join")
    is_as_it_was(first)
    gm.edit("edit-room", first, then=len(stocked) + 2)
    is_as_it_was(*rooms_of(adventure))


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
