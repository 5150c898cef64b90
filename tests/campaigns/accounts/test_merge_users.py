"""Nobody is locked out: by signing out, by a neighbour's typing, or by having become two people."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns import runner
from campaigns.accounts import merge_users, sign_in_links
from campaigns.models import Member, Reclaim, User
from encounters.models import Monster
from gamebooks.actions import solo
from gamebooks.library import shelf
from gamebooks.models import Invitation
from tests.admin import act_on, an_admin, url
from tests.factories import MemberFactory, MonsterFactory, UserFactory, character, fresh
from tests.seat import Seat, fields, text

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "ada", "password": "drums in the deep"}


def browser_of(user):
    client = Client()
    client.force_login(user, "campaigns.signed_in.Backend")
    return client


def recovered(code):
    client = Client()
    client.post("/recover/", {"code": code})
    return client


def who(client):
    page = client.get("/")
    return page.context["user"] if page.status_code == 200 else None


def story(title):
    return shelf.read(f":: StoryTitle\n{title}\n\n:: Start\nIt ends.\n")


class TestSigningOut:
    @pytest.mark.parametrize("address", ["/sign-out/", "/admin/logout/"])
    def test_with_no_password_it_warns_and_gives_a_code_that_works(self, gm, address):
        User.objects.update(is_staff=True)
        page = gm.client.post(address, follow=True)
        code = sign_in_links.recovery_code(gm.member.user)
        assert "no password" in text(page)
        assert code in page.text
        assert who(gm.client) == gm.member.user
        gm.client.post("/sign-out/", fields(page))
        assert who(gm.client) is None
        assert recovered(code).get(gm.url("players")).status_code == 200

    def test_with_a_password_it_is_one_press(self):
        client = browser_of(UserFactory(**ACCOUNT))
        assert client.post("/sign-out/").url == "/sign-in/"
        assert who(client) is None

    def test_signing_in_as_someone_else_gives_the_code_too(self, player):
        link = sign_in_links.sign_in_link(UserFactory())
        for page in ("/sign-in/", "/recover/", link, "/admin/"):
            shown = player.client.get(page, follow=True).text
            assert sign_in_links.recovery_code(player.member.user) in shown, page


class TestWrongPasswords:
    def test_they_pause_one_name_and_not_the_whole_club(self, client):
        UserFactory(**ACCOUNT)
        UserFactory(**ACCOUNT | {"username": "bob"})
        for _ in range(62):
            page = client.post("/sign-in/", {"username": "ada", "password": "wrong"})
        assert "Signing in as ada from this network is paused" in text(page)
        assert Client().post("/sign-in/", ACCOUNT | {"username": "bob"}).status_code == 302
        assert Client().post("/sign-in/", ACCOUNT).status_code == 429
        assert Client(REMOTE_ADDR="127.0.0.7").post("/sign-in/", ACCOUNT).status_code == 302


class TestComingBackAsANewPerson:
    @pytest.fixture
    def old(self, player):
        solo.start(player.member.user, "Ysolde", "", forgiving=False)
        return player.member.user

    @pytest.fixture
    def phone(self, gm, player, hero, old):
        phone, join = Client(), f"/join/{gm.campaign.join_code}/"
        phone.post(f"{join}as/{player.member.pk}/")
        gm.tap("answer-request", Reclaim.objects.get(), answer="yes")
        phone.arrival = phone.get(f"{join}waiting/", follow=True)
        return phone

    def has_both(self, client):
        return (
            "You play as Player" in text(client.get("/")) and "Ysolde" in client.get("/solo/").text
        )

    def test_the_gms_word_alone_opens_no_solo_game_and_both_are_told(self, phone, player):
        assert "Ysolde" not in phone.get("/solo/").text
        for page in (phone.arrival, phone.get("/"), phone.get("/solo/")):
            assert "old recovery code" in text(page)
        assert "seat of yours has moved" in text(player.client.get("/"))

    def test_the_old_code_joins_them_and_either_code_or_device_opens_all(self, phone, player, old):
        codes = [sign_in_links.recovery_code(user) for user in (old, who(phone))]
        page = phone.post("/recover/", {"code": codes[0]}, follow=True)
        assert "one person now, with 1 table and 1 solo game" in text(page)
        assert "old recovery code" not in text(page)
        for client in (phone, player.client, *map(recovered, codes)):
            assert self.has_both(client)

    def test_so_does_the_new_code_on_the_old_device(self, phone, player):
        player.client.post("/recover/", {"code": sign_in_links.recovery_code(who(phone))})
        assert self.has_both(player.client)

    def test_unless_they_say_that_it_is_someone_else(self, phone, old):
        phone.post("/recover/", {"code": sign_in_links.recovery_code(old), "same_person": "no"})
        assert who(phone) == old
        assert not self.has_both(phone)

    @pytest.mark.parametrize("ending", ["/account/new-code/", "/account/"])
    def test_a_new_code_or_a_password_ends_both_codes(self, phone, player, old, ending):
        codes = [sign_in_links.recovery_code(user) for user in (old, who(phone))]
        phone.post("/recover/", {"code": codes[0]})
        phone.post(ending, ACCOUNT)
        assert self.has_both(phone)
        assert [who(each) for each in (player.client, *map(recovered, codes))] == [None] * 3


class TestJoiningAnyTwo:
    def join(self, seat, other):
        proof = {"code": sign_in_links.recovery_code(other), "same_person": "yes"}
        return seat.client.post("/recover/", proof, follow=True)

    def test_a_friends_code_on_my_phone_joins_nothing_unasked(self, player, other_player):
        player.client.post(
            "/recover/", {"code": sign_in_links.recovery_code(other_player.member.user)}
        )
        assert who(player.client) == other_player.member.user
        assert fresh(player.member).user == player.member.user

    def test_a_wrong_code_or_password_joins_nothing(self, player):
        ada = UserFactory(**ACCOUNT)
        player.client.post("/recover/", {"code": f"AAAA-AAAA-AAAA-{ada.pk}", "same_person": "yes"})
        player.client.post("/sign-in/", ACCOUNT | {"password": "wrong", "same_person": "yes"})
        assert who(player.client) == fresh(player.member).user != ada

    def test_nothing_of_either_is_lost(self, player):
        mine, other = player.member.user, UserFactory(runs_games=True)
        table = runner.start_campaign(other, "Deep").campaign
        for user, title in ((mine, "First"), (other, "Second")):
            solo.start(user, title, "", forgiving=True)
            shelf.add(user, story(title))
            MonsterFactory(owner=user, morale=9 if user == mine else 4)
        shelf.add(mine, story("Both"))
        shelf.add(other, story("Both")).shared_with.add(table)
        invitation = Invitation.objects.create(host=other)
        browser_of(other).post(reverse("bestiary"), {"text": "Imp: AC 5, HD 1\n\nOrc: AC 6, HD 1"})

        said = text(self.join(player, other))
        assert "2 tables, 2 solo games, 2 monsters and 3 books" in said
        me = who(player.client)
        assert player.client.get(reverse("players", args=[table.pk])).status_code == 200
        assert player.client.get("/new/").status_code == 200
        assert {m.name: m.morale for m in me.monsters.all()} == {"Bog hound": 9, "Bog hound (B)": 4}
        assert me.books.get(edition__title="Both").shared_with.get() == table
        assert me.drafts.count() == 2
        assert Client().get(reverse("join-solo", args=[invitation.code])).status_code == 200

    def test_two_seats_at_one_table_become_the_higher_one(self, gm, player, hero):
        self.join(player, gm.member.user)
        seat = Member.objects.get()
        assert (seat.is_gm, seat.user, fresh(hero).player) == (True, who(player.client), seat)
        assert player.get("export-campaign").status_code == 200

    def test_an_account_takes_the_guest_in_but_not_the_guests_devices(self, player, hero):
        ada, code = UserFactory(**ACCOUNT), sign_in_links.recovery_code(player.member.user)
        second = character(MemberFactory(campaign=player.campaign, user=ada), name="Fenn")
        shared_tablet = browser_of(player.member.user)
        page = player.client.post("/sign-in/", ACCOUNT | {"same_person": "yes"}, follow=True)
        assert "sign in as ada" in text(page)
        assert who(player.client) == ada
        assert fresh(hero).player == fresh(second).player == ada.seats.get()
        assert who(shared_tablet) is who(recovered(code)) is None

    def test_a_link_is_proof_too_and_an_account_stays_the_account(self, player):
        ada = UserFactory(**ACCOUNT)
        laptop = browser_of(ada)
        laptop.post(sign_in_links.password_reset_link(player.member.user), {"same_person": "yes"})
        assert who(laptop) == fresh(player.member).user == ada
        assert "Current password" in text(laptop.get("/account/"))

    def test_two_accounts_are_never_joined(self):
        bob = UserFactory(**ACCOUNT | {"username": "bob"})
        UserFactory(**ACCOUNT)
        browser_of(bob).post("/sign-in/", ACCOUNT | {"same_person": "yes"})
        assert User.objects.filter(is_active=True).count() == 2

    def test_the_joined_person_is_listed_once_and_can_be_deleted(self, player):
        MonsterFactory(owner=(other := UserFactory(username="the-other")))
        self.join(player, other)
        owner = an_admin()
        assert owner.get(url(User, "changelist")).context["cl"].result_count == 3
        owner.post(url(User, "delete", player.member.user_id), {"post": "yes"})
        assert not User.objects.filter(pk=other.pk).exists()
        assert not Monster.objects.exists()

    def test_whatever_can_belong_to_a_person_is_provided_for(self):
        related = User._meta.get_fields(include_hidden=True)
        owned = {f.related_model for f in related if f.one_to_many or f.one_to_one}
        listed = {each.model for each in merge_users.belongings}
        by_hand = {"Member", "Reclaim", "Link", "User", "User_groups", "User_user_permissions"}
        assert {model.__name__ for model in owned - listed} == by_hand


class TestNamesakes:
    def offered(self, model, field, term):
        query = {"app_label": "campaigns", "model_name": model, "field_name": field, "term": term}
        found = an_admin().get(reverse("admin:autocomplete"), query).json()["results"]
        return [each["text"] for each in found]

    def test_people_are_offered_with_their_tables(self):
        for table in ("Barrow", "Deep", "Deep"):
            MemberFactory(campaign__name=table, user__first_name="Sam", name="Sam")
        labels = self.offered("member", "user", "Sam")
        assert len(set(labels)) == 3
        assert sum("Deep" in label for label in labels) == 2

    def test_campaigns_of_one_name_are_numbered(self):
        tables = [MemberFactory(campaign__name="Deep").campaign for _ in range(2)]
        assert set(self.offered("member", "campaign", "Deep")) == {
            f"Deep (no. {table.pk})" for table in tables
        }

    def test_a_new_gm_does_not_take_a_players_name(self, gm, player):
        heir = UserFactory(first_name="Player")
        act_on(an_admin(), "hand_over", gm.campaign, gm=heir.pk)
        assert Seat(heir.seats.get()).member.name == "Player (2)"
