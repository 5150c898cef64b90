"""A real Caddy on loopback, run from the Caddyfile that we ship."""

import http.client
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import closing

from tests.server import ROOT, eventually
from tests.visitor import Visitor

# It makes its own certificate, asks nobody outside for anything, and leaves the system as it was.
ON_LOOPBACK = """{
	admin off
	default_bind 127.0.0.1
	auto_https disable_redirects
	local_certs
	skip_install_trust
	ocsp_stapling off
	servers {
		protocols h1 h2
	}
"""


class Caddy:
    def __init__(self, folder):
        self.folder, self.log = folder, folder / "caddy.log"
        self.root = folder / "caddy/pki/authorities/local/root.crt"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"https://localhost:{self.port}"

    def start(self, *servers):
        config = (ROOT / "deploy" / "Caddyfile").read_text()
        changes = {
            "\n{\n": f"\n{ON_LOOPBACK}",
            "wardrum.example.org": self.url,
            "10.0.0.11:8420 10.0.0.12:8420": " ".join(f"{s.lan}:{s.port}" for s in servers),
        }
        for shipped, here in changes.items():
            assert config.count(shipped) == 1, shipped
            config = config.replace(shipped, here)
        (self.folder / "Caddyfile").write_text(config)
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        with self.log.open("w") as log:
            command = [shutil.which("caddy"), "run", "--config", "Caddyfile"]
            self.process = subprocess.Popen(command, cwd=self.folder, env=homes, stderr=log)

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with closing(self.connect()) as connection:
                connection.request("GET", "/health/")
                return connection.getresponse().status == 200
        except OSError:
            return False

    def wait(self):
        eventually(self.answers)

    def connect(self):
        """Trusting its root certificate, and no other."""
        trust = ssl.create_default_context(cafile=self.root)
        return http.client.HTTPSConnection("localhost", self.port, context=trust, timeout=90)

    def visitor(self, cookies=()):
        visitor = Visitor(self.url, Origin=self.url)
        visitor.connection, visitor.cookies = self.connect(), dict(cookies)
        return visitor

    def browser_environment(self):
        """With a home of its own, where Chromium finds that root among those that it trusts."""
        (store := self.folder / "browser/.pki/nssdb").mkdir(parents=True)
        trust = ["-A", "-t", "C,,", "-n", "Caddy", "-i", self.root]
        subprocess.run(["certutil", "-d", f"sql:{store}", *trust], check=True)
        return os.environ | {"HOME": str(self.folder / "browser")}

    def stop(self):
        self.process.kill()
        self.process.wait()
