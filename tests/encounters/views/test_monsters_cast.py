"""A monster's spells, from a paste to the bestiary, the tracker and back out."""

import re

import pytest
from django.urls import reverse

from encounters.models import Monster
from tests.encounters.bestiary.test_views import bring, finish
from tests.factories import MonsterFactory
from tests.fights import Tracker
from tests.seat import fields, text
from tests.spellbooks.casting import ready

pytestmark = pytest.mark.same_on_any_database

WITCH = "Witch: AC 8, HD 3, ML 8\nSpells: sleep, web x2, hex"
SPELLS = ["Sleep", "Web", "Web", "hex"]
# As release 0.1.0 stored it, with the spells among its notes.
OLD_FINGERPRINT = "6dbf8e13d10cafb12abde702a59f93c0a43e91091ad9ca09bc0cd33701f71856"


def castings(creature):
    return {name: spell.castings for name, spell in ready(creature).items()}


def test_the_bestiary_previews_stores_and_edits_them(gm):
    shown = text(bring(gm, f"{WITCH}\n\nImp: AC 5, HD 2"))
    assert "Spells: Sleep Web ×2 hex (not on the list)" in shown
    finish(gm)
    witch = Monster.objects.get(name="Witch")
    assert witch.spells == SPELLS
    url = reverse("edit-monster", args=[witch.pk])
    form = fields(gm.client.get(url))
    assert form["spells"] == ["Sleep, Web ×2, hex"]
    refused = gm.client.post(url, form | {"spells": "sleep x100"})
    assert "99 spells at most" in text(refused)
    assert fields(refused)["spells"] == ["sleep x100"]
    gm.client.post(url, form | {"spells": "fireball, smoke and mirrors", "caster_level": 7})
    spells = ready(Tracker(gm, "witch").creature("Witch"))
    assert list(spells) == ["Smoke and mirrors", "Fire Ball"]
    assert spells["Fire Ball"].power.level == 7


def test_they_go_out_in_the_csv_and_come_back(gm):
    notes = "Spells: knock, if you like."
    MonsterFactory(owner=gm.member.user, name="Witch", spells=SPELLS, caster_level=7, special=notes)
    sheet = gm.client.get(reverse("download-bestiary")).content
    assert "1 ready" not in text(bring(gm, mine=sheet))
    Monster.objects.update(spells=[], caster_level=None)
    bring(gm, mine=sheet)
    finish(gm, namesakes="replace")
    assert Monster.objects.values_list("spells", "caster_level", "special").get() == (
        SPELLS,
        7,
        notes,
    )


def test_a_file_imported_before_monsters_had_spells_is_known_again(gm):
    as_stored = {"fingerprint": OLD_FINGERPRINT, "source": WITCH.replace("\n", "\r\n")}
    MonsterFactory(owner=gm.member.user, name="Renamed", **as_stored)
    assert "already, as Renamed" in text(bring(gm, WITCH))
    assert "Add 1 to my bestiary" in text(bring(gm, f"{WITCH}\n\nImp: AC 5, HD 2"))


def test_each_copy_has_its_own_and_only_the_gm_is_told(gm, player, hero):
    fight = Tracker(gm, f"2 {WITCH}", "2 goblins")
    fight.start()
    for name in ("Witch 1", "Witch 2"):
        assert castings(fight.creature(name)) == {"Hex": 1, "Sleep": 1, "Web": 2}
    (who,) = re.findall(
        r'powers/\?who=(\d+)"\s+title="Hex, Sleep, Web"', gm.get("tracker", fight.pk).text
    )
    assert "Web" in gm.read("powers", who=who)
    for route in ("fight", "log"):
        assert not re.search(
            "Sleep|Web|Hex", player.client.get(player.url(route), follow=True).text
        )


def test_the_trackers_preview_shows_and_corrects_them(gm):
    fight = Tracker(gm)
    shown = gm.post("preview-foes", fight.pk, text=WITCH)
    assert "Spells: Sleep Web ×2 hex (not on the list)" in text(shown)
    gm.tap("add-previewed", fight.pk, **fields(shown) | {"foe0-spells": "2 magic missiles"})
    assert castings(fight.creature("Witch")) == {"Magic Missile": 2}
