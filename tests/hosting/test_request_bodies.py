"""A request is whole, or it is nothing."""

import asyncio
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from config import request_bodies
from tests.hosting.blows import Blows
from tests.visitor import revisions

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture(scope="module")
def blows(demo):
    return Blows(demo, "Grukk the Chief")


def begin_a_post(visitor, path, framing, cookies=True):
    """A connection on which the headers have been sent."""
    line = socket.create_connection(("127.0.0.1", visitor.connection.port), timeout=15)
    cookie = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    headers = [
        f"POST {path} HTTP/1.1",
        "Host: 127.0.0.1",
        "Content-Type: application/x-www-form-urlencoded",
        f"X-CSRFToken: {visitor.cookies['wardrum_csrf']}",
        f"Cookie: {cookie if cookies else ''}",
        framing,
    ]
    line.sendall("\r\n".join([*headers, "", ""]).encode())
    return line


def blow(blows, key):
    return urlencode({"who": blows.victims[0], "amount": 1, "key": f"blow-{key}"}).encode()


def status(line):
    return int(line.recv(100).split()[1])


def test_a_tap_cut_off_anywhere_does_nothing_and_lands_once_when_resent(blows):
    body, before = blow(blows, "cut"), blows.landed()
    for cut in (body.index(b"&key"), len(body) - 1):
        with begin_a_post(blows.gm, f"{blows.gm.table}hp/", f"Content-Length: {len(body)}") as line:
            line.sendall(body[:cut])
            time.sleep(0.3)  # For the server to take in what came, before the line drops
            line.shutdown(socket.SHUT_WR)
            assert line.recv(100) == b""
    blows.strike("cut")
    assert blows.landed() == before | {"cut"}


def test_bodies_that_never_come_keep_nobody_waiting(blows):
    with ExitStack() as waiting:
        for _ in range(30):
            waiting.enter_context(begin_a_post(blows.gm, "/sign-in/", "Content-Length: 50"))
        visitor = blows.gm.again()
        visitor.connection.timeout = 15
        assert visitor.get("/health/") == "ok\n"
        blows.strike("meanwhile", visitor)


def test_a_chunked_body_is_read(blows):
    body = blow(blows, "chunked")
    with begin_a_post(blows.gm, f"{blows.gm.table}hp/", "Transfer-Encoding: chunked") as line:
        for piece in (body[:9], body[9:], b""):
            line.sendall(b"%x\r\n%s\r\n" % (len(piece), piece))
        assert status(line) == 302
    assert "chunked" in blows.landed()


def test_a_stream_that_announces_an_empty_body_stays_open(blows):
    """As some proxies send it."""
    gm = blows.gm
    heard = revisions(gm.again().open(f"{gm.table}stream/", **{"Content-Length": "0"}))
    first = next(heard)
    gm.tap(f"{gm.table}roll/", roll="d6")
    assert next(heard) > first


def test_a_large_body_arrives_whole(blows):
    data = {"padding": "x" * 3_000_000, "who": blows.victims, "key": "blow-large"}
    assert blows.gm.again().open(f"{blows.gm.table}hp/", data).status == 302
    assert "large" in blows.landed()


@pytest.mark.parametrize(("megabytes", "signed_in"), [(2, False), (200, True)])
def test_too_large_a_body_is_refused_before_it_is_sent(blows, megabytes, signed_in):
    framing = f"Content-Length: {megabytes * 2**20}"
    with begin_a_post(blows.gm, "/sign-in/", framing, cookies=signed_in) as line:
        assert status(line) == 413


def test_a_strangers_chunked_body_is_refused_once_it_is_too_large(blows):
    with begin_a_post(blows.gm, "/sign-in/", "Transfer-Encoding: chunked", cookies=False) as line:
        line.sendall(b"200000\r\n" + b"x" * 1_100_000)
        assert status(line) == 413


@pytest.mark.parametrize("pause", [60, 0.01], ids=["silence", "a trickle"])
def test_a_body_has_a_time_limit(monkeypatch, pause):
    monkeypatch.setattr(request_bodies, "LONGEST_SILENCE", 0.05)
    reached, sent = [], []

    async def django(*request):
        reached.append(request)

    async def receive():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": b"x", "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"headers": [(b"content-length", b"100000")]}
    asyncio.run(request_bodies.whole_requests(django)(scope, receive, send))
    assert (reached, sent[0]["status"]) == ([], 408)
