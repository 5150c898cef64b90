"""What differs on Windows, macOS and other PostgreSQL clusters, as far as it can be staged here."""

import asyncio
import os
import socket
import sqlite3
import sys
import tempfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath
from unittest import mock

import pytest
import uvicorn
from django.db import connection

from campaigns.backups import sqlite_files
from campaigns.system import private_files, secret_key
from config import data, serve_command, server
from tests.databases import new_postgres
from tests.server import Server


def test_it_starts_when_its_output_cannot_spell_its_folder(tmp_path):
    (folder := tmp_path / "Данные").mkdir()
    with Server(folder, PYTHONIOENCODING="cp1252").migrated() as started:
        assert "\\u0414" in started.output
        assert "Backed up" in started.do("backup", folder / "копия")


def test_a_postgres_database_that_is_not_utf8_is_refused_with_the_way_out(database, tmp_path):
    ascii_only = Server(tmp_path, database=new_postgres("ENCODING SQL_ASCII TEMPLATE template0"))
    said = ascii_only.run("--demo", "--no-browser", "--port", 0).stderr
    assert said.startswith("The database at DATABASE_URL is in SQL_ASCII")
    assert "--encoding UTF8 --template template0" in said
    assert ascii_only.sql("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own setting.")
def test_sqlite_is_told_to_flush_the_drive_itself(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_macos_a_file_is_flushed_to_the_drive_itself(tmp_path):
    fcntl = mock.Mock()
    with mock.patch.dict(sys.modules, fcntl=fcntl), mock.patch.object(sys, "platform", "darwin"):
        private_files.write(tmp_path / "file", b"words")
    assert fcntl.fcntl.call_args_list == [mock.call(mock.ANY, fcntl.F_FULLFSYNC)] * 2


def test_it_serves_on_the_selector_loop_whatever_uvicorn_would_pick(monkeypatch):
    async def note_the_loop(self, sockets=None):
        loops.append(type(asyncio.get_running_loop()))

    class Proactor(asyncio.SelectorEventLoop):
        pass

    loops = []
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", lambda self: Proactor, raising=False)
    monkeypatch.setattr(server.Server, "serve", note_the_loop)
    with socket.socket() as unused, ThreadPoolExecutor() as pool:  # Playwright's loop may be here.
        pool.submit(server.Server([unused]).run).result()
    assert loops == [asyncio.SelectorEventLoop]


def test_windows_is_told_that_it_cannot_have_workers():
    with mock.patch.object(sys, "platform", "win32"), pytest.raises(SystemExit, match="Windows"):
        serve_command.serve(Namespace(workers=2))


def test_a_database_on_a_network_path_is_copied(tmp_path, monkeypatch):
    share = PureWindowsPath(r"\\nas\games\wardrum.sqlite3")
    monkeypatch.setattr(Path, "as_uri", lambda path: share.as_uri())
    with closing(sqlite3.connect(tmp_path / "live")) as live:
        live.execute("CREATE TABLE kept (a)")
    sqlite_files.copy_open(tmp_path / "live", tmp_path / "copy")
    assert b"kept" in (tmp_path / "copy").read_bytes()


@pytest.mark.parametrize("write", [data.check_writable, secret_key.read])
def test_a_folder_that_windows_denies_is_tried_only_once(write, tmp_path):
    """There, `tempfile` takes a denial for a name in use, and tries two thousand million more."""
    deny = mock.Mock(side_effect=PermissionError(13, "Access is denied"))
    windows = Namespace(**vars(os) | {"name": "nt", "open": deny, "mkdir": deny})
    with (
        mock.patch.object(tempfile, "_os", windows),
        mock.patch.object(Path, "mkdir", deny),
        pytest.raises(PermissionError),
    ):
        write(tmp_path)
    assert deny.call_count == 1
