from dataclasses import replace
from pathlib import Path

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from campaigns import limits, runner
from campaigns.middleware import request_limits, throttling
from campaigns.models import Campaign, Member, User
from campaigns.system import temporary
from encounters.models import Fight
from rules.refusal import Refusal
from sheets.models import Creature, Effect, Knack
from tests.factories import UserFactory, character
from tests.fights import Tracker
from tests.seat import text

pytestmark = pytest.mark.django_db
DOCS = Path(__file__).parents[2] / "docs" / "security.md"


@pytest.fixture
def lower(monkeypatch):
    """Bring one of the real limits within reach."""

    def to(most, model, per="campaign_id"):
        real = next(each for each in limits.limits if (each.model, each.per) == (model, per))
        monkeypatch.setattr(limits, "limits", [replace(real, most=most)])

    return to


def test_a_limit_is_each_creatures_own_and_removing_makes_room(lower, gm, player, hero):
    lower(1, Effect, "creature_id")
    player.tap("add-condition", who=hero.pk, name="Held")
    assert "1 conditions at most" in player.refused("add-condition", who=hero.pk, name="Slow")
    player.tap("add-condition", who=character(player.member).pk, name="Slow")
    player.tap("end-condition", who=hero.pk, effect=Effect.objects.get(name="Held").pk)
    player.tap("add-condition", who=hero.pk, name="Slow")


def test_one_action_cannot_pass_a_limit_either(gm, hero):
    def add_too_many(act):
        for _ in range(101):
            act.add(Knack, creature=hero, name="Luck")

    with pytest.raises(Refusal, match="100 counters"):
        runner.run(gm.member, add_too_many)
    assert not Knack.objects.exists()


def test_monsters_do_not_count_against_the_party(lower, gm, hero):
    lower(2, Creature)
    Tracker(gm, "3 goblins")
    gm.edit("hire", name="Dob")
    with pytest.raises(AssertionError, match="2 characters, hirelings and pets"):
        gm.edit("hire", name="Wick")


def test_fights(lower, gm):
    lower(1, Fight)
    gm.tap("new-fight")
    assert "1 fights at most" in gm.refused("new-fight")


def test_a_full_table_makes_no_account(lower, gm, client):
    lower(1, Member)
    assert "is full" in text(client.post(f"/join/{gm.campaign.join_code}/", {"name": "Late"}))
    assert User.objects.count() == 1


def test_campaigns_and_solo_games(lower, gm):
    lower(1, Member, "user_id")
    for path in ("/new/", "/solo/"):
        response = gm.client.post(path, {"name": "More", "preset": "BCPRPG", "undo": "strict"})
        assert "1 campaigns and solo games" in text(response)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("route", throttling.BY_ROUTE)
def test_each_way_in_is_throttled_by_address(route, gm, monkeypatch):
    monkeypatch.setitem(throttling.BY_ROUTE, route, replace(throttling.BY_ROUTE[route], most=2))
    arguments = {"join": ["guess"], "join-solo": ["guess"], "come-back": ["guess", 1]}
    path = reverse(route, args=arguments.get(route, []))
    tries = [gm.client.post(path) for _ in range(3)]
    assert [each.status_code == 429 for each in tries] == [False, False, True]
    assert "Try again in 15 minutes" in text(tries[-1])
    assert gm.client.post(path, REMOTE_ADDR="127.0.0.2").status_code != 429


def test_signing_in_to_ones_own_account_buys_no_more_guesses(monkeypatch):
    monkeypatch.setitem(throttling.BY_ROUTE, "sign-in", replace(throttling.PASSWORDS, most=3))
    UserFactory(username="mine", password="known")
    tries = [
        Client().post("/sign-in/", {"username": n, "password": "known"}) for n in ("x", "mine") * 2
    ]
    assert [each.status_code for each in tries] == [200, 302, 200, 429]


def test_taps_are_throttled_by_person(gm, player, monkeypatch):
    monkeypatch.setattr(throttling, "TAPS", replace(throttling.TAPS, most=1))
    player.tap("roll", roll="d6")
    assert "too many taps" in player.refused("roll", roll="d6", status=429)
    assert player.get("table").status_code == 200
    gm.tap("roll", roll="d6")


def test_workers_add_up_a_persons_taps_a_batch_at_a_time(db):
    rate = replace(throttling.TAPS, most=25, batch=10)
    assert all(rate.allows("Ann") for _ in range(20))
    cache.clear()  # Now this is another worker.
    assert [rate.allows("Ann") for _ in range(12)] == [True] * 9 + [False] * 3
    assert rate.allows("Ben")


def test_guesses_that_are_under_way_count_as_wrong_ones(db, monkeypatch):
    def guess(name="mine"):
        return Client().post("/sign-in/", {"username": name, "password": "wrong"})

    assert [guess().status_code for _ in range(8)] == [200] * 8
    with monkeypatch.context() as never_ending:
        never_ending.setattr(temporary, "delete", lambda key: None)
        assert guess().status_code == 200
    assert "being tried for that name at once" in text(guess(" mine "))
    assert guess("yours").status_code == 200


def test_a_huge_request_is_refused_by_its_stated_length(gm, client):
    for sender, most in ((client, request_limits.MB), (gm.client, request_limits.LARGEST_REQUEST)):
        response = sender.post("/sign-in/", CONTENT_LENGTH=str(most + 1))
        assert response.status_code == 413
        assert f"{most // request_limits.MB} MB at most" in text(response)


def test_the_manual_gives_every_figure():
    rates = {*throttling.BY_ROUTE.values(), throttling.TAPS}
    for each in (*limits.limits, *rates):
        assert f"| {each.most:,} " in DOCS.read_text(), each
