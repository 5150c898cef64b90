import json
import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from adventures.models.pictures import Showing
from adventures.pictures.read_aloud import read_aloud
from campaigns.models import Entry
from tests.adventures.factories import AdventureFactory, RoomFactory
from tests.adventures.pictures.factories import PictureFactory
from tests.factories import fresh, put
from tests.fights import Tracker
from tests.sheets.pictures.files import colour_of

pytestmark = pytest.mark.same_on_any_database
TEXT = "The xyzzy waits.\n\n> Pews stand in **black** water.\n\n> The xyzzy speaks."
SPOKEN = "Pews stand in black water."


@pytest.fixture
def room(gm):
    adventure = AdventureFactory(campaign=gm.campaign, title="xyzzy")
    return RoomFactory(adventure=adventure, key="xyzzy", title="xyzzy", text=TEXT)


@pytest.fixture
def picture(room):
    return PictureFactory(adventure=room.adventure, name="xyzzy")


def button(room, index=1):
    """What the button beside that block sends."""
    context = {"viewer": {"campaign_id": room.campaign_id}, "room": room, "index": index}
    html = render_to_string("adventures/pictures/show_button.html", context)
    return json.loads(re.search(r"hx-vals='(.*)'", html)[1])


def up():
    return Showing.objects.get(is_up=True)


def test_a_read_aloud_is_on_every_page_until_taken_down_and_stays_in_the_log(
    gm, player, hero, room
):
    gm.tap("show-text", room, **button(room))
    for page in (player.get("gear", hero), player.get("house-rules"), gm.get("screen")):
        assert re.search(rf'class="aloud"[^>]*><p>{SPOKEN}', page.text)
    assert f"Take down read-aloud ({SPOKEN})" in gm.read("players")
    before = fresh(gm.campaign).player_revision
    gm.tap("take-down", up())
    assert fresh(gm.campaign).player_revision > before
    assert 'class="aloud"' not in player.get("table").text
    assert SPOKEN in player.read("log")


def test_a_stale_page_shows_nothing(gm, room):
    sent = button(room)
    put(room, text=f"> The xyzzy wakes.\n\n> {TEXT}")
    for data in (sent, sent | {"index": 99}, {"index": 1}):
        assert "has been edited" in gm.refused("show-text", room, status=409, **data)
    put(room, text=TEXT)
    gm.refused("show-text", room, status=409, **sent | {"index": 0})


def test_only_the_spoken_words_are_shown():
    text = (
        "> A [[Vault xyzzy|door]], [ajar](xyzzy.md) %%xyzzy%%![[xyzzy.png]]![xyzzy](a)<b>\n> too."
    )
    assert read_aloud(text, 0).text == "A door, ajar <b> too."


def test_a_player_gets_a_picture_only_while_it_is_up(gm, player, picture):
    assert player.get("picture", picture).status_code == 403
    gm.tap("show-picture", picture)
    shown = up()
    served = player.get("shown-picture", shown)
    assert colour_of(served.content) == "red"
    assert player.url("shown-picture", shown) in player.get("screen").text
    for route, args in [("take-down", [shown]), ("remove-picture", [picture]), ("end-night", [])]:
        gm.tap(route, *args)
        cached = {"If-None-Match": served["ETag"]}
        again = player.client.get(player.url("shown-picture", shown), headers=cached)
        assert again.status_code == 404
        gm.undo()
        assert player.get("shown-picture", shown).status_code == 200


def test_nothing_else_of_the_adventure_reaches_a_player(gm, player, hero, room, picture):
    def check():
        pages = [player.get(r) for r in ("table", "fight", "screen", "log", "nights", "export-log")]
        pages += [player.get("export-character", "sheet", hero), player.get("sheet", hero)]
        for page in pages:
            assert page.status_code == 200
            assert not re.search(r"xyzzy|adventures\.|/rooms/|/c/\d+/pictures/", page.text)
        assert "xyzzy" not in gm.get("screen").text
        assert 'id="entry-' not in player.get("log", q="xyzzy").text

    gm.tap("show-text", room, **button(room))
    check()
    gm.tap("show-picture", picture)
    gm.undo()
    gm.tap("redo", gm.last)
    check()
    assert player.get("export-campaign").status_code == 403


def test_putting_it_away_is_for_one_phone_and_one_showing(gm, player, other_player, picture):
    gm.tap("show-picture", picture)
    entries = Entry.objects.count()
    assert "handout" not in player.tap("put-away", up()).text
    assert "handout" not in player.get("table").text
    assert "handout" in other_player.get("table").text
    assert "handout" in player.tap("put-away", up(), look_again="").text
    assert Entry.objects.count() == entries
    player.tap("put-away", up())
    gm.tap("show-picture", picture)
    assert "handout" in player.get("table").text


def test_in_a_fight_it_is_one_line_and_costs_a_tap_no_query(gm, player, hero, room):
    def queries():
        player.get("fight")
        with CaptureQueriesContext(connection) as seen:
            player.tap("hit-points", who=hero.pk, amount=1)
        return len(seen)

    Tracker(gm, "ogre").start()
    queries()
    without = queries()
    gm.tap("show-text", room, **button(room))
    assert queries() == without
    page = player.get("fight").text
    assert ("one-line" in page, "handout" in page) == (True, False)


def test_once_time_has_passed_it_is_one_line_and_the_tv_has_its_feed_back(gm, player, room):
    gm.tap("show-text", room, **button(room))
    assert "What happened" not in gm.read("screen")
    gm.tap("pass-time", unit="turn")
    page = player.get("table").text
    assert ("one-line" in page, "handout" in page) == (True, False)
    assert "What happened" in gm.read("screen")


def test_an_undone_read_aloud_leaves_the_players_log(gm, player, room):
    gm.tap("show-text", room, **button(room))
    gm.undo()
    for route in ("log", "table", "screen", "export-log"):
        assert SPOKEN not in player.get(route).getvalue().decode(), route
    assert SPOKEN not in player.read("log", q="pews")
    gm.tap("redo", gm.last)
    gm.tap("take-down", up())
    assert SPOKEN in player.read("log")
