"""Installs the programs that the tests need and pip can't give. Uses only the standard library.

Each function does nothing if its programs are there, or if this isn't Debian or its like. apt
allows one caller at a time, so they must not be run side by side.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import postgres
from environment import TOOLS, program

# The headless shell comes first, as it runs the tests in two thirds of the time.
PACKAGED_CHROMIUMS = ("chromium-headless-shell", "chromium")
CHROMIUMS = (
    *PACKAGED_CHROMIUMS,
    *("chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
UNPACKED = TOOLS / "debian"


def _apt(*arguments: str, cwd: str | None = None) -> None:
    # SYSTEMD_OFFLINE keeps a package from starting its service.
    quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "SYSTEMD_OFFLINE": "1"}
    command = ["apt-get", "-qq", *arguments]
    done = subprocess.run(command, cwd=cwd, env=quietly, capture_output=True, text=True)
    if done.returncode:
        print(f"{' '.join(command)} failed:\n{done.stderr}", file=sys.stderr)


@cache
def _may_use_apt() -> bool:
    """If so, its lists are brought up to date, once."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    _apt("update")
    return True


def _install(*packages: str) -> None:
    if packages and _may_use_apt():
        _apt("install", "--yes", "--no-install-recommends", *packages)


def postgresql() -> None:
    if not postgres.find():
        _install("postgresql")


def caddy() -> None:
    """Unpacked and put on the path, since installing it would add a web server to the machine."""
    os.environ["PATH"] += f"{os.pathsep}{UNPACKED / 'usr' / 'bin'}"
    if not shutil.which("caddy") and _may_use_apt():
        with tempfile.TemporaryDirectory() as scratch:
            _apt("download", "caddy", cwd=scratch)
            UNPACKED.mkdir(parents=True, exist_ok=True)
            for package in Path(scratch).glob("*.deb"):
                subprocess.run(["dpkg-deb", "--extract", package, UNPACKED], check=True)


def node() -> None:
    if not shutil.which("npm"):
        _install("nodejs", "npm")


def find_chromium() -> str | None:
    found = filter(None, map(shutil.which, CHROMIUMS))
    return os.environ.get("WARDRUM_BROWSER") or next(found, None)


def chromium() -> bool:
    """Whether there is one now. Playwright's own is the last resort."""
    for package in PACKAGED_CHROMIUMS:
        if not find_chromium():
            _install(package, "fonts-liberation")
    download = [program("playwright"), "install", "chromium"]
    return bool(find_chromium()) or subprocess.run(download).returncode == 0


def firefox_and_webkit() -> None:
    """With a screen for WebKit, and the tool that joins two network namespaces."""
    packages = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "ip": "iproute2"}
    if not shutil.which("firefox"):
        packages["firefox-esr"] = "firefox-esr"
    _install(*(package for name, package in packages.items() if not shutil.which(name)))
