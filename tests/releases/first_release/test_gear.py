"""Gear that release 0.1.0 stored, misreadings and all, changes nobody's figures.

Its files were written by that release, and `as-shown.json` has the figures that it worked out.
The secret key in the backup never served a real install.
"""

import json

import pytest

from campaigns.models import Entry
from campaigns.system import secret_key
from rules.weapons import WeaponUse
from sheets import stats
from sheets.display.weapons import weapon_line
from sheets.models import Creature, Item
from tests.campaigns.exports.carrying import imported
from tests.factories import fresh, put
from tests.releases import kept
from tests.server import Server

pytestmark = pytest.mark.same_on_any_database

FOLDER = kept.FOLDER / "gear-0.1.0"
SHOWN = json.loads((FOLDER / "as-shown.json").read_text(encoding="utf-8"))


def figures(gm):
    party = stats.load(Creature.objects.filter(campaign=gm.campaign), fresh(gm.campaign))
    assert not any(who.load for who in party)
    return {
        who.creature.name: {
            "ac": who.ac,
            "saves": [[target, who.save_bonus(name)] for name, target in who.saves.items()],
            "attacks": {w.name: weapon_line(w) for w in who.weapons if w.use != WeaponUse.THROWN},
        }
        for who in party
    }


@pytest.fixture
def table(gm):
    return imported(gm, (FOLDER / "export.json").read_bytes())


def test_its_export_keeps_every_figure_whatever_is_then_used(table):
    assert figures(table) == SHOWN
    for who in stats.load(Creature.objects.filter(campaign=table.campaign), table.campaign):
        table.tap("attack", who.creature, weapon=who.weapons[0].key)
    assert figures(table) == SHOWN


def test_its_database_keeps_every_figure(gm, tmp_path, database):
    server = Server(tmp_path, database=database)
    server.data.mkdir()
    backup = kept.unpack(FOLDER / "backup.sqlite3.xz", tmp_path / "backup")
    export = tmp_path / "export.json"
    server.do("restore", backup)
    assert secret_key.read(server.data) == kept.key_in(backup)  # So nobody is signed out.
    server.do("export_campaign", "Packs", export)
    assert figures(imported(gm, export.read_bytes())) == SHOWN
    assert Item.objects.get(name="Lantern (hooded)").purpose == "lantern"
    assert Item.objects.get(name="Potion of healing").spell == "potion-of-healing"


def test_what_it_mistook_now_works(table):
    def item(name):
        return Item.objects.get(name=name)

    table.undo(Entry.objects.filter(campaign=table.campaign, kind="action").latest("pk"))
    assert item("Wands of fear").charges == 7
    potion = item("Potion of healing")
    put(potion.owner, hp=1)
    table.roll([2], "use-item", potion)
    assert fresh(potion.owner).hp == 4
    pip = item("Sling").owner
    table.tap("attack", pip, weapon=f"item:{item('Sling').pk}")
    table.tap("light-item", item("Lantern (hooded)"))
    names = ("Ioun stone", "Sling stones", "Oil of slipperiness", "Flasks of oil")
    assert [item(name).quantity for name in names] == [1, 11, 1, 1]
    table.tap("wear-item", item("Ring of protection"), worn="yes")
    table.tap("wear-item", item("Arrows"), worn="yes")
    table.edit("sell", item("Ruby"))
    assert "for 500 gp" in table.said
    now = figures(table)
    assert now["Pip"]["ac"] == SHOWN["Pip"]["ac"] + 1
    assert now["Brannoc"]["attacks"]["Long bow"] == "+4 to hit, 1d6+2"
