"""The server is killed outright while three people write as fast as it will take them."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.hosting.blows import Blows
from tests.server import Server

KILLS, WRITERS = 6, 3


def write_until_cut_off(blows, name, under_way):
    """Returns the keys that were acknowledged, and the one that wasn't."""
    gm, keys = blows.gm.again(), [f"{name}-{n}" for n in range(2000)]
    for n, key in enumerate(keys):
        try:
            blows.strike(key, gm)
        except (OSError, http.client.HTTPException):
            return keys[:n], key
        under_way.set()
    raise AssertionError("The server outlived its kill.")


def test_kills_lose_nothing_acknowledged_and_leave_nothing_half_done(tmp_path):
    chance, acknowledged = random.Random(0), set()
    with Server(tmp_path, "--demo").migrated() as server, ThreadPoolExecutor(WRITERS) as pool:
        blows = Blows(server, "Brannoc", "Fenn", "Dob")
        for kill in range(KILLS):
            under_way = threading.Event()
            writers = [
                pool.submit(write_until_cut_off, blows, f"{kill}-{n}", under_way)
                for n in range(WRITERS)
            ]
            assert under_way.wait(60)
            time.sleep(chance.uniform(0, 0.04))
            server.kill()
            answered, unanswered = zip(*(writer.result() for writer in writers), strict=True)
            acknowledged.update(*answered)

            server.start()
            assert acknowledged <= blows.landed() <= acknowledged | set(unanswered)
            for key in unanswered:  # As a browser would.
                blows.strike(key)
                acknowledged.add(key)
            assert blows.landed() == acknowledged
        assert server.sql("PRAGMA integrity_check") == [("ok",)]
