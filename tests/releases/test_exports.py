"""Every release's export still opens with all its rows, and can be played on and undone."""

import io
import json

import pytest
from django.core.management import call_command

from campaigns.models import Entry, Member
from encounters.models import Fight
from tests.campaigns.exports.carrying import assert_same, exported, imported
from tests.fights import Tracker
from tests.releases import kept
from tests.releases.browsing import browse
from tests.seat import Seat


def reader(seat):
    def read(address):
        response = seat.client.get(address, follow=True)
        assert response.status_code == 200, address
        return response.text if response["Content-Type"].startswith("text/html") else ""

    return read


@pytest.fixture(params=kept.RELEASES)
def file(request):
    return kept.FOLDER / kept.EXPORT.format(request.param)


@pytest.fixture
def gm(db, file):
    said = io.StringIO()
    call_command("import_campaign", file, stdout=said)
    assert "/enter/" in said.getvalue()
    return Seat(Member.objects.get(role="gm"))


def test_it_keeps_its_rows_and_its_fight_goes_on(gm, file, tmp_path):
    call_command("export_campaign", "the sunken stair", tmp_path / "again", stdout=io.StringIO())
    again = (tmp_path / "again").read_bytes()
    now = json.loads(again)["tables"]
    now["campaigns.entry"].pop()  # The import's own.
    for table, rows in json.loads(file.read_bytes())["tables"].items():
        assert len(now[table]) == len(rows), table

    fight = Tracker.resumed(gm, Fight.objects.get(state="running"))
    assert "Lurker in the Well" in gm.read("tracker", fight.pk)
    assert "Lurker" not in Seat(Member.objects.get(role="player")).read("fight")
    fight.next()
    again = exported(gm)
    assert_same(again, exported(imported(gm, again)))


@pytest.mark.same_on_any_database
def test_its_pages_open_and_its_log_is_undone_and_redone(gm):
    assert {"sheet", "gear", "log"} <= browse(reader(gm), gm.page, of_each_route=16)
    fight = gm.url("tracker", Fight.objects.get(state="running"))
    actions = Entry.objects.filter(kind="action").order_by("pk")
    gm.undo(actions.first(), and_later="yes")
    assert gm.client.get(fight).status_code == 404
    gm.tap("redo", gm.last)
    assert "Lurker in the Well" in reader(gm)(fight)
