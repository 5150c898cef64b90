"""A fight that release 0.1.0 left in mid-phase plays on, from its database or its export.

Its files were written by that release: the sample, with a spell begun, two lines ticked off and
two moved up. `as-shown.json` has what its pages showed, and the cookies of two who were signed in.
The secret key in the backup never served a real install.
"""

import json
import re
from html import unescape

from django.urls import reverse

from campaigns.models import Entry
from encounters.models import Deed
from rules.combat.now_line import LineId
from spellbooks.models import Casting
from tests.campaigns.exports.carrying import assert_same, exported, imported, tracker_of
from tests.releases import kept
from tests.server import Server
from tests.visitor import Visitor

FOLDER = kept.FOLDER / "mid-fight-0.1.0"
SHOWN = json.loads((FOLDER / "as-shown.json").read_text(encoding="utf-8"))


def now_list(page):
    return [unescape(name) for name in re.findall(r'id="(?:line|deed)-.*?<b>(.*?)</b>', page, re.S)]


def signed_in(server, who):
    visitor = Visitor(server.url)
    visitor.cookies = dict(SHOWN["cookies"][who])
    return visitor


def test_its_database_sign_ins_and_addresses(tmp_path):
    server = Server(tmp_path)
    kept.lay_in_place(FOLDER / "backup.sqlite3.xz", server)
    server.sql("UPDATE sheets_adventurer SET character_class = 'halfling' WHERE id = 1")
    server.sql("UPDATE sheets_adventurer SET ancestry = 'Stout halfling' WHERE id = 2")
    with server:
        # It plays as it did: with no rests, and no bonuses that its sheets lacked (K2, K4).
        assert server.sql("SELECT DISTINCT rests_and_rations FROM campaigns_campaign") == [("off",)]
        bonuses = server.sql("SELECT xp_bonus, missile_bonus FROM sheets_adventurer ORDER BY id")
        assert bonuses[:3] == [(0, 0), (0, 0), (0, None)]

        gm, tracker = signed_in(server, "gm"), SHOWN["tracker"]
        assert "Round 1" in signed_in(server, "guest").get("/c/1/fight/")
        for address in SHOWN["pages"]:
            gm.get(address)
            assert gm.path != reverse("sign-in"), address
        assert now_list(gm.get(tracker)) == SHOWN["now_list"]

        ((last,),) = server.sql("SELECT max(id) FROM campaigns_entry")
        page = gm.tap(reverse("undo", args=[1, last]))
        assert now_list(page) == SHOWN["now_list_after_undo"]

        seen = re.search(r'name="seen"\s+value="(.*?)"', page)[1]
        page = gm.tap(reverse("next", args=[1, 1]), seen=seen)
        assert now_list(page) == ["Ysolde casts Darkness"]


def test_its_export(gm):
    gm = imported(gm, (FOLDER / "export.json").read_bytes())
    fight = tracker_of(gm)
    gm.page = gm.url("tracker", fight.pk)
    assert now_list(gm.get("tracker", fight.pk).text) == SHOWN["now_list"]

    begun, _, grapple = Deed.objects.filter(fight=fight.pk).order_by("pk")
    casting = Casting.objects.get(campaign=gm.campaign)
    assert begun.line_id == LineId("begin", group=fight.group("Ysolde").pk, casting=casting.pk)
    goblin, dob = fight.ids("Goblin 25", "Dob")
    assert grapple.line_id == LineId("grapple", tier=2, leader=goblin, creature=dob)

    again = exported(gm)
    assert_same(again, exported(imported(gm, again)))

    moved = Entry.objects.filter(campaign=gm.campaign, kind="action").latest("pk")
    assert now_list(gm.undo(moved).text) == SHOWN["now_list_after_undo"]
