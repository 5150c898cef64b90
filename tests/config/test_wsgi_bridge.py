import asyncio
from io import BytesIO

import pytest

from config import wsgi_bridge

pytestmark = pytest.mark.same_on_any_database

SCOPE = {"method": "POST", "path": "/", "query_string": b"", "http_version": "1.1", "headers": []}


class Download:
    """A WSGI application that answers with the request's body, ten bytes at a time."""

    closings = 0

    def __call__(self, environ, start_response):
        start_response("201 Created", [("Set-Cookie", " a=b")])
        self.body = environ["wsgi.input"]
        return self

    def __iter__(self):
        return iter(lambda: self.body.read(10), b"")

    def close(self):
        self.closings += 1


def serve(app, body, send):
    scope = SCOPE | {wsgi_bridge.BODY: BytesIO(body)}
    asyncio.run(wsgi_bridge.in_threads(app)(scope, None, send))


@pytest.mark.parametrize(("size", "parts"), [(0, [0]), (25, [25]), (60, [30, 30, 0])])
def test_an_answer_arrives_whole_and_is_closed_once(monkeypatch, size, parts):
    monkeypatch.setattr(wsgi_bridge, "BYTES_AT_A_TIME", 30)
    download, sent = Download(), asyncio.Queue()
    serve(download, bytes(range(size)), sent.put)
    head, *rest = (sent.get_nowait() for _ in range(sent.qsize()))
    assert (head["status"], head["headers"]) == (201, [(b"set-cookie", b"a=b")])
    assert b"".join(part["body"] for part in rest) == bytes(range(size))
    assert [len(part["body"]) for part in rest] == parts
    assert [part["more_body"] for part in rest] == [True] * (len(parts) - 1) + [False]
    assert download.closings == 1


def test_a_download_that_is_broken_off_is_closed_and_read_no_further(monkeypatch):
    monkeypatch.setattr(wsgi_bridge, "BYTES_AT_A_TIME", 30)
    download = Download()

    async def send(message):
        raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        serve(download, bytes(1000), send)
    assert (download.closings, download.body.tell()) == (1, 30)
