"""A barbarian in a campaign, and in the admin."""

import pytest

from gamebooks.models import Book, Edition, Invitation, Playthrough
from sheets.models import Barbarian
from tests.campaigns.admin.test_admin import change_url, url
from tests.factories import UserFactory, fresh
from tests.gamebooks.hero import FORD, Hero, alone, browser_of
from tests.seat import fields, text


@pytest.fixture
def brak(player):
    player.edit("new-barbarian", name="Brak", looks="Braided")
    return Hero(player, Barbarian.objects.get())


@pytest.fixture
def owner(db):
    return browser_of(UserFactory(is_staff=True, is_superuser=True))


def test_the_players_tabs_lead_to_their_barbarian(brak, player):
    assert "Face a Danger" in player.read("arrive")
    assert "Braided" in player.read("my-sheet", tab="gear")


def test_the_table_sees_the_tokens_but_only_the_gm_opens_the_sheet(brak, gm, other_player):
    brak.set("might", 1)
    for seat, may_open in ((gm, True), (other_player, False)):
        page = seat.get("table").text
        assert 'aria-label="Might 1 of 3"' in page
        assert (brak.row.get_absolute_url() in page) == may_open


def test_the_gm_can_play_for_them_and_alone_undoes_a_roll(brak, gm, player):
    Hero(gm, brak.row).face("combat 1")
    brak.roll(1, 1, 1)
    assert "Only the GM" in player.refused("undo", player.last)
    gm.undo()
    assert "roll:luck" in brak.offered


def test_the_gm_hands_a_barbarian_over(brak, gm, player, other_player):
    gm.edit("edit-barbarian", brak.row, player=other_player.member.pk)
    assert player.get("barbarian", brak.row).status_code == 403
    assert other_player.get("barbarian", brak.row).status_code == 200


def test_a_saga_holds_only_its_own_barbarian(brak, player):
    player.edit("new-barbarian", name="Ulfa")
    player.edit("edit-barbarian", brak.row, name="Brak the Old")
    assert "Brak is now known as Brak the Old." in brak.saga
    assert "Ulfa" not in brak.saga


def test_the_admins_pages_open(owner):
    Invitation.objects.create(host=alone(FORD).seat.member.user)
    for model in (Barbarian, Book, Edition, Invitation, Playthrough):
        row = model.objects.get()
        assert change_url(row) in owner.get(url(model, "changelist")).text
        saved = owner.post(change_url(row), fields(owner.get(change_url(row))))
        assert saved.status_code == (403 if model is Edition else 302)


def test_the_admin_keeps_to_the_rules_and_outdates_an_open_page(owner, brak):
    opened, seen = fields(owner.get(change_url(brak.row))), brak.as_seen()
    assert "Luck can't be over 3" in text(owner.post(change_url(brak.row), opened | {"luck": 4}))
    owner.post(change_url(brak.row), opened | {"luck": 1})
    assert fresh(brak.row).luck == 1
    brak.seat.refused("choose", brak.row, status=409, choice="wound", **seen)


def test_the_admin_adds_a_barbarian_who_can_play(owner, gm):
    add = url(Barbarian, "add")
    owner.post(add, fields(owner.get(add)) | {"campaign": gm.campaign.pk, "name": "Ulfa"})
    assert "Spear, hits on 5+" in Hero(gm, Barbarian.objects.get()).reads


def test_the_tv_shows_the_living_and_the_hall_has_the_dead(brak, gm, other_player):
    gm.edit("new-barbarian", name="Ulfa")
    ulfa = Hero(gm, Barbarian.objects.get(name="Ulfa"))
    ulfa.face("combat 3")
    ulfa.roll(1, 1, 1)
    ulfa.choose(*["pay:might"] * 3)
    hall = other_player.read("party-fallen")
    assert "Ulfa Barbarian, level 1 Slain by Ape." in hall
    assert "Brak" not in hall
    assert "No one has fallen" not in hall
    assert gm.url("party-fallen") in ulfa.page.text
    for seat, may_read in ((gm, True), (other_player, False)):
        assert (gm.url("journal", ulfa.row) in seat.get("party-fallen").text) == may_read
    screen = gm.get("screen").text
    assert f'id="b{brak.row.pk}"' in screen
    assert f'id="b{ulfa.row.pk}"' not in screen
    assert "/barbarians/" not in screen
