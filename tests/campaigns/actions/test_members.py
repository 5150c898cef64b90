"""What a GM can do to the table without the admin."""

import re

import pytest
from django.test import Client

from campaigns.models import User
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.seat import text


def test_a_removed_player_is_out_at_once_and_the_gm_runs_their_characters(gm, player, hero):
    borrowed = character(gm.member, name="Dob")
    put(borrowed, lent_to=player.member)
    gm.tap("remove-player", player.member)
    assert player.get("sheet", hero).status_code == player.get("stream").status_code == 404
    player.refused("roll", roll="d6", status=404)
    assert (fresh(hero).player, fresh(borrowed).lent_to) == (None, None)
    gm.undo()
    assert player.get("sheet", hero).status_code == 200


def test_a_second_gm_can_do_what_the_first_can(gm, player):
    gm.tap("set-role", player.member, role="gm")
    player.tap("new-fight")  # A secret, so the GMs' revision runs ahead.
    open_page = int(gm.get("table")["Wardrum-Revision"])
    player.tap("set-role", gm.member, role="player")
    assert int(gm.get("table")["Wardrum-Revision"]) > open_page
    assert gm.get("players").status_code == 403
    assert "can't be undone" in player.refused("undo", player.last)


def test_a_gm_cannot_leave_the_table_without_one(gm):
    assert "Another GM" in gm.refused("remove-player", gm.member)
    assert "Another GM" in gm.refused("set-role", gm.member, role="player")


def test_an_archived_campaign_is_closed_until_its_gm_restores_it(gm, player):
    assert gm.tap("archive-campaign")["HX-Redirect"] == "/"
    assert "is archived" in player.refused("roll", roll="d6", status=404)
    assert player.get("table").status_code == 404
    assert Client().get(f"/join/{gm.campaign.join_code}/").status_code == 404
    assert gm.campaign.name not in text(player.client.get("/"))
    gm.client.post(re.search(r"/c/\d+/restore/", gm.client.get("/").text)[0])
    assert player.get("table").status_code == 200


def test_deleting_a_sheet_can_be_undone(gm, player, hero):
    player.tap("retire", hero)
    assert player.get("sheet", hero).status_code == 404
    player.undo()
    assert "Ysolde" in player.read("sheet", hero)


def test_deleting_a_running_fight_can_be_undone(gm, hero):
    fight = Tracker(gm, "2 goblins").start()
    gm.tap("discard-fight", fight.pk)
    assert gm.get("tracker", fight.pk).status_code == 404
    gm.undo()
    assert "Goblins" in gm.read("tracker", fight.pk)
    assert fresh(gm.campaign).round == 1


@pytest.mark.django_db
def test_sign_up_is_closed_unless_opened(client, settings):
    account = {"username": "ada", "password": "drums in the deep"}
    assert "Sign-up is closed" in text(client.post("/sign-up/", account))
    assert "/sign-up/" not in client.get("/sign-in/").text
    settings.OPEN_SIGN_UP = True
    assert "/sign-up/" in client.get("/sign-in/").text
    assert "Start a campaign" in text(client.post("/sign-up/", account, follow=True))
    assert not User.objects.get().is_staff
