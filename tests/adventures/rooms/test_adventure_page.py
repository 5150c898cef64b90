"""The frame: the index, the search, and where the party is."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from adventures.display.index import MOST_ROOMS_LISTED
from adventures.models import Room
from adventures.reading import read_room
from campaigns.act import own_write
from campaigns.snapshot import shared
from tests.adventures.factories import RandomTableFactory
from tests.factories import ItemFactory, fresh, put


def test_the_tab_opens_where_the_party_is_or_else_the_first_part(gm, adventure, write):
    assert "no rooms yet" in gm.read("adventure")
    opening, chapel = write(key="", title="Before you begin", is_room=False), write()
    assert gm.get("adventure").context["room"] == opening
    gm.tap("enter-room", chapel)
    assert gm.get("adventure").context["room"] == chapel


def test_a_part_that_is_no_room_leads_on_to_one(gm, write):
    opening = write(key="", title="Before you begin", is_room=False)
    assert 'id="way-on"' not in gm.get("room", opening).text
    gate, crypt = write(key="1"), write(key="2")
    leads_to = '<a id="way-on" class="btn small" href="{}" data-key="p">'.format
    assert "On to the first room" in gm.read("adventure")
    assert leads_to(gm.url("room", gate)) in gm.get("adventure").text
    gm.tap("enter-room", crypt)
    assert "Back to the party" in gm.read("room", opening)
    assert leads_to(gm.url("room", crypt)) in gm.get("room", opening).text
    assert 'id="way-on"' not in gm.get("room", crypt).text


@pytest.mark.parametrize(
    ("foes", "note"),
    [
        ("Lurker in the Well", "1 lurker"),
        ("Grukk the Goblin Chief", "1 chief"),
        ("3 Candle Ghouls", "3 candle ghouls"),
        ("12 Giant Cave Spiders", "12 spiders"),
    ],
)
def test_the_index_cuts_a_long_name_to_its_kind(gm, write, foes, note):
    room = write(f"{foes}: AC 6 [13], HD 2, Att 1 × bite (1d6), ML 8")
    assert gm.get("room", room).context["room_index"].lines[0].note == note


def test_entering_is_for_the_gm_alone_and_sets_out_for_the_dungeon(gm, player, write):
    put(gm.campaign, place="safe")
    chapel, crypt = write(), write(key="5")
    gm.tap("enter-room", chapel)
    assert gm.said == "The party enters 4. Chapel. The party is in the dungeon."
    assert not player.said
    gm.tap("go-to", place="safe")
    gm.tap("enter-room", crypt)
    assert fresh(gm.campaign).place == "safe"
    assert "Into the dungeon" in gm.read("room", crypt)


def test_the_index_notes_each_room_and_table(gm, adventure, write):
    seen, here = write(key="1"), write("2 goblins.", key="2")
    for prose in ("6 skeletons.", "30 goblins and 5 wolves.", "1d4 wolves.", ""):
        write(prose)
    put(adventure, wandering_table=RandomTableFactory(adventure=adventure))
    gm.tap("enter-room", seen)
    gm.tap("enter-room", here)
    page = gm.get("room", seen).context
    notes = [line.note for line in page["room_index"].lines]
    assert notes == ["✓ seen", "party is here", "6 skeletons", "35 foes", "1d4 wolves", ""]
    assert "d6 Wandering Monsters in use" in gm.read("room", seen)


@pytest.mark.parametrize("typed", ["12a", "12A.", "room 12a", " #12a"])
def test_a_key_goes_straight_to_its_room(gm, adventure, write, typed):
    write("See 12a.", key="12")
    room = write(key="12a")
    assert gm.get("search-adventure", adventure, q=typed).context["room"] == room


def test_words_are_looked_for_in_titles_text_and_tables(gm, adventure, write):
    write("Grukk’s old eels swim.", key="1", title="Cistern")
    write(key="2", title="Eels")
    RandomTableFactory(adventure=adventure, title="Omens", rows=[[1, 6, "Eels sing"]])

    def found(words):
        page = gm.get("search-adventure", adventure, q=words)
        return [hit.title for hit in page.context["found"]["hits"]]

    assert found("eels") == ["2. Eels", "1. Cistern", "Omens (1d6)"]
    assert found("grukk's EELS") == ["1. Cistern"]
    assert found("%") == found("<b>") == found("") == []
    assert found("old eles") == found("cistren") == ["1. Cistern"]
    assert found("omnes") == ["Omens (1d6)"]
    assert "“old eels” instead of “old eles”" in gm.read(
        "search-adventure", adventure, q="old eles"
    )


def test_a_long_adventure_is_read_a_window_at_a_time(gm, adventure):
    common = {"campaign": gm.campaign, "adventure": adventure}
    with own_write():
        rooms = Room.objects.bulk_create(
            Room(**common, position=n, key=str(n), text=f"{n} doors. See room 3.")
            for n in range(600)
        )
    shared.forget()
    read_room.cache_clear()
    window = gm.get("room", rooms[300]).context["room_index"]
    assert read_room.cache_info().misses == len(window.lines) == MOST_ROOMS_LISTED
    assert (window.before, window.after) == (290, 280)
    with CaptureQueriesContext(connection) as queries:
        gm.get("room", rooms[300])
    assert len(queries) < 20
    later = gm.get("room", rooms[300], rooms=window.later).context["room_index"]
    assert later.lines[0].key == "320"


def test_in_the_dark_the_lights_in_view_are_those_that_the_party_has(gm, hero):
    def in_view_and_under_more():
        parts = gm.get("table").text.split('id="clock-more"')
        return [re.findall(r"Light a (\w+)", part) for part in parts]

    put(gm.campaign, place="dungeon")
    assert in_view_and_under_more() == [["torch"], ["lantern"]]
    ItemFactory(owner=hero, name="Lantern", purpose="lantern")
    shared.forget()
    assert in_view_and_under_more() == [["lantern"], ["torch"]]
