"""`wardrum` with no command: migrate, listen, say where, and serve."""

import argparse
import errno
import sys
import threading
import webbrowser

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from adventures.sample import sample_campaign
from campaigns.accounts import sign_in_links
from campaigns.backups import folder
from campaigns.backups.schema import Schema, check_encoding
from campaigns.system import key_check, lan, private_files
from campaigns.system.schema_lock import schema_lock
from config import workers
from config.server import LanServer, Server, listeners


def serve(options: argparse.Namespace) -> None:
    if options.workers > 1 and sys.platform == "win32":
        sys.exit("Windows can't reliably share a port between workers. Leave out --workers.")
    if options.workers > 1 and connection.vendor != "postgresql":
        sys.exit("Several workers need PostgreSQL. Set DATABASE_URL, or leave out --workers.")
    _prepare_the_database()
    # "Let phones in" moves one process's sockets, and must not open a way round a proxy.
    can_let_phones_in = options.workers == 1 and not settings.SITE_URL
    open_to_lan = options.lan or (can_let_phones_in and lan.remembered())
    try:
        sockets = listeners(options.port, open_to_lan)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        advice = "Is Wardrum already running? If not, try another --port." if busy else ""
        sys.exit(f"Can't listen on port {options.port}: {error.strerror}. {advice}")

    local = f"http://127.0.0.1:{sockets[0].getsockname()[1]}"
    with schema_lock():
        offered = _links(settings.SITE_URL or local, demo=options.demo)
    connection.close()
    threading.Thread(target=folder.back_up_daily, daemon=True).start()

    def announce() -> None:
        print(_greeting(local, offered), flush=True)
        if not options.no_browser and not settings.SITE_URL:
            first = next(iter(offered.values()), f"{local}/")
            threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()

    if options.workers > 1:
        announce()
        workers.supervise(options.workers, sockets)
    else:
        server = LanServer(sockets, open_to_lan) if can_let_phones_in else Server(sockets)
        server.on_ready = announce
        server.run()


def _prepare_the_database() -> None:
    check_encoding(connection)
    with schema_lock():
        schema = Schema(connection)
        key_check.check()
        if schema.is_behind:
            call_command("migrate", verbosity=0, interactive=False)
        key_check.record(settings.SECRET_KEY)


def _links(site: str, *, demo: bool) -> dict[str, str]:
    paths: dict[str, str] = {}
    if demo:
        gm, player = sample_campaign.install()
        paths |= {
            "GM": sign_in_links.sign_in_link(gm),
            "Player": sign_in_links.sign_in_link(player),
        }
    if set_up := sign_in_links.set_up_link():
        paths["Set up"] = set_up
    return {label: site + path for label, path in paths.items()}


def _greeting(local: str, offered: dict[str, str]) -> str:
    lines = [f"Wardrum is at {local}/ with its data in {settings.DATA}. Ctrl-C stops it."]
    file = settings.DATA / "set-up-link"
    file.unlink(missing_ok=True)
    for label, link in offered.items():
        if label == "Set up" and settings.SITE_URL:  # A server's output is its log.
            private_files.write(file, f"{link}\n".encode())
            lines.append(f"The link that sets it up is in {file}.")
        else:
            lines.append(f"{label}: {link}")
    return "\n".join(lines)
