"""uvicorn, able to start and stop listening to the LAN while it runs."""

import asyncio
import os
import socket
from collections.abc import Callable

import uvicorn
from django.conf import settings
from django.db.backends.signals import connection_created

from config.asgi import application
from config.lost_servers import set_keepalives

# isort: split
# A worker's Django is set up by the import above.
from campaigns.live.hub import hub
from campaigns.system import lan

LOOPBACK = "127.0.0.1"

connection_created.connect(set_keepalives)


def _bind(address: str, port: int) -> socket.socket:
    # Naming the protocol is what makes asyncio turn Nagle's delay off for each connection.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # On Windows this would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def listeners(port: int, open_to_lan: bool) -> list[socket.socket]:
    if open_to_lan and not settings.LAN_ADDRESS:
        return [_bind("0.0.0.0", port)]
    sockets = [_bind(LOOPBACK, port)]
    if open_to_lan and settings.LAN_ADDRESS != LOOPBACK:
        try:
            sockets.append(_bind(settings.LAN_ADDRESS, sockets[0].getsockname()[1]))
        except OSError:
            sockets[0].close()
            raise
    return sockets


class Server(uvicorn.Server):
    def __init__(self, sockets: list[socket.socket]) -> None:
        config = uvicorn.Config(
            application,
            lifespan="off",
            ws="none",
            log_config=None,  # Django's, which keeps links out.
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            # A round of play outlasts the default 5 s, and each tap would open a connection anew.
            timeout_keep_alive=300,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._sockets = sockets
        self.on_ready: Callable[[], None] = lambda: None

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' own loop stops listening for good if a phone drops out as it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve())

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(self._sockets)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for open responses, and a stream never ends by itself.
        await super().shutdown()


class LanServer(Server):
    def __init__(self, sockets: list[socket.socket], open_to_lan: bool) -> None:
        super().__init__(sockets)
        self.port: int = sockets[0].getsockname()[1]
        self.open_to_lan = open_to_lan

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self._switching = asyncio.Lock()
        lan.door = self
        await super().startup()

    def let_in(self, open_to_lan: bool) -> None:
        asyncio.run_coroutine_threadsafe(self._listen(open_to_lan), self._loop).result()

    async def _listen(self, open_to_lan: bool) -> None:
        async with self._switching:
            # The old sockets hold the port, so they go first. Open connections carry on.
            for server in self.servers:
                server.close()
            try:
                self._sockets = listeners(self.port, open_to_lan)
                self.open_to_lan = open_to_lan
            except OSError:
                self._sockets = listeners(self.port, self.open_to_lan)
                raise
            finally:
                await uvicorn.Server.startup(self, self._sockets)
