"""Carries news between workers, by PostgreSQL's LISTEN and NOTIFY."""

import json
import logging
import secrets
import threading
import time
from functools import partial
from typing import Any

from django.db import Error, connection, transaction

from campaigns.live.hub import Hub, hub
from campaigns.models import Campaign

CHANNEL = "wardrum"
TICK_SECONDS = 0.5
# A worker that is killed can't say that its players have gone, so they lapse unless repeated.
REPEAT_SECONDS = 10
LAPSE_SECONDS = 30

logger = logging.getLogger("wardrum.live")


def announce(campaign: Campaign) -> None:
    """Call inside a write: open pages hear of it if it commits, and not before."""
    revisions = (campaign.pk, campaign.gm_revision, campaign.player_revision)
    transaction.on_commit(partial(hub.publish, *revisions))
    if connection.vendor == "postgresql":
        _notify(revisions=revisions)


def _notify(**news: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(news)])


class Relay(threading.Thread):
    """One to a process. What it misses while it reconnects, the streams' poll catches."""

    def __init__(self, hub: Hub) -> None:
        super().__init__(name="relay", daemon=True)
        self.listening, self.stopping = threading.Event(), threading.Event()
        self._hub = hub
        self._worker = secrets.token_hex(8)
        self._told: dict[int, frozenset[int]] = {}
        self._repeat_at = 0.0

    def run(self) -> None:
        import psycopg  # Only an install on PostgreSQL has it.

        while not self.stopping.is_set():
            try:
                self._listen()
            except (Error, psycopg.Error) as error:
                if self.listening.is_set():
                    logger.warning("Lost the database, and reconnecting: %s", error)
            self.listening.clear()
            connection.close()
            self.stopping.wait(TICK_SECONDS)

    def _listen(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        self.listening.set()
        while not self.stopping.is_set():
            self._tell_who_is_here()
            for notice in connection.connection.notifies(timeout=TICK_SECONDS):
                self._hear(json.loads(notice.payload))

    def _hear(self, news: dict[str, Any]) -> None:
        if "revisions" in news:
            self._hub.publish(*news["revisions"])
        elif news["worker"] != self._worker:
            players = frozenset(news["players"])
            self._hub.elsewhere(news["campaign"], news["worker"], players, LAPSE_SECONDS)

    def _tell_who_is_here(self) -> None:
        here = self._hub.own_players()
        if repeat := time.monotonic() > self._repeat_at:
            self._repeat_at = time.monotonic() + REPEAT_SECONDS
        for campaign in here.keys() | self._told.keys():
            if repeat or here.get(campaign) != self._told.get(campaign):
                players = list(here.get(campaign, ()))
                _notify(worker=self._worker, campaign=campaign, players=players)
        self._told = here
