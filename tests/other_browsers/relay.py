"""The Wi-Fi between a phone and the server, on loopback, which a test can cut."""

import gzip
import socket
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WATCHER = Path(__file__).with_name("watch_errors.js")
# These describe one connection's bytes, and the relay's are not the server's.
FRAMING = {"connection", "content-length", "transfer-encoding", "date"}


class Relay(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for all its files at once.

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), Forward)
        self.to_port, self.url = server_port, f"http://127.0.0.1:{self.server_port}"
        self.passes_requests = self.passes_answers = True
        self.connections, self.lost_answers = set(), 0

    def cut(self):
        self.passes_requests = self.passes_answers = False
        for connection in self.connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def mend_one_way(self):
        """The server hears the phone, but the phone doesn't hear the server."""
        self.passes_requests = True

    def mend(self):
        self.passes_requests = self.passes_answers = True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.cut()
        self.shutdown()
        self.server_close()


class Forward(BaseHTTPRequestHandler):
    """Speaks HTTP/1.0, so an answer ends when its connection does."""

    def do_GET(self):
        relay = self.server
        relay.connections.add(self.connection)
        if self.path == f"/{WATCHER.name}":
            self.answer(200, [("Content-Type", "text/javascript")], [WATCHER.read_bytes()])
        elif relay.passes_requests:
            server = HTTPConnection("127.0.0.1", relay.to_port)
            with closing(server), suppress(OSError, HTTPException):
                self.forward(server)

    do_POST = do_GET

    def forward(self, server):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.request(self.command, self.path, body or None, dict(self.headers))
        response = server.getresponse()
        if not self.server.passes_answers:
            self.server.lost_answers += self.command == "POST"
            return
        headers = [pair for pair in response.getheaders() if pair[0].lower() not in FRAMING]
        is_html = response.headers.get_content_type() == "text/html"
        if is_html and "HX-Request" not in self.headers:
            pieces = [watched(response)]
        else:
            pieces = iter(response.read1, b"")
        self.answer(response.status, headers, pieces)

    def answer(self, status, headers, pieces):
        self.send_response_only(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece)

    def log_message(self, *arguments):
        pass


def watched(response):
    """The page, with the script that listens for errors ahead of its own."""
    packed = response.headers["Content-Encoding"] == "gzip"
    page = gzip.decompress(response.read()) if packed else response.read()
    page = page.replace(b"<head>", f'<head><script src="/{WATCHER.name}"></script>'.encode())
    return gzip.compress(page) if packed else page
