import re

import pytest
from django.template.loader import render_to_string

from adventures.models.nights import CampaignNotes, Night
from adventures.nights import display
from campaigns import runner
from campaigns.models import Member
from tests.campaigns.exports.carrying import assert_same, exported, imported
from tests.factories import fresh
from tests.seat import fields

any_database = pytest.mark.same_on_any_database


def say(gm, text):
    return runner.run(gm.member, lambda act: act.say(text))


def play_a_night(gm, deed, recap=None):
    say(gm, deed)
    gm.tap("end-night")
    night = Night.objects.filter(campaign=gm.campaign).latest("pk")
    if recap:
        gm.tap("publish-recap", night, text=recap, seen=night.recap)
    return fresh(night)


def outline(seat, **query):
    page = seat.get("log", **query).text
    return re.findall(r'(?:<h2 class="grow">|<p>)((?:Night|Since night|Deed) \w+)', page)


def last_time(seat):
    me = Member.objects.get(pk=seat.member.pk)
    viewer = {"campaign_id": me.campaign_id, "is_gm": me.is_gm}
    context = {"viewer": viewer, "last_time": display.last_time(me)}
    return render_to_string("adventures/nights/last_time.html", context).strip()


@any_database
def test_notes_are_secret_and_safe_against_two_devices(gm, player):
    gm.tap("write-campaign-notes", text="The miller lies.", seen="")
    assert "The miller lies." in gm.refused("write-campaign-notes", text="Hm", seen="", status=409)
    assert "The miller lies." in gm.read("nights")
    assert "miller" not in player.get("nights").text
    assert fresh(gm.campaign).player_revision == 0
    gm.undo()
    gm.tap("write-campaign-notes", text="Afresh.", seen="")
    assert CampaignNotes.objects.get().text == "Afresh."


@any_database
def test_a_recap_reaches_players_only_while_it_is_published(gm, player):
    night = play_a_night(gm, "Deed one")
    assert "is empty" in gm.refused("publish-recap", night)
    gm.tap("write-recap", night, text="A rough draft.", seen="")
    for route in ("nights", "log", "export-log", "table"):
        assert "rough draft" not in player.get(route).text
    assert last_time(player) == ""
    assert "a recap to publish" in last_time(gm)

    gm.tap("publish-recap", night, text="They won.", seen="A rough draft.")
    assert "They won." in player.read("nights")
    assert "They won." in last_time(player)
    assert "End the night" not in last_time(player)
    gm.refused("write-recap", night, text="A secret.", seen="They won.", status=409)
    gm.edit("edit-recap", night, recap="They barely won.")
    assert "They barely won." in player.read("nights")
    gm.tap("withdraw-recap", night)
    assert "won" not in player.read("nights")


@any_database
def test_a_night_ends_once_however_many_devices_end_it(gm):
    say(gm, "Deed one")
    gm.tap("end-night", number=1, key="same")
    gm.tap("end-night", number=1, key="same")
    assert "already been ended" in gm.refused("end-night", number=1, status=409)
    assert Night.objects.count() == 1
    gm.undo()
    assert outline(gm) == ["Deed one"]
    gm.tap("end-night", number=1)


@any_database
def test_undoing_back_past_the_end_of_a_night_keeps_it_and_the_notes(gm, hero):
    gm.tap("hit-points", who=hero.pk, amount=1)
    blow = gm.last
    night = play_a_night(gm, "Deed one", "They won.")
    gm.tap("write-campaign-notes", text="Remember the miller.", seen="")
    gm.tap("hit-points", who=hero.pk, amount=1)
    gm.undo(blow, and_later="yes")
    assert fresh(hero).hp == 8
    assert Night.objects.get(published=True, recap="They won.") == night
    assert CampaignNotes.objects.get().text == "Remember the miller."


def test_the_log_is_split_by_night_before_and_after_an_export(gm, player):
    play_a_night(gm, "Deed one", "First.")
    play_a_night(gm, "Deed two")
    say(gm, "Deed three")
    gm.tap("write-campaign-notes", text="The miller lies.", seen="")
    whole = ["Since night 2", "Deed three", "Night 2", "Deed two", "Night 1", "Deed one"]
    copy = imported(gm, original := exported(gm))
    assert_same(original, exported(copy))
    for seat in (gm, player, copy):
        assert outline(seat) == whole
        (before,) = re.findall(r'\?before=(\d+)">Night 1', seat.get("log").text)
        assert outline(seat, before=before) == ["Night 1", "Deed one"]
    assert player.get("log").text.count(">Recap<") == 1
    assert "The miller lies." in copy.read("nights")
    headings = re.findall(r"(?m)^# (.*)", player.get("export-log").text)
    assert headings[1:] == ["Night 1", "Night 2", "Since night 2"]


@any_database
def test_older_nights_are_a_page_away(gm, player, monkeypatch):
    monkeypatch.setattr(display, "PAGE", 1)
    first = play_a_night(gm, "Deed one", "The first.")
    play_a_night(gm, "Deed two", "The second.")
    assert "The first." not in player.read("nights")
    assert "?from=1" in player.get("nights").text
    assert "The first." in player.read("nights", **{"from": 1})
    assert fields(gm.get("edit-recap", first))["recap"] == ["The first."]
