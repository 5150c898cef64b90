import os
import re
from functools import partial

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection
from django.template.defaulttags import URLNode
from hypothesis import settings

from campaigns.act import writing
from campaigns.models import Entry, Tracked
from campaigns.snapshot import shared
from campaigns.system import temporary
from config.roomy_stack import with_room
from tests.databases import new_postgres
from tests.factories import MemberFactory, character
from tests.seat import Seat

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

WRITE = re.compile(r'\s*(INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')
ON_POSTGRES = connection.vendor == "postgresql"
# Left until last, one of these would keep a single core busy while the others stood idle.
LONG = [
    "test_whole_games",
    "test_kills",
    "test_workers",
    "test_any_fight",
    "test_safety",
    "test_routes",
    "test_backups",
    "test_races",
]
# The whole games and `test_safety.py` take all of these subjects through SQLite. So when
# `scripts/test` has a run on PostgreSQL to come, the tests that it takes from them wait for it.
ONCE_IS_ENOUGH = (
    *("tests/adventures/", "tests/sheets/", "tests/spellbooks/", "tests/gamebooks/views/"),
    *(f"tests/encounters/{room}/" for room in ("actions", "now_list", "state", "views")),
    *(f"tests/campaigns/{room}/" for room in ("actions", "admin", "undo", "web")),
)
POSTGRES_IS_TO_COME = os.environ.get("WARDRUM_TEST_ON") == "sqlite-then-postgres"


def is_for_postgres(item):
    uses = {"db", "transactional_db", "database"} & set(item.fixturenames)
    marked = item.get_closest_marker
    return bool(uses or marked("django_db")) and not marked("same_on_any_database")


def is_wanted(item):
    if ON_POSTGRES:
        return is_for_postgres(item)
    can_wait = item.nodeid.startswith(ONCE_IS_ENOUGH) and is_for_postgres(item)
    return not (POSTGRES_IS_TO_COME and can_wait)


def pytest_collection_modifyitems(config, items):
    """Long files start first, and each database's run leaves out what it needn't repeat."""
    items.sort(key=lambda item: LONG.index(name) if (name := item.path.stem) in LONG else len(LONG))
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def pytest_itemcollected(item):
    item.setup, item.runtest = partial(with_room, item.setup), partial(with_room, item.runtest)


@pytest.fixture(scope="module")
def database():
    """For a real server: a DATABASE_URL of the kind that the suite is running on."""
    return new_postgres() if ON_POSTGRES else ""


@pytest.fixture(autouse=True)
def _only_the_runner_writes():
    """Fail any write to play state that goes round the runner, or rewrites the log."""
    guarded = {m._meta.db_table for m in apps.get_models() if issubclass(m, Tracked | Entry)}

    def guard(execute, sql, params, many, context):
        if (write := WRITE.match(sql)) and write[2] in guarded:
            assert writing.get(), f"A write outside the runner: {sql}"
            assert write[1] != "DELETE FROM", f"Play state is archived, never deleted: {sql}"
            assert write.groups() != ("UPDATE", Entry._meta.db_table), "The log is append-only."
        return execute(sql, params, many, context)

    with connection.execute_wrapper(guard):
        yield


@pytest.fixture(autouse=True)
def _nothing_is_remembered():
    """Throttles count in the cache, and a rolled-back campaign's id and revision come again."""
    cache.clear()
    temporary.file().unlink(missing_ok=True)
    shared.forget()


@pytest.fixture(autouse=True)
def _every_url_reverses(monkeypatch):
    """`{% url … as name %}` hides a failure, which the admin's own templates rely on."""
    render = URLNode.render

    def strictly(node, context):
        html = render(node, context)
        if node.asvar and "site-packages" not in node.origin.name:
            assert context[node.asvar], f"{node.origin.name}: {node.token.contents}"
        return html

    monkeypatch.setattr(URLNode, "render", strictly)


@pytest.fixture
def gm(db):
    return Seat(MemberFactory(role="gm", name="GM", user__runs_games=True))


@pytest.fixture
def player(gm):
    return Seat(MemberFactory(campaign=gm.campaign, name="Player"))


@pytest.fixture
def other_player(gm):
    return Seat(MemberFactory(campaign=gm.campaign, name="Other"))


@pytest.fixture
def hero(player):
    return character(player.member)
