"""The `wardrum` command: serves the app, or runs a management command."""

import argparse
import contextlib
import gc
import io
import os
import shutil
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError, connection

from campaigns.system import private_files, secret_key
from config import data
from rules.refusal import Refusal

DEFAULT_PORT = 8420
MB = 1024 * 1024
FULL = "its disk is full. Make room, or run `wardrum backup FILE` to another disk."
# These open no database, or must work on one that this release otherwise refuses.
UNGUARDED = {
    *("help", "version", "check", "makemigrations", "read_monsters", "check_gamebook"),
    *("read_adventure", "read_tables", "backup", "restore"),
}


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def _workers(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 64:
        raise argparse.ArgumentTypeError(f"workers are a number from 1 to 64, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wardrum",
        description="Serve Wardrum, or run a management command (see `wardrum help`).",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--data", metavar="DIR", help="default: $WARDRUM_DATA, else your user data folder")
    add("--port", metavar="N", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    add("--lan", action="store_true", help="let phones in for this run")
    add("--workers", metavar="N", type=_workers, default=1, help="processes; needs PostgreSQL")
    add("--no-browser", action="store_true", help="don't open a browser")
    add("--demo", action="store_true", help="add the sample campaign and print links into it")
    add("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="any manage.py command")
    return parser


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe or a log on Windows is in a code page, which can't spell every path or name.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args()
    # --data may also follow a command's name.
    late = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    late.add_argument("--data", default=options.data)
    chosen, command = late.parse_known_args(options.command)
    if chosen.data:
        os.environ["WARDRUM_DATA"] = chosen.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        if not secret_key.from_environment():
            secret_key.read(data.folder())
        if command[:1] != ["backup"]:  # It is wanted most when this disk is full or failing.
            data.check_writable(data.folder())
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Can't keep data in {_place(error)}: {error.strerror}. Try another --data.")
    try:
        _set_up_django()
        if command:
            _manage(command)
        else:
            _serve(options)
    except (ImproperlyConfigured, Refusal, CommandError) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        where = f"in {data.folder()}" if connection.vendor == "sqlite" else "at DATABASE_URL"
        is_full = connection.vendor == "sqlite" and shutil.disk_usage(data.folder()).free < MB
        sys.exit(f"Can't use the database {where}: {FULL if is_full else str(error).strip()}")


def _set_up_django() -> None:
    """Nothing that it makes is garbage, and looking for some would take a quarter of the time."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()


def _place(error: OSError) -> str:
    """The file that failed, or the folder if that was only a draft in it."""
    return str(error.filename or data.folder()).partition(f"{os.sep}{private_files.DRAFT}")[0]


def _manage(command: list[str]) -> None:
    from campaigns.backups.schema import Schema, check_encoding
    from campaigns.system import key_check

    if command[0] not in UNGUARDED:
        check_encoding(connection)
        Schema(connection)  # Refuses a newer release's data.
        if command[0] != "accept_key":
            key_check.check()
    execute_from_command_line(["wardrum", *command])


def _serve(options: argparse.Namespace) -> None:
    from config.serve_command import serve

    try:
        with data.claim(data.folder()), contextlib.suppress(KeyboardInterrupt):
            serve(options)
    except data.InUse:
        sys.exit(
            f"Wardrum is already running with the data in {data.folder()}. "
            "Use that one, stop it, or try another --data."
        )
