"""A plain form that is double-tapped, or sent again by a reload, acts once and ends well."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import sign_in_links
from campaigns.middleware import repeated_forms
from campaigns.models import Campaign, Link, Member, SentForm, User
from encounters.models import Monster
from gamebooks.models import Invitation
from sheets.models import Barbarian, Creature
from tests.admin import an_admin, url
from tests.factories import MemberFactory, MonsterFactory, UserFactory
from tests.seat import fields, text

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "ada", "password": "drums in the deep"}
DEEP = {"name": "Deep", "preset": "BCPRPG"}


def browser(signed_in=None):
    client = Client(enforce_csrf_checks=True)
    if signed_in:
        client.cookies = signed_in.cookies
    return client


@pytest.fixture(params=["the first answer arrives", "the first answer is lost"])
def twice(request):
    """Open a page and send its form twice. Returns the page that the second leads to."""

    def send(client, page, to=None, file=None, **typed):
        opened = {name: values[:1] for name, values in fields(client.get(page)).items()}

        def post():
            upload = {"file": SimpleUploadedFile("a.json", file)} if file else {}
            return client.post(to or page, opened | typed | upload, follow=True)

        cookies = deepcopy(client.cookies)
        first = post()
        if "lost" in request.param:
            client.cookies = cookies
        second = post()
        assert second.status_code == 200, text(second)
        assert second.request["PATH_INFO"] == first.request["PATH_INFO"]
        return second

    return send


class TestGettingIn:
    def test_set_up(self, twice):
        assert "Start a campaign" in text(twice(browser(), sign_in_links.set_up_link(), **ACCOUNT))

    def test_sign_up(self, twice, settings):
        settings.OPEN_SIGN_UP = True
        assert "Your tables" in text(twice(browser(), "/sign-up/", **ACCOUNT))

    def test_sign_in(self, twice):
        UserFactory(**ACCOUNT)
        assert "Your tables" in text(twice(browser(), "/sign-in/", **ACCOUNT))

    def test_a_one_time_link_still_lets_a_forgotten_password_go(self, twice):
        page = twice(browser(), sign_in_links.password_reset_link(UserFactory(**ACCOUNT)))
        assert "Your password" in text(page)
        assert "Current password" not in text(page)

    def test_a_recovery_code(self, twice, player):
        code = sign_in_links.recovery_code(player.member.user)
        assert "You play as Player" in text(twice(browser(), "/recover/", code=code))

    def test_joining(self, twice, gm):
        page = twice(browser(), f"/join/{gm.campaign.join_code}/", name="Newcomer")
        assert "Welcome, Newcomer" in text(page)
        assert User.objects.count() == 2

    def test_setting_out_by_a_solo_invitation(self, twice, gm):
        page = reverse("join-solo", args=[Invitation.objects.create(host=gm.member.user).code])
        assert "Kara" in text(twice(browser(), page, name="Kara"))
        assert (Barbarian.objects.count(), User.objects.count()) == (1, 2)

    def test_asking_for_a_seat_back(self, twice, gm, player):
        join = f"/join/{gm.campaign.join_code}/"
        page = twice(browser(), join, f"{join}as/{player.member.pk}/")
        assert "Waiting for the GM" in text(page)
        assert User.objects.count() == 3

    def test_setting_a_password(self, twice, player):
        assert "Change password" in text(twice(browser(player.client), "/account/", **ACCOUNT))

    def test_replacing_the_recovery_code(self, twice, player):
        page = twice(browser(player.client), "/account/devices/", "/account/new-code/")
        assert sign_in_links.recovery_code(User.objects.get(pk=player.member.user_id)) in page.text

    def test_another_browser_that_sends_the_same_form_is_not_signed_in(self):
        UserFactory(**ACCOUNT)
        mine, other = browser(), browser()
        form = fields(mine.get("/sign-in/")) | ACCOUNT
        mine.post("/sign-in/", form)
        other.get("/sign-in/")
        other.post("/sign-in/", form)
        assert other.get("/").status_code == 302

    def test_nor_is_this_one_once_it_has_signed_out(self):
        UserFactory(**ACCOUNT)
        mine = browser()
        form = fields(mine.get("/sign-in/")) | ACCOUNT
        mine.post("/sign-in/", form)
        mine.post("/sign-out/", fields(mine.get("/")))
        mine.post("/sign-in/", form)
        assert mine.get("/").status_code == 302


class TestMakingThings:
    def test_starting_a_campaign(self, twice, gm):
        twice(browser(gm.client), "/new/", **DEEP)
        assert Campaign.objects.filter(name="Deep").count() == 1

    def test_importing_a_character(self, twice, player, hero):
        file = player.get("export-character", "sheet", hero).content
        twice(browser(player.client), player.url("import-character"), file=file)
        assert Creature.objects.count() == 2

    def test_moving_a_character(self, twice, player, hero):
        there = MemberFactory(user=player.member.user).campaign
        twice(browser(player.client), player.url("move-character", "sheet", hero))
        assert Creature.objects.get().campaign == there

    def test_saving_and_deleting_a_monster(self, twice, gm):
        twice(browser(gm.client), reverse("new-monster"), name="Bog hound")
        pk = Monster.objects.get().pk
        page, delete = (reverse(name, args=[pk]) for name in ("edit-monster", "delete-monster"))
        twice(browser(gm.client), page, delete)
        assert not Monster.objects.exists()

    def test_adding_a_row_in_the_admin(self, twice):
        twice(browser(an_admin()), url(Campaign, "add"), name="Deep")
        assert Member.objects.count() == 1

    def test_inviting_a_gm_makes_one_account_and_a_reload_shows_the_same_link(self, twice):
        owner = browser(an_admin())
        page = twice(owner, url(User, "invite"), name="Ada")
        link, address = re.search(r"/enter/[\w-]+/", page.text)[0], page.request["PATH_INFO"]
        assert link in owner.get(address).text
        assert (User.objects.count(), Link.objects.count()) == (2, 1)
        assert link not in an_admin(username="deputy").get(address).text
        Client().post(link)
        assert "has been used" in text(owner.get(address))


class TestWhatIsNotARepeat:
    def test_the_same_words_on_a_page_opened_afresh(self, gm):
        for _ in range(2):
            gm.client.post("/new/", fields(gm.client.get("/new/")) | DEEP)
        assert Campaign.objects.filter(name="Deep").count() == 2

    def test_going_back_to_change_a_figure_and_back_again(self, gm):
        page = reverse("edit-monster", args=[MonsterFactory(owner=gm.member.user).pk])
        form = fields(gm.client.get(page))
        for morale in (9, 10, 9):
            gm.client.post(page, form | {"morale": morale})
        assert Monster.objects.get().morale == 9

    def test_a_form_that_was_refused(self, gm):
        form = fields(gm.client.get("/new/")) | DEEP
        User.objects.update(runs_games=False)
        assert gm.client.post("/new/", form).status_code == 403
        User.objects.update(runs_games=True)
        assert gm.client.post("/new/", form).status_code == 302


class TestWhileTheFirstIsUnderWay:
    @pytest.fixture
    def form(self, gm):
        form = fields(gm.client.get("/new/")) | DEEP
        gm.client.post("/new/", form)
        SentForm.objects.update(led_to="")
        return form

    def test_the_second_waits_for_its_answer(self, gm, form, monkeypatch):
        monkeypatch.setattr(
            repeated_forms, "sleep", lambda _: SentForm.objects.update(led_to="/c/7/")
        )
        assert gm.client.post("/new/", form).url == "/c/7/"

    def test_but_not_for_ever(self, gm, form, monkeypatch):
        monkeypatch.setattr(repeated_forms, "sleep", lambda _: None)
        assert "hasn't finished" in text(gm.client.post("/new/", form))
        assert Campaign.objects.filter(name="Deep").count() == 1

    def test_one_that_a_crash_cut_short_is_forgotten(self, gm, form):
        SentForm.objects.update(at=timezone.now() - timedelta(hours=1))
        assert gm.client.post("/new/", form).status_code == 302
