"""Receives each request's body whole, on the event loop, before Django sees any of it.

Left to itself, the WSGI bridge takes a dropped connection for the end of the body, and keeps one
of its few threads waiting for as long as the sender likes.
"""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from campaigns.live.streams import App, Message, Receive, Send
from campaigns.middleware.request_limits import (
    BODY_TO_COME,
    LARGEST_FROM_A_STRANGER,
    LARGEST_REQUEST,
)

# In the ASGI scope: a file that holds the whole body.
BODY = "wardrum.body"
LONGEST_SILENCE = 20  # Seconds
SLOWEST_SENDER = 5_000  # Bytes a second, over and above one silence
LENGTH_HEADERS = (b"content-length", b"transfer-encoding")

TOO_SLOW = "That didn't arrive in time, so nothing was changed. Check the Wi-Fi, and send it again."
NO_ROOM = "Wardrum has no room to receive that, so nothing was changed. Its disk may be full."


class _Abandoned(Exception):
    """The sender has gone, or has already been refused."""


def whole_requests(app: App) -> App:
    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if not any(name in LENGTH_HEADERS for name, _ in scope["headers"]):
            return await app(scope, receive, send)

        async def screen(size: int) -> None:
            await _ask_django_first(app, _with_length(scope, size), send)

        announced = int(dict(scope["headers"]).get(b"content-length", 0))
        with SpooledTemporaryFile(LARGEST_FROM_A_STRANGER) as body:
            try:
                size = await _receive(receive, body, announced, screen)
            except _Abandoned:
                return None
            except TimeoutError:
                return await _refuse(send, HTTPStatus.REQUEST_TIMEOUT, TOO_SLOW)
            except OSError:
                return await _refuse(send, HTTPStatus.INSUFFICIENT_STORAGE, NO_ROOM)
            # In place, since a stream's view leaves its listener in the scope.
            scope.update(_with_length(scope, size) | {BODY: body})
            return await app(scope, receive, send)

    return application


def reading_whole_bodies(app: Any) -> Any:
    """The WSGI half: it reads the body from that file, and so never waits on the event loop."""

    def application(environ: dict[str, Any], start_response: Any) -> Any:
        environ["wsgi.input"] = environ["asgi.scope"].get(BODY) or BytesIO()
        return app(environ, start_response)

    return application


async def _receive(
    receive: Receive, body: IO[bytes], announced: int, screen: Callable[[int], Awaitable[None]]
) -> int:
    """Fill `body`, and return its size. A chunked one announces none, so is checked as it grows."""
    now = asyncio.get_running_loop().time
    started, allowed, size, more = now(), LARGEST_FROM_A_STRANGER, 0, True
    while more:
        if max(announced, size) > allowed:
            await screen(max(announced, size))
            allowed = LARGEST_REQUEST
        deadline = min(now(), started + size / SLOWEST_SENDER) + LONGEST_SILENCE
        async with asyncio.timeout_at(deadline):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise _Abandoned
        size += body.write(message.get("body", b""))
        more = message.get("more_body", False)
    body.seek(0)
    return size


async def _ask_django_first(app: App, scope: Message, send: Send) -> None:
    """How much someone may send depends on who they are, which only Django knows."""
    answer: list[Message] = []

    async def no_body() -> Message:
        return {"type": "http.request"}

    async def keep(message: Message) -> None:
        answer.append(message)

    await app(scope | {BODY_TO_COME: True}, no_body, keep)
    if answer[0]["status"] != HTTPStatus.CONTINUE:
        for message in answer:
            await send(message)
        raise _Abandoned


def _with_length(scope: Message, size: int) -> Message:
    """Django reads only as far as Content-Length says, so it takes a chunked body for empty."""
    headers = [header for header in scope["headers"] if header[0] not in LENGTH_HEADERS]
    return scope | {"headers": [*headers, (b"content-length", str(size).encode())]}


async def _refuse(send: Send, status: HTTPStatus, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
