import re
import time
from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from campaigns import runner
from campaigns.accounts import sign_in_links
from campaigns.models import Link, Member, User
from tests.admin import act_on, an_admin, edit, url
from tests.factories import MemberFactory, UserFactory, character, fresh
from tests.seat import Seat, fields, text

pytestmark = pytest.mark.django_db
NEW = {"username": "ada", "password": "drums in the deep"}


@pytest.fixture
def owner():
    return an_admin()


def link_in(page):
    return re.search(r"/enter/[\w-]+/", page)[0]


def printed(*arguments):
    call_command("sign_in_link", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


class TestSeats:
    def test_a_campaign_is_handed_to_someone_new(self, owner, gm):
        heir = UserFactory()
        act_on(owner, "hand_over", gm.campaign, gm=heir.pk)
        assert Seat(heir.seats.get()).get("players").status_code == 200
        assert gm.get("players").status_code == 403

    def test_or_to_one_of_its_players(self, owner, gm, player):
        act_on(owner, "hand_over", gm.campaign, gm=player.member.user_id)
        assert Member.objects.get(role="gm") == player.member

    def test_the_last_gm_stays(self, owner, gm):
        assert "would have no GM" in text(edit(owner, gm.member, role="player"))
        assert "would have no GM" in text(act_on(owner, "archive", gm.member))
        assert gm.get("players").status_code == 200

    def test_a_second_seat_for_one_person_is_refused(self, owner, gm, player):
        assert "already has a seat" in text(edit(owner, player.member, user=gm.member.user_id))

    def test_the_join_link_is_reset(self, owner, gm, client):
        act_on(owner, "reset_join_link", gm.campaign)
        assert client.get(f"/join/{gm.campaign.join_code}/").status_code == 404

    def test_merging_moves_the_characters_to_the_seat_kept(self, owner, player, other_player, hero):
        act_on(owner, "merge", player.member, other_player.member, kept=other_player.member.pk)
        assert fresh(hero).player == other_player.member
        assert player.get("table").status_code == 404

    def test_merging_drops_only_guests_of_one_campaign(self, owner, gm, player):
        for other, why in ((gm.member, "is a GM"), (MemberFactory(), "different campaigns")):
            assert why in text(act_on(owner, "merge", player.member, other, kept=player.member.pk))
            assert not fresh(other).archived


class TestDeleting:
    def test_their_characters_and_the_log_stay(self, owner, gm, player, hero):
        player.tap("roll", roll="d6")
        user = player.member.user
        alone = runner.start_solo(user, "Kara", forgiving=False)
        assert "characters stay" in text(owner.get(url(User, "delete", user.pk)))
        owner.post(url(User, "delete", user.pk), {"post": "yes"})
        assert not User.objects.filter(pk=user.pk).exists()
        assert fresh(hero).player is None
        assert "Ysolde" in gm.read("table")
        assert "d6" in gm.read("log")
        assert fresh(alone.campaign).archived

    def test_a_last_gm_stops_the_whole_batch(self, owner, gm, player):
        hero = character(player.member)
        people = (player.member.user, gm.member.user)
        assert "would have no GM" in text(act_on(owner, "delete_selected", *people, post="yes"))
        assert fresh(hero).player.user == player.member.user

    def test_nobody_deletes_themselves(self, owner):
        response = owner.post(url(User, "delete", owner.user.pk), {"post": "yes"}, follow=True)
        assert "can't delete yourself" in text(response)

    def test_nobody_locks_themselves_out(self, owner):
        page = url(User, "change", owner.user.pk)
        unticked = {k: v for k, v in fields(owner.get(page)).items() if not k.startswith("is_")}
        assert owner.post(page, unticked).status_code == 302
        assert User.objects.filter(is_active=True, is_staff=True, is_superuser=True).exists()


class TestWaysIn:
    def test_an_invited_gm_sets_a_password_and_can_start_campaigns(self, owner, client):
        assert url(User, "invite") in owner.get(url(User, "changelist")).text
        link = link_in(owner.post(url(User, "invite"), {"name": "Ada"}, follow=True).text)
        assert client.post(link).url == "/account/"
        client.post("/account/", NEW)
        assert client.get("/new/").status_code == 200

    def test_a_guest_is_back_in_their_seat(self, owner, player, client):
        client.post(link_in(act_on(owner, "make_reset_links", player.member).text))
        assert client.get(player.page).status_code == 200

    def test_a_forgotten_password_is_replaced_once(self, owner, client):
        user = UserFactory(password="forgotten")
        client.post(link_in(act_on(owner, "make_reset_links", user).text))
        assert client.post("/account/", NEW).status_code == 302
        assert client.post("/account/", NEW).status_code == 422
        assert Client().post("/sign-in/", NEW).status_code == 302

    def test_but_not_later_nor_from_a_link_to_another_device(self, client, monkeypatch):
        user = UserFactory(password="forgotten")
        client.post(sign_in_links.sign_in_link(user))
        assert client.post("/account/", NEW).status_code == 422
        client.post(sign_in_links.password_reset_link(user))
        later = time.time() + 16 * 60
        monkeypatch.setattr(time, "time", lambda: later)
        assert client.post("/account/", NEW).status_code == 422

    def test_a_lesser_admin_gets_no_link_to_the_owner(self, owner):
        clerk = an_admin(username="clerk", is_superuser=False)
        clerk.user.user_permissions.add(Permission.objects.get(codename="change_user"))
        assert act_on(clerk, "make_reset_links", owner.user).status_code == 403
        assert clerk.post(url(User, "invite"), {"name": "Ada"}).status_code == 403
        assert not Link.objects.exists()

    def test_the_command_lets_a_locked_out_owner_in(self, owner, client):
        for _ in range(11):
            response = client.post("/sign-in/", {"username": "owner", "password": "wrong"})
        assert response.status_code == 429
        client.post(link_in(printed()))
        assert client.get("/admin/").status_code == 200

    def test_the_command_says_when_there_is_no_such_person_or_no_owner(self):
        assert printed("--site", "http://localhost:1/").startswith("http://localhost:1/set-up/")
        with pytest.raises(CommandError, match="signs in as ada"):
            printed("ada")
