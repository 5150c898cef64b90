"""Every release's database still opens, and can be played on."""

import lzma
from importlib.metadata import version
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from tests.server import Server
from tests.visitor import Visitor

KEPT = sorted(Path(__file__).parent.glob("database-*.sqlite3.xz"))


def test_this_release_has_kept_one():
    assert f"database-{version('wardrum')}.sqlite3.xz" in [file.name for file in KEPT]


@pytest.mark.parametrize("kept", KEPT, ids=lambda file: file.name)
def test_it_migrates_and_opens(kept, tmp_path, database):
    server = Server(tmp_path, "--demo", database=database)
    server.data.mkdir()
    # SQLite is upgraded where it lies. PostgreSQL takes the same file as a backup.
    file = server.data / "wardrum.sqlite3"
    file.write_bytes(lzma.decompress(kept.read_bytes()))
    if database:
        server.do("restore", file)
    with server:
        gm = Visitor(server.url).enter(server.links["GM"])
        assert "Goblin 30" in gm.get(f"{gm.table}fight/")
        assert server.sql("SELECT DISTINCT rests_and_rations FROM campaigns_campaign") == [("off",)]
        assert "Bog hound" in gm.get("/bestiary/?q=bog")
        assert "Ysolde takes 4 damage" in strip_tags(gm.get(f"{gm.table}log/"))
        ((last,),) = server.sql("SELECT max(id) FROM campaigns_entry")
        gm.tap(f"{gm.table}log/{last}/undo/")
        assert server.sql("SELECT hp FROM sheets_creature WHERE name = 'Ysolde'") == [(9,)]

        player = Visitor(server.url)
        link = server.links["Player"].removeprefix(server.url)
        player.get(link)
        player.get(link, {})
        assert "Korga" in player.get("/solo/")
