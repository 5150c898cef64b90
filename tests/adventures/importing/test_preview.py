import time
from types import SimpleNamespace

import pytest

from adventures.importing import display, previews
from adventures.models import Adventure, RandomTable, Room
from campaigns.models import Entry
from campaigns.system import temporary
from tests.adventures.factories import AdventureFactory, RandomTableFactory, RoomFactory
from tests.adventures.importing.modules import CELLAR, found, keys_of, number_of, paste, rooms_of
from tests.factories import MemberFactory
from tests.seat import Seat, text

WANDERING = "## Wandering Monsters\n\n| d4 | Who |\n| --- | --- |\n| 1-2 | {} |\n| 3-4 | Bats |\n"


def test_a_paste_goes_straight_to_a_preview_that_shows_what_was_found_and_is_no_play(gm):
    response = gm.tap("read-module", text=CELLAR)
    assert response["HX-Push-Url"] == gm.url("preview-adventure")
    for shown in (text(response), gm.read("preview-adventure")):
        assert "Found 3 rooms and no tables" in shown
        assert "1 Guard Room Water drips from a grate. A bench has rotted through." in shown
        assert "6 skeletons wait below. 6 Skeletons" in shown
        assert "2 Rats" in shown
    assert not Entry.objects.exists()
    assert "Your last paste hasn't been added" in gm.read("adventures")


def test_it_is_added_once_as_one_secret_entry_that_one_undo_takes_back(gm):
    token = paste(gm)
    first = gm.tap("add-preview", token, title="The Damp Cellar", key="one tab")
    again = gm.tap("add-preview", token, key="another")
    adventure = Adventure.objects.get()
    assert (adventure.title, adventure.in_play) == ("The Damp Cellar", True)
    assert keys_of(adventure) == ["1", "2", "3"]
    assert first["HX-Push-Url"] == again["HX-Push-Url"]
    assert "/rooms/" in first["HX-Push-Url"]
    assert Entry.objects.get().player_lines is None
    assert previews.latest(gm.member) is None
    gm.undo()
    assert not Adventure.objects.exists()
    assert not Room.objects.exists()


def test_rooms_are_split_joined_renamed_and_marked_before_they_are_added(gm):
    token = paste(gm)
    guard, well, larder = (number_of(gm, key) for key in "123")
    at = found(gm)[guard].text.index("The pantry")
    assert f'value="{at}"' in gm.get("split-found-room", token, guard).text
    for _ in range(2):
        gm.tap("split-found-room", token, guard, then=at, key="sent twice")
    gm.edit("rename-found-room", token, number_of(gm, "1a"), title="Pantry")
    gm.tap("join-found-room", token, larder)
    gm.tap("rename-found-room", token, well, room_key="", title="Below", keep_words="on")
    assert "joined to another" in gm.refused("join-found-room", token, larder, status=409)
    gm.tap("add-preview", token)
    guard, pantry, below = rooms_of(Adventure.objects.get())[-3:]
    assert guard.text.endswith("rotted through.")
    assert (str(pantry), pantry.text) == ("1a. Pantry", "The pantry beyond is bare.")
    assert (str(below), below.is_room) == ("Below", False)
    assert below.text.startswith("**2. Well**\n\n6 skeletons wait below.\n\n### 3. Larder\n\n")


def test_the_first_room_joins_nothing_and_a_long_key_comes_back_in_its_form(gm):
    token = paste(gm)
    assert "nothing before it" in gm.refused("join-found-room", token, 1)
    response = gm.post("rename-found-room", token, 1, room_key="k" * 13, title="Kept")
    assert response.status_code == 422
    assert 'value="Kept"' in response.text


def test_a_long_preview_is_paged(gm, monkeypatch):
    monkeypatch.setattr(display, "ROOMS_A_PAGE", 2)
    paste(gm)
    assert "Larder" not in gm.read("preview-adventure")
    assert "Larder" in gm.read("preview-adventure", page=2)


def test_it_belongs_to_one_user_in_one_campaign(gm):
    token = paste(gm)
    colleague = Seat(MemberFactory(campaign=gm.campaign, role="gm"))
    elsewhere = Seat(MemberFactory(user=gm.member.user, role="gm"))
    for seat in (colleague, elsewhere):
        assert "Guard Room" not in seat.read("preview-adventure")
        assert "preview is gone" in seat.refused("add-preview", token, status=409)


def test_a_new_paste_replaces_it_unless_that_is_refused(gm):
    old = paste(gm)
    assert "Paste a module's text" in gm.refused("read-module", text=" \n")
    assert previews.latest(gm.member).token == old
    paste(gm, "## 1. Attic\n\nDust.")
    assert "preview is gone" in gm.refused("add-preview", old, status=409)


@pytest.mark.parametrize("how", ["thrown away", "left for two days"])
def test_it_is_cleared_away(gm, how, monkeypatch):
    token = paste(gm)
    preview = previews.latest(gm.member)
    if how == "thrown away":
        gm.tap("discard-preview", token)
    else:
        later = time.time() + 2 * temporary.DAY
        monkeypatch.setattr(temporary, "time", SimpleNamespace(time=lambda: later))
    assert not preview.parts()
    assert "Bring in an adventure" in gm.read("preview-adventure")


def test_more_goes_after_an_adventures_last_room(gm):
    adventure = AdventureFactory(campaign=gm.campaign)
    RoomFactory(adventure=adventure, key="3")
    token = paste(gm, into=adventure.pk)
    assert "already has these keys: 3." in gm.read("preview-adventure")
    response = gm.tap("add-preview", token)
    assert keys_of(Adventure.objects.get()) == ["3", "1", "2", "3"]
    assert response["HX-Push-Url"] == rooms_of(adventure)[1].get_absolute_url()
    gm.undo()
    assert keys_of(adventure) == ["3"]


def test_a_table_whose_title_is_taken_is_numbered_and_its_room_links_to_it(gm):
    adventure = AdventureFactory(campaign=gm.campaign)
    RandomTableFactory(adventure=adventure)
    level = f"## 7. Stair\n\nDown.\n\n{WANDERING.format('Rats')}"
    gm.tap("add-preview", paste(gm, level, into=adventure.pk))
    assert RandomTable.objects.latest("pk").title == "Wandering Monsters (2)"
    assert "[[Wandering Monsters (2)]]" in " ".join(room.text for room in rooms_of(adventure))


def test_tables_alone_add_no_room_and_are_not_added_twice(gm):
    adventure = AdventureFactory(campaign=gm.campaign)
    for _ in range(2):
        gm.tap(
            "add-preview",
            paste(gm, "Wandering Monsters (d4)\n1-2 Rats\n3-4 Bats", into=adventure.pk),
        )
    assert Adventure.objects.get().wandering_table == RandomTable.objects.get()
    assert not Room.objects.exists()


def test_the_title_of_an_addition_heads_its_rooms(gm):
    adventure = AdventureFactory(campaign=gm.campaign)
    gm.tap("add-preview", paste(gm, "# The Deeps\n\n## 9. Stair\n\nDown.", into=adventure.pk))
    assert list(map(str, rooms_of(adventure))) == ["The Deeps", "9. Stair"]


def test_a_wandering_table_is_put_in_use_where_its_title_says(gm):
    rows = "(d4)\n1-2 Rats\n3-4 Bats\n\n"
    module = f"Wilderness Encounters {rows}Wandering Monsters {rows}1. Hall\nBare."
    gm.tap("add-preview", paste(gm, module))
    adventure = Adventure.objects.get()
    assert adventure.wandering_table.title == "Wandering Monsters"
    assert adventure.outdoor_table.title == "Wilderness Encounters"
