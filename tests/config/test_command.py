"""The `wardrum` command, run for real."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.server import LAN, WARDRUM, Server
from tests.visitor import Visitor


def wardrum(*arguments):
    return subprocess.run(
        [WARDRUM, *map(str, arguments)], capture_output=True, text=True, timeout=90
    )


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo").migrated() as server:
        server.gm = Visitor(server.url).enter(server.links["GM"])
        server.player = Visitor(server.url).enter(server.links["Player"])
        yield server


def test_debug_is_off_and_each_install_has_its_own_private_key(demo, tmp_path):
    script = "from django.conf import settings as s; print(s.DEBUG, s.SECRET_KEY)"
    data = Server(tmp_path).migrated().data
    debug, key = wardrum("shell", "-v0", "-c", script, "--data", data).stdout.split()
    assert (debug, key) == ("False", (data / "secret-key").read_text())
    assert key != (demo.data / "secret-key").read_text()
    assert os.name == "nt" or not (data / "secret-key").stat().st_mode & 0o077


def test_a_busy_port_gets_a_plain_message(demo, tmp_path):
    data = Server(tmp_path).migrated().data
    result = wardrum("--data", data, "--port", demo.port, "--no-browser")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Can't listen on port {demo.port}")


def test_a_data_folder_that_cannot_be_made_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    assert wardrum("--data", tmp_path / "file" / "data").stderr.startswith("Can't keep data in")


@pytest.mark.skipif(sys.platform != "linux", reason="Needs setpriv, in case this is root.")
@pytest.mark.parametrize("name", ["", "wardrum.sqlite3"])
def test_read_only_data_gets_a_plain_message(tmp_path, name):
    server = Server(tmp_path)
    server.data.mkdir()
    (server.data / "secret-key").write_text("key")
    (server.data / "wardrum.sqlite3").touch()
    (server.data / name).chmod(0o500)
    # Root writes anywhere, unless it gives that power up.
    humbly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    said = server.run("--no-browser", "--port", 0, through=humbly).stderr
    assert said.startswith(f"Can't keep data in {server.data / name}: ")


def test_a_second_copy_on_the_same_data_gets_a_plain_message(demo):
    result = demo.run("--no-browser", "--port", 0)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Wardrum is already running with the data in {demo.data}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Several workers need PostgreSQL."),
        ({"WARDRUM_URL": "club.example"}, "WARDRUM_URL must be like https://"),
        ({"database": "mysql://127.0.0.1/wardrum"}, "DATABASE_URL must start with postgres://"),
    ],
)
def test_settings_that_cannot_work_get_a_plain_message(tmp_path, options, message):
    assert Server(tmp_path, **options).run("--workers", 2).stderr.startswith(message)


@pytest.mark.skipif(LAN == "127.0.0.1", reason="Needs a second loopback address.")
def test_it_listens_on_loopback_alone_until_phones_are_let_in(demo):
    def reachable():
        with socket.socket() as phone:
            return phone.connect_ex((LAN, demo.port)) == 0

    gm = demo.gm.again()
    assert not reachable()
    gm.tap(f"{gm.table}players/invitation/", phones="in")
    assert reachable()
    gm.tap(f"{gm.table}players/invitation/", phones="out")
    assert not reachable()


def test_a_players_stream_moves_for_a_public_roll_and_not_for_a_secret(demo):
    stream, gm = demo.player.revisions(), demo.gm.again()
    first = next(stream)
    gm.tap(f"{gm.table}roll/", roll="d6", secret="on")
    gm.tap(f"{gm.table}roll/", roll="d6")
    assert next(stream) == first + 1


def test_pages_catch_up_with_a_write_from_another_process(demo):
    stream = demo.player.revisions()
    first = next(stream)
    script = (
        "from campaigns import runner;"
        "runner.run(Member.objects.first(), lambda act: act.say('From outside'))"
    )
    wardrum("--data", demo.data, "shell", "-c", script)
    assert next(stream) == first + 1


def test_a_stream_ends_when_its_seat_is_taken_away(demo):
    stream = demo.player.revisions()
    next(stream)
    demo.sql("UPDATE campaigns_member SET archived = true WHERE role = 'player'")
    try:
        assert next(stream, "ended") == "ended"
    finally:
        demo.sql("UPDATE campaigns_member SET archived = false")


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process.")
def test_ctrl_c_stops_it_cleanly_with_a_stream_open(tmp_path):
    with Server(tmp_path, "--demo").migrated() as server:
        stream = Visitor(server.url).enter(server.links["Player"]).revisions()
        next(stream)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert server.output.count("\n") == 4
