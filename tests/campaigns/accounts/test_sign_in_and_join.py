from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import sign_in_links
from campaigns.models import Campaign, Link, Member, Reclaim, User
from campaigns.system import lan
from rules.house_rules import BCPRPG
from tests.factories import CampaignFactory, UserFactory, fresh
from tests.seat import fields, text

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "owner", "password": "drums in the deep"}


def join_url(gm):
    return reverse("join", args=[fresh(gm.campaign).join_code])


def request_seat(gm, member, host="localhost"):
    phone = Client(headers={"host": host})
    phone.post(f"{join_url(gm)}as/{member.pk}/")
    return phone


class TestSetUp:
    def test_the_link_makes_the_owner_once(self, client):
        link, spare = sign_in_links.set_up_link(), sign_in_links.set_up_link()
        assert client.get(link).status_code == 200
        assert client.post(link, ACCOUNT).url == reverse("new-campaign")
        assert User.objects.get().is_superuser
        for dead in (link, spare):
            response = Client().post(dead, ACCOUNT | {"username": "second"})
            assert response.status_code == 404
            assert "has been used or has expired" in text(response)
        assert sign_in_links.set_up_link() is None

    def test_the_first_visitor_is_nobody_special(self, client):
        link = sign_in_links.set_up_link()
        assert link not in client.get("/", follow=True).text
        assert client.post("/set-up/guess/", ACCOUNT).status_code == 404

    def test_a_weak_password_keeps_the_name_and_the_link(self, client):
        link = sign_in_links.set_up_link()
        response = client.post(link, ACCOUNT | {"password": "123"})
        assert "too short" in text(response)
        assert 'value="owner"' in response.text
        assert client.post(link, ACCOUNT).status_code == 302

    def test_a_campaign_starts_from_a_preset(self, gm):
        response = gm.client.post(reverse("new-campaign"), {"name": "Deep", "preset": "BCPRPG"})
        campaign = Campaign.objects.get(name="Deep")
        assert (response.url, campaign.house) == (campaign.get_absolute_url(), BCPRPG)
        assert Member.objects.get(campaign=campaign).is_gm


class TestSigningIn:
    def test_a_link_does_nothing_until_pressed_and_then_works_once(self, client, gm):
        link = sign_in_links.sign_in_link(gm.member.user)
        client.get(link)
        assert client.get(gm.page).status_code == 302
        client.post(link)
        assert client.get(gm.page).status_code == 200
        assert Client().post(link).status_code == 404

    def test_a_link_expires(self, client, gm):
        link = sign_in_links.sign_in_link(gm.member.user)
        Link.objects.update(expires=timezone.now() - timedelta(seconds=1))
        assert client.post(link).status_code == 404

    def test_with_a_password_and_out_again(self, client):
        UserFactory(**ACCOUNT)
        assert "don't match" in text(client.post("/sign-in/", ACCOUNT | {"password": "wrong"}))
        client.post("/sign-in/", ACCOUNT)
        assert client.get("/").status_code == 200
        client.post("/sign-out/")
        assert client.get("/").status_code == 302

    def test_guessing_is_throttled(self, client):
        UserFactory(**ACCOUNT)
        for _ in range(10):
            client.post("/sign-in/", ACCOUNT | {"password": "wrong"})
        assert client.post("/sign-in/", ACCOUNT).status_code == 429

    def test_a_page_left_open_after_signing_out_is_sent_to_sign_in(self, player):
        player.client.post("/sign-out/", {"warned": "yes"})
        assert player.post("roll", roll="d6")["HX-Redirect"] == "/sign-in/"

    def test_changing_a_password_needs_the_old_one(self, client):
        UserFactory(**ACCOUNT)
        client.post("/sign-in/", ACCOUNT)
        response = client.post("/account/", ACCOUNT | {"old_password": "wrong"})
        assert "isn't your current password" in text(response)


