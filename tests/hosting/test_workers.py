"""Several workers on one PostgreSQL."""

import os
import re
import signal
import socket

import pytest
from django.db import transaction

from campaigns import runner
from campaigns.live.hub import Hub
from campaigns.live.relay import Relay
from tests.databases import allow_connections, drop_connections
from tests.hosting.blows import Blows
from tests.server import Server, eventually
from tests.visitor import PROXIED, SITE, Visitor, revisions

pytestmark = pytest.mark.skipif(
    os.environ.get("WARDRUM_TEST_ON") != "postgres", reason="Part of the run on PostgreSQL."
)


@pytest.fixture(scope="module")
def club(tmp_path_factory, database):
    options = (tmp_path_factory.mktemp("club"), "--demo", "--workers", "2")
    with Server(*options, database=database, WARDRUM_URL=SITE).migrated() as server:
        server.blows = Blows(server, "Brannoc", **PROXIED)
        server.player = Visitor(server.url, **PROXIED).enter(server.links["Player"])
        yield server


def worker_of(club, visitor):
    """A connection stays with the worker that took it, and the log says which that is."""
    visitor.get("/health/")
    return int(re.findall(r"\[(\d+)\] .* '/health/'", club.output)[-1])


def apart_from(club, worker, visitor):
    def knock():
        twin = visitor.again()
        return worker_of(club, twin) != worker and twin

    return eventually(knock)


def test_a_player_on_one_worker_hears_and_is_seen_by_the_gm_on_another(club):
    first = worker_of(club, club.player.again())
    second = worker_of(club, apart_from(club, first, club.player))
    player = apart_from(club, second, club.player)
    stream = revisions(player.open(f"{player.table}stream/"))
    seen = next(stream)
    gm = apart_from(club, first, club.blows.gm)
    club.blows.strike("across", gm)
    assert next(stream) == seen + 1

    eventually(lambda: 'id="company"' in gm.get(gm.table))
    player.connection.close()
    eventually(lambda: 'id="company"' not in gm.get(gm.table))


def test_news_is_sent_by_the_database_and_only_on_commit(transactional_db, gm, monkeypatch):
    other, heard = Hub(), []
    monkeypatch.setattr(other, "publish", lambda *revisions: heard.append(revisions))
    relay = Relay(other)
    relay.start()
    try:
        assert relay.listening.wait(60)
        with transaction.atomic():
            runner.run(gm.member, lambda act: act.say("Taken back"))
            transaction.set_rollback(True)
        runner.run(gm.member, lambda act: act.say("Kept", secret=True))
        assert eventually(lambda: heard) == [(gm.campaign.pk, 1, 0)]
    finally:
        relay.stopping.set()
        relay.join()


def test_while_the_database_is_away_taps_are_told_to_wait_and_streams_stay_open(club):
    stream = club.player.revisions()
    seen = next(stream)
    allow_connections(club.database, False)
    try:
        assert drop_connections(club.database)
        eventually(lambda: club.player.again().open("/health/").status == 503)
        assert club.blows.send("away")[0] == 503
        assert club.run("migrate").stderr.startswith("Can't use the database at DATABASE_URL")
    finally:
        allow_connections(club.database, True)
    club.blows.strike("away")
    assert next(stream) == seen + 1
    assert "away" in club.blows.landed()


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(club):
    first = worker_of(club, club.player.again())
    second = worker_of(club, apart_from(club, first, club.player))
    os.kill(first, signal.SIGKILL)
    assert apart_from(club, second, club.player)

    def closed():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", club.port)) != 0

    club.kill()
    eventually(closed)
