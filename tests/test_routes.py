"""Every route, tried as the GM, two players, a member of another campaign and a stranger.

A route that isn't listed in `routes/` fails the suite.
"""

from http.cookies import SimpleCookie
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Permission
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns.accounts import sign_in_links
from campaigns.models import Entry, Reclaim
from campaigns.system import temporary
from tests.factories import EffectFactory, ItemFactory, MemberFactory
from tests.fights import Tracker
from tests.routes.who import BOTH, TABLE
from tests.seat import Seat

# Each file in `routes/` has RULES, and may have `arguments(scene)` to make the rows they need.
TOPICS = [
    import_module(f"tests.routes.{path.stem}")
    for path in sorted(Path(__file__).with_name("routes").glob("*.py"))
    if path.stem != "who"
]
RULES = [rule for topic in TOPICS for rule in topic.RULES]
LISTED = {name: (who, methods) for who, methods, names in RULES for name in names.split()}
# These forms show nothing of anyone until they are posted.
BLANK_FORMS = {"add-condition"}


def routes(patterns=None, arguments=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        found = (*arguments, *pattern.pattern.converters)
        if not isinstance(pattern, URLResolver):
            yield pattern.name, found
        elif pattern.namespace != "admin":
            yield from routes(pattern.url_patterns, found)


ARGUMENTS = dict(routes())


def test_every_route_is_listed():
    assert set(ARGUMENTS) == set(LISTED)
    assert len(ARGUMENTS) == len(list(routes())), "Two routes share a name."


@pytest.fixture
def world(gm, player, other_player, hero, settings):
    settings.OPEN_SIGN_UP = True
    gm.member.user.user_permissions.add(permission("let_phones_in"))
    fight = Tracker(gm, "2 goblins").start()
    code = gm.campaign.join_code
    Client().post(reverse("come-back", args=[code, other_player.member.pk]))
    player.tap("hit-points", who=hero.pk)
    arguments = {
        "campaign_id": gm.campaign.pk,
        "code": code,
        "member_id": player.member.pk,
        "entry_id": player.last.pk,
        "reclaim_id": Reclaim.objects.get().pk,
        "creature_id": hero.pk,
        "part": "saves",
        "effect_id": EffectFactory(creature=hero).pk,
        "item_id": ItemFactory(owner=hero).pk,
        "fight_id": fight.pk,
        "side_id": fight.side("Foes").pk,
        "group_id": fight.group("Goblins").pk,
    }
    scene = SimpleNamespace(gm=gm, player=player, hero=hero, fight=fight)
    for topic in TOPICS:
        arguments |= topic.arguments(scene) if hasattr(topic, "arguments") else {}
    outsider = Seat(MemberFactory(role="gm", user__runs_games=True))
    clients = {
        "gm": gm.client,
        "player": player.client,
        "teammate": other_player.client,
        "outsider": outsider.client,
        "stranger": Client(),
    }
    data = {"who": hero.pk, "against": "death", "name": "Held", "effect": arguments["effect_id"]}
    return arguments, clients, data


def permission(codename):
    return Permission.objects.get(codename=codename)


def url_for(name, arguments, user):
    if name == "set-up":
        return sign_in_links.set_up_link()
    if name == "enter":
        return sign_in_links.sign_in_link(user)
    return reverse(name, kwargs={key: arguments[key] for key in ARGUMENTS[name]})


def try_each(names, subtests, check, *arguments):
    """In one world, which costs far more to build than a route does to try."""
    for name in names:
        with subtests.test(name), transaction.atomic():
            temporary.file().unlink(missing_ok=True)  # The throttles' counts.
            cache.clear()
            check(name, *arguments)
            transaction.set_rollback(True)


@pytest.mark.same_on_any_database
def test_who_gets_in(world, gm, subtests):
    try_each(LISTED, subtests, check_who_gets_in, world, gm)


def check_who_gets_in(name, world, gm):
    arguments, clients, data = world
    allowed, methods = LISTED[name]
    url = url_for(name, arguments, gm.member.user)
    entries = Entry.objects.count()
    for who, client in clients.items():
        for method in BOTH:
            if name in BLANK_FORMS and method == "get" and who in TABLE:
                continue
            cookies = {key: morsel.value for key, morsel in client.cookies.items()}
            with transaction.atomic():
                response = getattr(client, method)(url, data)
                wrote = Entry.objects.count() != entries
                transaction.set_rollback(True)
            client.cookies = SimpleCookie(cookies)
            status, case = response.status_code, f"{who} {method}"
            sent_to_sign_in = status == 302 and response.url.startswith("/sign-in/?next=")
            if who == "stranger" and who not in allowed:
                assert sent_to_sign_in, case
            elif method not in methods:
                assert status == 405, case
            elif who in allowed:
                assert status in (200, 202, 302, 409, 422), case
                assert not sent_to_sign_in, case
            else:
                assert status in (403, 404), case
            assert not wrote or (who in allowed and method == "post"), case


@pytest.mark.same_on_any_database
def test_ids_from_another_campaign_lead_nowhere(world, subtests):
    names = [n for n in LISTED if "campaign_id" in ARGUMENTS.get(n, ()) and len(ARGUMENTS[n]) > 1]
    # Every campaign has the same lists of spells.
    names = [name for name in names if "list_key" not in ARGUMENTS[name]]
    try_each(names, subtests, check_ids_lead_nowhere, world)


def check_ids_lead_nowhere(name, world):
    arguments, _, data = world
    intruder = Seat(MemberFactory(role="gm"))
    url = url_for(name, arguments | {"campaign_id": intruder.campaign.pk}, None)
    entries = Entry.objects.count()
    for method in LISTED[name][1]:
        assert getattr(intruder.client, method)(url, data).status_code in (404, 409, 422)
    assert Entry.objects.count() == entries


def test_picks_from_another_campaign_lead_nowhere(world):
    intruder = Seat(MemberFactory(role="gm"))
    for name in ("hit-points", "save", "add-condition", "end-condition"):
        intruder.refused(name, status=404, **world[2])


def test_the_admin_is_closed_to_all_of_them(world):
    for client in world[1].values():
        assert client.get("/admin/sheets/creature/").status_code == 302
