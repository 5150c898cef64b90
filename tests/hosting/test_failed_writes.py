"""A write that fails changes nothing, says so, and can be tried again."""

import itertools
import sqlite3
import sys

import pytest
from django.apps import apps
from django.db import connection

from tests.fights import Tracker
from tests.hosting.blows import Blows
from tests.seat import fields, text
from tests.server import Server

MESSAGE = "couldn&#x27;t save that, so nothing was changed. Its disk may be full"


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def failing(nth, postgres_error="disk_full", sqlite_error="SQLITE_FULL"):
    writes = itertools.count()

    def wrapper(execute, sql, params, many, context):
        if not sql.startswith(("INSERT", "UPDATE", "SELECT pg_notify")) or next(writes) != nth:
            return execute(sql, params, many, context)
        if connection.vendor == "postgresql":
            return execute(f"DO $$ BEGIN RAISE {postgres_error}; END $$", None, False, context)
        error = sqlite3.OperationalError(sqlite_error)
        error.sqlite_errorname = sqlite_error
        with connection.wrap_database_errors:
            raise error

    return connection.execute_wrapper(wrapper)


@pytest.mark.parametrize("action", ["kill", "add foes", "next", "undo", "edit"])
def test_each_write_of_an_action_fails_in_turn(action, gm, hero):
    fight = Tracker(gm, "2 goblins").start()
    fight.hurt("Ysolde", 2)
    route, data = {
        "kill": (["hit-points"], {"who": fight.ids("Goblin 1", "Goblin 2"), "amount": 20}),
        "add foes": (["add-foes", fight.pk], {"text": "2 wolves"}),
        "next": (["next", fight.pk], {"seen": fight.roster.token}),
        "undo": (["undo", gm.last], {}),
        "edit": (["edit-house-rules"], fields(gm.get("edit-house-rules")) | {"name": "New"}),
    }[action]
    gm.client.raise_request_exception = False
    before = everything()
    for nth in range(100):
        with failing(nth):
            response = gm.post(*route, key="same", **data)
        if response.status_code == 200:
            break
        assert response.status_code == 507, text(response)
        assert MESSAGE in response.text
        assert everything() == before
    assert nth >= 3, "At the least, an action writes a row, its revision and the log."
    assert gm.last.key.endswith(":same")


def test_a_failure_that_will_pass_tells_the_browser_to_send_the_tap_again(gm):
    gm.client.raise_request_exception = False
    with failing(0, "deadlock_detected", "SQLITE_BUSY"):
        assert "Try again in a moment" in gm.refused("roll", roll="d6", status=503)


@pytest.mark.skipif(sys.platform != "linux", reason="Needs prlimit.")
def test_a_real_server_whose_files_cannot_grow_says_so_and_carries_on_once_they_can(tmp_path):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with Server(tmp_path, "--demo").migrated() as server:
        blows = Blows(server, "Brannoc", "Fenn")
        blows.strike("before")
        # Room for a part of the next commit.
        room = (server.data / "wardrum.sqlite3-wal").stat().st_size + 5000
        prlimit(server.process.pid, RLIMIT_FSIZE, (room, RLIM_INFINITY))
        status, page = blows.send("full", **{"HX-Request": "true"})
        assert status == 507
        assert MESSAGE in page
        assert blows.landed() == {"before"}
        assert "Brannoc" in blows.gm.again().get(blows.gm.table)

        prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        blows.strike("full")
        assert blows.landed() == {"before", "full"}
