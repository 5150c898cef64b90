"""What the commands do to files: whose they replace, who can read them, and on what disks."""

import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from campaigns.system import private_files, secret_key
from tests.campaigns.exports import carrying
from tests.factories import MemberFactory, put
from tests.server import Server
from tests.visitor import Visitor

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes.")
linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs setpriv, in case this is root.")
# Root writes anywhere, unless it gives that power up.
HUMBLY = ["setpriv", "--bounding-set=-dac_override"] if os.name != "nt" and not os.geteuid() else []


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def entries(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM campaigns_entry").fetchone()[0]


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """An install whose folder was there before, with its latest writes still in the `-wal`."""
    server = Server(tmp_path_factory.mktemp("killed"), "--demo").migrated()
    server.data.chmod(0o755)
    with server:
        gm = Visitor(server.url).enter(server.links["GM"])
        for _ in range(5):
            gm.tap(f"{gm.table}roll/", roll="d6")
        ((server.entries,),) = server.sql("SELECT count(*) FROM campaigns_entry")
    assert (server.data / "wardrum.sqlite3-wal").stat().st_size
    return server


@pytest.fixture
def laptop(killed, tmp_path):
    laptop = Server(tmp_path)
    shutil.copytree(killed.data, laptop.data)
    return laptop


class TestExporting:
    def export(self, gm, file):
        call_command("export_campaign", gm.campaign.pk, file)
        return json.loads(file.read_bytes())

    @posix
    def test_it_replaces_its_own_earlier_file_and_only_its_owner_reads_it(self, gm, tmp_path):
        (file := tmp_path / "nightly.json").touch(mode=0o644)
        assert "campaigns.entry" not in self.export(gm, file)["tables"]
        gm.tap("roll", roll="d6")
        self.export(gm, file)
        put(gm.campaign, name="Renamed")
        (link := tmp_path / "link").symlink_to(file)
        assert self.export(gm, link)["name"] == "Renamed"
        file.write_bytes(file.read_bytes()[:300])  # As a full disk left it.
        assert self.export(gm, file)["name"] == "Renamed"
        assert mode(file) == 0o600
        assert sorted(tmp_path.iterdir()) == [link, file]

    def test_a_copy_does_not_replace_an_original_that_has_played_on(self, gm, tmp_path):
        gm.tap("roll", roll="d6")
        copy = carrying.imported(gm, carrying.exported(gm))
        gm.tap("roll", roll="d8")
        original = self.export(gm, file := tmp_path / "nightly.json")
        with pytest.raises(CommandError, match="would be lost"):
            self.export(copy, file)
        assert json.loads(file.read_bytes()) == original

    def test_it_replaces_nothing_else(self, gm, hero, tmp_path):
        namesake = type(gm)(MemberFactory(role="gm", campaign__name=gm.campaign.name))
        for each in (gm, namesake):
            each.tap("roll", roll="d6")
        for theirs in [
            b"My notes",
            b"SQLite format 3\0",
            b'{"name": "wardrum"}',
            gm.get("export-character", "sheet", hero).content,
            namesake.get("export-campaign").content,
        ]:
            (file := tmp_path / "taken").write_bytes(theirs)
            with pytest.raises(CommandError, match="would be lost"):
                self.export(gm, file)
            assert file.read_bytes() == theirs

    @pytest.mark.same_on_any_database
    def test_it_leaves_the_files_of_any_install_alone(self, gm, killed):
        for name in ("wardrum.sqlite3", "wardrum.sqlite3-journal", "lock.sqlite3", "secret-key"):
            with pytest.raises(CommandError, match="Wardrum's own files"):
                self.export(gm, killed.data / name)

    def test_it_reads_one_moment_and_neither_waits_for_a_writer_nor_stops_one(self, laptop):
        script = """if True:
            import sqlite3
            from django.db import connection
            from campaigns.exports.exporting import campaign_file
            other = sqlite3.connect(connection.settings_dict["NAME"], timeout=0)
            def meddle(execute, sql, *rest):
                if 'FROM "sheets_creature"' in sql:
                    other.execute("UPDATE sheets_creature SET name = 'Meddled'")
                    other.commit()
                return execute(sql, *rest)
            with connection.execute_wrapper(meddle):
                print(b"Meddled" in campaign_file(Campaign.objects.get()))
            print(Creature.objects.first().name)
        """
        assert laptop.do("shell", "-v0", "-c", script).split() == ["False", "Meddled"]


class TestBackingUp:
    def test_it_replaces_its_own_earlier_file_and_nothing_else(self, laptop, killed, tmp_path):
        laptop.do("backup", nightly := tmp_path / "nightly")
        laptop.do("backup", nightly)
        with closing(sqlite3.connect(recipes := tmp_path / "recipes.db")) as theirs:
            theirs.execute("CREATE TABLE recipes (name)")
        plain_copy = shutil.copy(killed.data / "wardrum.sqlite3", tmp_path / "plain")
        (laptop.data / "secret-key").write_text("Now it is another install.")
        for file in (recipes, plain_copy, nightly):
            before = file.read_bytes()
            assert "would be lost" in laptop.run("backup", file).stderr
            assert file.read_bytes() == before

    def test_it_still_does_after_a_restore_has_changed_the_key(self, laptop, tmp_path):
        laptop.do("backup", moved := tmp_path / "moved")
        (laptop.data / "secret-key").write_text("Now it is another install.")
        laptop.do("backup", tmp_path / "nightly")
        assert "another install" in laptop.do("restore", moved)
        laptop.do("backup", tmp_path / "nightly")

    @linux
    def test_it_works_from_a_read_only_disk(self, laptop, killed, tmp_path):
        (laptop.data / "wardrum.sqlite3-shm").unlink()
        for path in [*laptop.data.rglob("*"), laptop.data]:
            path.chmod(0o500)
        result = laptop.run("backup", tmp_path / "saved", through=HUMBLY)
        assert result.returncode == 0, result.stderr
        assert entries(tmp_path / "saved") == killed.entries

    @linux
    def test_it_works_from_a_full_disk(self, killed, tmp_path):
        unshare = ["unshare", "--map-root-user", "--mount"]
        if subprocess.run([*unshare, "mount", "-t", "tmpfs", "none", tmp_path]).returncode:
            pytest.skip("Needs leave to mount a small disk.")
        full = Server(tmp_path)
        full.data.mkdir()
        script = """
            mount -t tmpfs -o size=16m none "$1" && cp "$0"/secret-key "$0"/*3 "$0"/*-wal "$1"
            cat /dev/zero > "$1/filler"; shift; "$@" migrate; "$@" backup "$SAVED"
        """
        full.environment["SAVED"] = str(tmp_path / "saved")
        result = full.run(through=[*unshare, "sh", "-c", script, killed.data, full.data])
        assert "its disk is full" in result.stderr
        assert result.returncode == 0, result.stderr
        assert entries(tmp_path / "saved") == killed.entries


@posix
def test_a_plain_database_is_restored_with_its_latest_writes(killed, tmp_path):
    before = {file: file.read_bytes() for file in killed.data.glob("wardrum.*")}
    other = Server(tmp_path)
    assert "What was here" not in other.do("restore", killed.data / "wardrum.sqlite3")
    assert entries(other.data / "wardrum.sqlite3") == killed.entries
    assert mode(other.data / "wardrum.sqlite3") == 0o600
    assert secret_key.read(other.data) == secret_key.read(killed.data)
    assert {file: file.read_bytes() for file in killed.data.glob("wardrum.*")} == before


@posix
def test_a_new_database_is_private_in_a_folder_that_is_not(tmp_path):
    new = Server(tmp_path)
    new.data.mkdir(mode=0o755)
    new.do("showmigrations", "sessions")
    assert (new.data / "wardrum.sqlite3").stat().st_size
    assert mode(new.data / "wardrum.sqlite3") == 0o600


@posix
def test_the_database_is_private_in_a_folder_that_is_not(killed, laptop):
    def modes(server):
        return [mode(file) for file in server.data.glob("wardrum.*")]

    assert modes(killed) == [0o600] * 3
    for file in laptop.data.glob("wardrum.*"):
        file.chmod(0o644)  # As an earlier release left them.
    laptop.do("version")
    assert modes(laptop) == [0o600] * 3
    assert mode(laptop.data) == 0o755


def test_a_write_that_fails_leaves_the_earlier_file_and_no_draft(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError

    private_files.write(file := tmp_path / "file", b"good")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError):  # noqa: PT011
        private_files.write(file, b"better")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"good"]
