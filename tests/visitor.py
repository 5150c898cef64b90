"""Someone using a real server without a browser."""

import gzip
import http.client
import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urljoin, urlsplit

# A hosted server's address, and what its proxy would add to a request.
SITE = "https://wardrum.example.org"
PROXIED = {
    "Host": "wardrum.example.org",
    "Origin": SITE,
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "127.0.0.9",
}


def revisions(stream):
    last, repeats = None, 0
    for line in stream:
        if line.startswith(b"data:"):
            # Pings repeat the revision, and would keep a failing test waiting for ever.
            repeats = repeats + 1 if line == last else 0
            assert repeats < 8, "The revision never moved."
            if line != last:
                yield int((last := line)[5:])


class Visitor:
    """Keeps one connection and its cookies, and follows redirects."""

    def __init__(self, url, **headers):
        self.url, self.headers = url, headers
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=90)
        self.cookies = {}
        self.path = "/"

    def again(self):
        """The same person, on a connection of their own."""
        twin = Visitor(self.url, **self.headers)
        twin.cookies, twin.table, twin.path = self.cookies, self.table, self.path
        return twin

    def revisions(self):
        """Each revision that a stream of their own tells of."""
        return revisions(self.again().open(f"{self.table}stream/"))

    def open(self, path, data=None, **headers):
        headers = self.headers | headers
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if data is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies.get("wardrum_csrf", "")
        body = None if data is None else urlencode(data, doseq=True).encode()
        self.connection.request("GET" if data is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return response

    def get(self, path, data=None, **headers):
        response = self.open(path, data, **headers)
        body = response.read()
        packed = response.headers["Content-Encoding"] == "gzip"
        text = (gzip.decompress(body) if packed else body).decode(errors="replace")
        if response.status == 302:
            return self.get(urljoin(path, response.headers["Location"]))
        assert response.status in (200, 204), f"{response.status} from {path}: {text[:300]}"
        if data is None:
            self.path = path
        return text

    def tap(self, path, **data):
        return self.get(path, data, **{"HX-Request": "true", "HX-Current-URL": self.path})

    def enter(self, link):
        path = urlsplit(link).path
        self.get(path)
        self.page = self.get(path, {})
        self.table = re.match(r"/c/\d+/", self.path)[0]
        return self
