"""`backup` and `restore`, run for real beside a running server."""

import os
import re
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.hosting.blows import FULL, Blows
from tests.server import Server, eventually
from tests.visitor import Visitor

NEWER = (
    "INSERT INTO django_migrations (app, name, applied) "
    "VALUES ('sheets', '9999_future', '2100-01-01 00:00:00')"
)
KEEP_AN_UPLOAD = "from campaigns.system.temporary import put; put('upload', b'Waiting' * 9, 999)"


@pytest.fixture(scope="module")
def blows(demo):
    return Blows(demo, "Brannoc", "Fenn")


@pytest.fixture(scope="module")
def backup(demo, blows, tmp_path_factory):
    """Taken in the thick of play."""
    file, done = tmp_path_factory.mktemp("backup") / "backup.sqlite3", threading.Event()

    def play():
        for n in range(5000):
            blows.strike(n)
            if done.wait(0.02):
                return

    blows.strike("first")
    demo.do("shell", "-c", KEEP_AN_UPLOAD)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            demo.do("backup", file)
        finally:
            done.set()
        playing.result()
    blows.strike("last")
    return file


def contents(file):
    """Every row, but for what a restore is meant to change."""
    with closing(sqlite3.connect(file)) as copy:
        copy.row_factory = sqlite3.Row
        listed = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: [
                {name: value for name, value in dict(row).items() if "revision" not in name}
                for row in copy.execute(f"SELECT * FROM {table} ORDER BY rowid")
            ]
            for (table,) in listed
            if table not in ("sqlite_sequence", "django_migrations")
        }


def test_a_backup_taken_during_play_moves_an_install_to_an_empty_laptop(backup, blows, tmp_path):
    laptop = Server(tmp_path)
    laptop.do("restore", backup)
    landed = blows.landed(laptop)
    assert "first" in landed
    assert "last" not in landed
    with laptop:
        gm = Visitor(laptop.url)
        gm.cookies = blows.gm.cookies
        assert "Goblin 30" in gm.get(f"{blows.gm.table}fight/")


def test_a_backup_carries_no_waiting_upload(backup):
    assert b"Waiting" * 9 not in backup.read_bytes()


def test_a_restore_brings_back_every_row_and_open_pages_follow(demo, backup, blows, tmp_path):
    stream = blows.gm.revisions()
    seen = next(stream)
    ((last_id,),) = demo.sql("SELECT max(id) FROM campaigns_entry")
    sheet = f"{blows.gm.table}sheets/{blows.victims[0]}/"
    hp_left = f'value="{FULL - len(blows.landed())}"'
    assert hp_left in blows.gm.again().get(sheet)
    demo.do("restore", backup)
    assert next(stream) > seen
    assert hp_left not in blows.gm.again().get(sheet)

    demo.do("backup", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(backup)
    (kept,) = demo.data.glob("backups/before-restore-*")
    assert contents(kept)["campaigns_entry"][-1]["key"].endswith("blow-last")

    blows.strike("after")
    assert {"after", "last"} & blows.landed() == {"after"}
    assert demo.sql("SELECT max(id) FROM campaigns_entry")[0][0] > last_id
    demo.do("export_campaign", "The Sunken Stair", tmp_path / "stair.json")
    assert "Imported" in demo.do("import_campaign", tmp_path / "stair.json")


@pytest.mark.same_on_any_database
@pytest.mark.parametrize("fault", ["cut short", "empty", "newer"])
def test_a_bad_backup_is_refused_and_changes_nothing(demo, backup, blows, tmp_path, fault):
    bad, landed = shutil.copy(backup, tmp_path / "bad"), blows.landed()
    if fault == "newer":
        with closing(sqlite3.connect(bad)) as copy, copy:
            copy.execute(NEWER)
    else:
        bad.write_bytes(backup.read_bytes()[: 0 if fault == "empty" else 100_000])
    said = demo.run("restore", bad).stderr
    assert ("made by a newer Wardrum" if fault == "newer" else "isn't a Wardrum backup") in said
    assert blows.landed() == landed


@pytest.mark.same_on_any_database
def test_a_backup_overwrites_only_a_backup(demo, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Mine")
    assert "isn't a backup" in demo.run("backup", notes).stderr
    assert notes.read_text() == "Mine"
    assert "Choose another name" in demo.run("backup", demo.data / "wardrum.sqlite3").stderr
    assert "Give the name of a file" in demo.run("backup", demo.data).stderr


@pytest.mark.same_on_any_database
def test_an_empty_install_never_overwrites_a_backup(demo, backup, tmp_path):
    good, emptied = shutil.copy(backup, tmp_path / "good"), Server(tmp_path)
    emptied.data.mkdir()
    shutil.copy(demo.data / "secret-key", emptied.data)
    assert "nothing here to back up" in emptied.run("backup", good).stderr
    assert good.read_bytes() == backup.read_bytes()


@pytest.mark.same_on_any_database
def test_a_damaged_database_is_set_aside_by_a_restore(backup, blows, tmp_path):
    laptop = Server(tmp_path)
    laptop.data.mkdir()
    (laptop.data / "wardrum.sqlite3").write_text("rubbish" * 1000)
    assert laptop.run("--no-browser", "--port", 0).stderr.startswith("Can't use the database")
    laptop.do("restore", backup)
    assert "first" in blows.landed(laptop)
    assert next(laptop.data.glob("backups/damaged-*")).read_text().startswith("rubbish")


def test_a_running_server_backs_itself_up(demo):
    (daily,) = eventually(lambda: list(demo.data.glob("backups/daily-*")))
    assert contents(daily)["campaigns_campaign"][0]["name"] == "The Sunken Stair"


def test_only_the_owner_downloads_a_backup_and_the_admin_says_when(demo, blows, tmp_path):
    page, gm = "/admin/campaigns/install/", blows.gm
    demo.sql("UPDATE campaigns_user SET is_staff = true")
    assert gm.again().open(f"{page}backup/", {}).status == 403
    demo.sql("UPDATE campaigns_user SET is_superuser = true")
    assert gm.again().open(f"{page}backup/").status == 405

    began = datetime.now(UTC).replace(second=0, microsecond=0)
    (tmp_path / "download").write_bytes(gm.again().open(f"{page}backup/", {}).read())
    assert contents(tmp_path / "download")["campaigns_campaign"][0]["name"] == "The Sunken Stair"
    for daily in eventually(lambda: list(demo.data.glob("backups/daily-*"))):
        os.utime(daily, (0, 0))
    said = re.search(r"Last backup: (.*) UTC", gm.again().get(page))[1]
    assert datetime.strptime(said, "%d %B %Y, %H:%M").replace(tzinfo=UTC) >= began


def test_a_migration_is_backed_up_first_and_newer_data_is_refused(demo, blows):
    demo.kill()
    demo.sql("DROP TABLE django_session")
    demo.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    demo.start().kill()
    (kept,) = demo.data.glob("backups/before-migration-*")
    assert "django_session" not in contents(kept)
    assert contents(kept)["campaigns_entry"]
    assert demo.sql("SELECT count(*) FROM django_session") == [(0,)]

    demo.sql(NEWER)
    for command in (["--no-browser", "--port", 0], ["migrate"]):
        assert demo.run(*command).stderr.startswith("This data was made by a newer Wardrum")
