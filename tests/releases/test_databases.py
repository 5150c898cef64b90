"""Every release's database still opens with all its rows, and can be played on."""

import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest
from django.conf import settings
from django.utils.html import strip_tags

from tests.releases import kept
from tests.releases.browsing import browse
from tests.server import Server
from tests.visitor import Visitor

OUR_TABLES = tuple(f"{app}_" for app in settings.INSTALLED_APPS if "." not in app)


def test_this_release_has_kept_a_database_and_an_export():
    assert version("wardrum") in kept.RELEASES
    databases = {kept.FOLDER / kept.DATABASE.format(release) for release in kept.RELEASES}
    assert set(kept.FOLDER.glob(kept.DATABASE.format("*"))) == databases


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        counts = {
            table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for (table,) in tables
            if table.startswith(OUR_TABLES)
        }
    return {table: count for table, count in counts.items() if count}


def check_nobody_is_signed_out(server):
    for (session,) in server.sql("SELECT session_key FROM django_session"):
        visitor = Visitor(server.url)
        visitor.cookies[settings.SESSION_COOKIE_NAME] = session
        visitor.get("/")
        assert not visitor.path.startswith("/sign-in/")


@pytest.mark.parametrize("release", kept.RELEASES)
def test_it_migrates_and_opens(release, tmp_path, database):
    if database and release != kept.RELEASES[-1]:
        pytest.skip("A backup is upgraded as SQLite before any of it reaches PostgreSQL.")
    server = Server(tmp_path, "--demo", database=database)
    # SQLite is upgraded where it lies. PostgreSQL takes the same file as a backup.
    file = kept.lay_in_place(kept.FOLDER / kept.DATABASE.format(release), server)
    rows = rows_in(file)
    if database:
        server.do("restore", file)
    with server:
        for table, count in rows.items():
            assert server.sql(f"SELECT count(*) FROM {table}")[0][0] >= count, table
        check_nobody_is_signed_out(server)

        gm = Visitor(server.url).enter(server.links["GM"])
        assert {"sheet", "gear", "log"} <= browse(gm.get, gm.table, of_each_route=1)
        assert "Goblin 30" in gm.get(f"{gm.table}fight/")
        assert "Bog hound" in gm.get("/bestiary/?q=bog")
        assert "Ysolde takes 4 damage" in strip_tags(gm.get(f"{gm.table}log/"))
        ysolde = "SELECT hp FROM sheets_creature WHERE name = 'Ysolde'"
        ((hurt,),) = server.sql(ysolde)
        ((last,),) = server.sql("SELECT max(id) FROM campaigns_entry WHERE campaign_id = 1")
        gm.tap(f"{gm.table}log/{last}/undo/")
        assert server.sql(ysolde) == [(hurt + 4,)]

        player = Visitor(server.url)
        link = server.links["Player"].removeprefix(server.url)
        player.get(link)
        player.get(link, {})
        assert "Korga" in player.get("/solo/")
