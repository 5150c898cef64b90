"""Starting alone, invitations, moving to another device, and getting back in."""

from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import sign_in_links
from campaigns.models import Link, User
from gamebooks.models import Invitation
from sheets.models import Barbarian
from tests.factories import UserFactory
from tests.gamebooks.hero import alone, browser_of, shelve
from tests.seat import fields, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def invitation(gm):
    return gm.client.post(reverse("invite-solo"), follow=True).context["local_url"]


def test_one_tap_starts_our_adventure_and_a_second_starts_nothing_more(player):
    assert "Play solo" in text(player.client.get("/"))
    shown = player.client.get(reverse("solo")).context["form"]
    form = {field.name: field.value() or "" for field in shown}
    first, second = (player.client.post(reverse("solo"), form) for _ in range(2))
    assert first.url == second.url
    assert Barbarian.objects.get().name == form["suggestion"]
    assert "The Stolen River: Low Ferry" in text(player.client.get(reverse("solo")))


def test_a_solo_game_is_no_table(player, client):
    kara = alone(user=player.member.user)
    assert "Kara" not in text(player.client.get("/"))
    assert client.get(reverse("join", args=[kara.seat.campaign.join_code])).status_code == 404
    assert client.post(sign_in_links.sign_in_link(player.member.user)).url == player.url("arrive")


def test_an_invitation_needs_only_a_name(invitation, client, gm):
    page = text(client.post(invitation, {"name": "Ulfa"}, follow=True))
    assert "somebody has taken it" in page
    assert sign_in_links.recovery_code(User.objects.get(first_name="Ulfa")) in page
    assert client.get(gm.url("table")).status_code == 404


def test_a_name_too_long_makes_no_guest(invitation, client):
    users = User.objects.count()
    assert "at most 60" in text(client.post(invitation, {"name": "Ul" * 31}))
    assert User.objects.count() == users


def test_an_invitation_ends_when_reset_or_when_its_host_stops_running_games(invitation, gm, client):
    gm.client.post(reverse("invite-solo"), {"reset": "yes"})
    assert "has been reset" in text(client.get(invitation))
    fresh = reverse("join-solo", args=[Invitation.objects.get().code])
    assert client.get(fresh).status_code == 200
    User.objects.update(runs_games=False)
    assert client.get(fresh).status_code == 404


class TestAnotherDevice:
    def test_the_qr_code_carries_the_game_over_once(self, client):
        kara = alone()
        shown = kara.seat.client.post(f"/account/devices/?next={kara.seat.url('my-sheet')}")
        assert "<svg" in shown.text
        assert Link.objects.get().expires <= timezone.now() + timedelta(minutes=10)
        link = shown.context["local_url"]
        assert "Face a Danger" in text(client.post(link, follow=True))
        assert Client().post(link).status_code == 404

    @pytest.mark.parametrize("away", ["//example.invalid/", "https://example.invalid/", "solo"])
    def test_it_leads_only_to_our_own_pages(self, client, away):
        link = sign_in_links.sign_in_link(UserFactory())
        assert urlsplit(client.post(f"{link}?next={away}").url)[1:3] == ("", "/")


class TestRecoveryCode:
    def recover(self, code):
        return text(Client().post(reverse("recover"), {"code": code}, follow=True))

    def test_it_works_again_and_however_it_is_typed(self):
        code = sign_in_links.recovery_code(alone().seat.member.user)
        misread = code.replace("O", "0").replace("I", "1").replace("-", " ").lower()
        for typed in (code, misread):
            assert "Carry on Kara" in self.recover(typed)

    def test_it_opens_no_other_account(self):
        mine, theirs = UserFactory(), UserFactory()
        borrowed = f"{sign_in_links.recovery_code(mine)[:14]}-{theirs.pk}"
        for code in (borrowed, "nonsense", "É" * 12 + str(mine.pk), "A" * 12 + "9" * 30):
            assert "isn't anyone's code" in self.recover(code)

    def test_a_password_ends_it(self):
        user = UserFactory()
        code = sign_in_links.recovery_code(user)
        browser_of(user).post("/account/", {"username": "ulfa", "password": "drums in the deep"})
        assert "isn't anyone's code" in self.recover(code)

    def test_replacing_it_shuts_out_a_lost_phone(self):
        user = UserFactory()
        old, lost, link = (
            sign_in_links.recovery_code(user),
            browser_of(user),
            sign_in_links.sign_in_link(user),
        )
        page = browser_of(user).post(reverse("replace-recovery-code"), follow=True)
        assert "Play solo A spear" in self.recover(page.context["code"])
        assert "isn't anyone's code" in self.recover(old)
        assert lost.get("/").url.startswith("/sign-in/")
        assert Client().post(link).status_code == 404


class TestADoubleTap:
    @pytest.mark.parametrize("first_answer", ["arrives", "is dropped"])
    def test_on_an_invitation_makes_one_guest_and_leads_to_the_game(self, invitation, first_answer):
        phone = Client(enforce_csrf_checks=True)
        form, cookies = fields(phone.get(invitation)) | {"name": "Ulfa"}, deepcopy(phone.cookies)
        phone.post(invitation, form)
        if first_answer == "is dropped":
            phone.cookies = cookies
        assert "Low Ferry" in text(phone.post(invitation, form, follow=True))
        assert User.objects.filter(first_name="Ulfa").count() == Barbarian.objects.count() == 1

    def test_on_removing_a_book_ends_in_no_error(self):
        book = shelve(UserFactory())
        author = browser_of(book.owner)
        token = fields(author.get(book.get_absolute_url()))["csrfmiddlewaretoken"][0]
        for _ in range(2):
            sent = author.post(
                reverse("remove-book", args=[book.pk]), {"csrfmiddlewaretoken": token}
            )
            assert sent.url == reverse("books")

    def test_on_resetting_an_invitation_resets_it_once(self, invitation, gm):
        url = reverse("invite-solo")
        form, codes = fields(gm.client.get(url)) | {"reset": "yes"}, set()
        for _ in range(2):
            gm.client.post(url, form)
            codes.add(Invitation.objects.get().code)
        (code,) = codes
        assert code not in invitation
