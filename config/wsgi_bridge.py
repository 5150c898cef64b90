"""Runs a WSGI application for an ASGI server, in a pool of threads.

An everyday request goes to its thread and back once. The libraries' bridges also cross for its
body, its headers and each piece of its answer, which adds a sixth to the work of a live update.
"""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from campaigns.live.streams import App, Message, Receive, Send

# In the ASGI scope: a file that holds the request's whole body.
BODY = "wardrum.body"
THREADS = 10
# A longer answer is fetched as it is sent, so whoever stops reading one holds no thread.
BYTES_AT_A_TIME = 256 * 1024

WsgiApp = Callable[[Any, Any], Iterable[bytes]]


def in_threads(app: WsgiApp) -> App:
    pool = ThreadPoolExecutor(THREADS, thread_name_prefix="WSGI")

    async def application(scope: Any, receive: Receive, send: Send) -> None:
        run = asyncio.get_running_loop().run_in_executor
        answer = _Answer(app, build_environ(scope, scope.get(BODY, BytesIO())))
        try:
            part = await run(pool, _with_room, answer.begin)
            await send(answer.head)
            await send(part)
            while part["more_body"]:
                await send(part := await run(pool, answer.next_part))
        except Exception:
            await run(pool, answer.close)
            raise

    return application


class _Answer:
    def __init__(self, app: WsgiApp, environ: Any) -> None:
        self._app, self._environ = app, environ
        self._response: Iterable[bytes] = ()

    def begin(self) -> Message:
        self._response = self._app(self._environ, self._start_response)
        self._pieces = iter(self._response)
        return self.next_part()

    def next_part(self) -> Message:
        body = bytearray()
        for piece in self._pieces:
            body += piece
            if len(body) >= BYTES_AT_A_TIME:
                return {"type": "http.response.body", "body": bytes(body), "more_body": True}
        self.close()
        return {"type": "http.response.body", "body": bytes(body), "more_body": False}

    def close(self) -> None:
        response, self._response = self._response, ()
        if hasattr(response, "close"):
            response.close()

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.head = {
            "type": "http.response.start",
            "status": int(status[:3]),
            "headers": [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ],
        }


def _with_room(work: Callable[[], Message]) -> Message:
    return work()


# CPython keeps frames in chunks of 16 kB, and asks the system for a new one each time that a call
# crosses the end of one: a hundred times in some pages. A frame of just over 128 kB gets a chunk
# of 256 kB, and the rest of that is for the calls that it makes.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**14)