class TestJoining:
    def test_a_name_is_enough_and_lasts_a_year(self, client, gm):
        response = client.post(join_url(gm), {"name": "Newcomer"}, follow=True)
        assert "Welcome, Newcomer" in text(response)
        assert client.session.get_expiry_age() == 365 * 86400
        client.post(join_url(gm), {"name": "Twice"})
        assert Member.objects.filter(role="player").count() == 1

    def test_a_taken_name_points_to_coming_back_and_makes_no_account(self, client, gm, player):
        response = client.post(join_url(gm), {"name": "PLAYER"})
        assert "already has a seat" in text(response)
        assert User.objects.count() == 2

    def test_a_reset_link_is_dead_and_the_seated_stay(self, client, gm, player):
        old = join_url(gm)
        gm.tap("reset-join-link")
        assert "has been reset" in text(client.get(old))
        assert player.get("table").status_code == 200

    def test_an_unknown_host_name_is_turned_away(self, gm, settings):
        assert gm.client.get("/", headers={"host": "club.example"}).status_code == 400
        settings.EXTRA_HOSTS = ["club.example"]
        assert gm.client.get("/", headers={"host": "club.example"}).status_code == 200


class TestComingBack:
    def test_a_guest_gets_their_character_back_at_a_new_address(self, gm, player, hero):
        phone = request_seat(gm, player.member, host="127.0.0.3")
        assert phone.get(hero.get_absolute_url()).status_code == 404
        assert Reclaim.objects.get().code in gm.read("table")
        gm.tap("answer-request", Reclaim.objects.get(), answer="yes")
        assert "Ysolde" in text(phone.get(f"{join_url(gm)}waiting/", follow=True))
        assert player.get("sheet", hero).status_code == 404
        assert int(phone.session["_auth_user_id"]) != player.member.user_id
        assert gm.said == "Player is back, on a new device."

    def test_being_turned_down_changes_nothing(self, gm, player, hero):
        phone = request_seat(gm, player.member)
        gm.tap("answer-request", Reclaim.objects.get(), answer="no")
        assert "didn't let" in text(phone.get(f"{join_url(gm)}waiting/"))
        assert player.get("sheet", hero).status_code == 200

    def test_letting_one_asker_in_dismisses_the_other(self, gm, player):
        request_seat(gm, player.member)
        request_seat(gm, player.member)
        gm.tap("answer-request", Reclaim.objects.first(), answer="yes")
        assert not Reclaim.objects.exists()

    def test_neither_the_gms_seat_nor_one_with_a_password_can_be_asked_for(self, gm, player):
        player.client.post("/account/", ACCOUNT)
        request_seat(gm, gm.member)
        request_seat(gm, player.member)
        assert not Reclaim.objects.exists()
        assert player.get("table").status_code == 200


class TestLettingPhonesIn:
    class LanAccess:
        port, open_to_lan = 8420, False

        def let_in(self, open_to_lan):
            self.open_to_lan = open_to_lan

    @pytest.fixture(autouse=True)
    def _door(self, monkeypatch, settings):
        monkeypatch.setattr(lan, "door", self.LanAccess())
        settings.LAN_ADDRESS = "127.0.0.2"

    def test_the_owner_opens_the_door_and_it_is_remembered(self, gm):
        User.objects.update(is_superuser=True)
        response = gm.client.post(gm.url("invitation"), headers={"host": "localhost"})
        assert f"http://127.0.0.2:8420{join_url(gm)}" in response.text
        assert "<svg" in response.text
        assert lan.remembered()
        gm.post("invitation", phones="out")
        assert not lan.remembered()

    def test_a_gm_who_is_not_the_owner_cannot(self, gm):
        gm.refused("invitation", status=403)
        assert not lan.door.open_to_lan


def test_a_phone_that_has_played_is_offered_the_name_that_it_last_used(db, client):
    links = [reverse("join", args=[CampaignFactory().join_code]) for _ in range(3)]
    for link, offered, typed in zip(
        links, ["", "Sam", "Sam B"], ["Sam", "Sam B", "S"], strict=True
    ):
        assert fields(client.get(link))["name"] == [offered]
        client.post(link, {"name": typed})
