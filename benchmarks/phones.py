"""An open page that keeps itself current as `static/js/live.js` does. Hundreds fit one thread."""

import asyncio
import gzip
import re
from urllib.parse import urlencode, urlsplit

from tests.open_page import OpenPage
from tests.visitor import Visitor

Socket = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Phone:
    def __init__(self, visitor: Visitor, page: str) -> None:
        self.visitor, self.page = visitor, page
        self.revision, self.shown = 0, OpenPage()
        self._idle: list[Socket] = []
        self._changed = asyncio.Event()
        self._tapping = asyncio.Lock()

    async def watch(self) -> None:
        reader, writer = socket = await self._connect()
        self._send(socket, f"{self.visitor.table}stream/")
        try:
            while line := await reader.readline():
                if line.startswith(b"data:"):
                    async with self._tapping:  # The answer to a tap may be the news.
                        if int(line[5:]) > self.revision:
                            await self._fetch(self.page)
            raise ConnectionError("The stream ended.")
        finally:
            for _, each in [*self._idle, (reader, writer)]:
                each.close()

    async def tap(self, path: str, **data: object) -> None:
        async with self._tapping:
            await self._fetch(path, urlencode(data))

    async def holds(self, revision: int) -> None:
        async with asyncio.timeout(60):
            while self.revision < revision:
                self._changed.clear()
                await self._changed.wait()

    async def _connect(self) -> Socket:
        address = urlsplit(self.visitor.url)
        return await asyncio.open_connection(address.hostname, address.port)

    def _send(self, socket: Socket, path: str, body: str = "") -> None:
        cookies = self.visitor.cookies
        headers = self.visitor.headers | {
            "Host": urlsplit(self.visitor.url).netloc,
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "X-CSRFToken": cookies["wardrum_csrf"],
            "HX-Current-URL": self.page,
            **self.shown.headers,
        }
        if body:  # A browser sends neither with a GET.
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Content-Length"] = len(body)
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        socket[1].write("\r\n".join([*lines, "", body]).encode())

    async def _fetch(self, path: str, body: str = "") -> None:
        reader, _ = socket = self._idle.pop() if self._idle else await self._connect()
        self._send(socket, path, body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        assert head.startswith(("http/1.1 200", "http/1.1 204")), head
        if head.startswith("http/1.1 200"):
            content = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
            is_packed = "content-encoding: gzip" in head
            self.shown.take((gzip.decompress(content) if is_packed else content).decode())
        self._idle.append(socket)
        self.revision = int(re.findall(r"wardrum-revision: (\d+)", head)[0])
        self._changed.set()
