"""The books, lists and slots that release 0.1.0 stored play as they did.

Its files were written by that release, and `as-shown.json` has what it made of them.
The secret key in the backup never served a real install.
"""

import json

import pytest

from encounters.models import Fight
from rules.effects import read_effects
from sheets.models import Creature
from spellbooks.models import Casting, Spell, Word
from spellbooks.upgrades import effects_by_name
from spellbooks.ways import can_counter
from spellbooks.ways.slots import Slots
from spellbooks.ways.words import Words
from tests.campaigns.exports.carrying import imported
from tests.factories import fresh, put
from tests.releases import kept
from tests.server import Server
from tests.spellbooks.casting import aimed, castable, caster_of

pytestmark = pytest.mark.same_on_any_database

FOLDER = kept.FOLDER / "magic-0.1.0"
SHOWN = json.loads((FOLDER / "as-shown.json").read_text(encoding="utf-8"))


def named(name):
    return Creature.objects.get(name=name)


def figures(creature):
    caster = caster_of(creature)
    return {
        "words": Words(caster).unspent,
        "counters": can_counter(caster),
        "under_way": [casting.name for casting in caster.under_way],
        "slots": [[level["left"], level["of"]] for level in Slots(caster).panel()["levels"]],
        "dice": {row.name: (row.effects or {}).get("amount", "") for row in Slots(caster).rows},
    }


def check_is_whole(table):
    assert (table.campaign.arcane_casting, table.campaign.slots_filled) == ("words", "cast")
    for name, shown in SHOWN.items():
        assert figures(named(name)) == shown
        assert set(shown["dice"]) <= set(castable(table, named(name)))


@pytest.fixture
def table(gm):
    return imported(gm, (FOLDER / "export.json").read_bytes())


def test_h12_h13_its_export_is_whole(table):
    check_is_whole(table)


def test_h12_h13_its_database_is_whole(gm, tmp_path, database):
    server = Server(tmp_path, database=database)
    server.data.mkdir()
    backup = kept.unpack(FOLDER / "backup.sqlite3.xz", tmp_path / "backup")
    export = tmp_path / "export.json"
    server.do("restore", backup)
    server.do("export_campaign", "Books", export)
    check_is_whole(imported(gm, export.read_bytes()))


def test_its_spells_under_way_go_off_for_a_slot(table):
    fight = Fight.objects.get()
    for casting in Casting.objects.filter(state="declared"):
        table.edit("release-spell", fight, casting, plain="yes")
    assert [figures(named(name))["slots"][0] for name in ("Odo", "Hag")] == [[1, 2], [1, 2]]


def test_its_names_heal_and_its_rulings_come_up_as_they_did(table):
    table.tap("end-fight", Fight.objects.get())
    ula = named("Ula")
    table.roll([1, 2], "cast", ula, **aimed(table, ula, "Heal (2d4)"))
    table.roll([1, 1, 1], "cast", ula, **aimed(table, ula, "Cure critical wounds"))
    assert fresh(ula).hp == 5 + 3 + 6
    table.roll([1], "cast", ula, **aimed(table, ula, "Cause light wounds"))
    assert fresh(ula).hp == 12
    ink = list(Word.objects.filter(text__in=["Water", "Darkness"]).values_list("pk", flat=True))
    assert "Blinds swimmers." in table.read("draft-spell", named("Ysolde"), word=ink)


def test_a_classics_name_is_offered_its_effects_and_one_tap_settles_it(table):
    odo, row = named("Odo"), Spell.objects.get(name="Fireball")

    def plan():
        return Slots(caster_of(odo)).plan({"spell": str(row.pk)})

    assert (plan().offered, plan().effects.amount) == (True, "[level]d6")
    assert "It sets hair alight." in table.read("aim-spell", odo, way="slots", spell=row.pk)
    assert "“Fireball” is taken to be Fire Ball." in table.read("magic", odo)
    table.tap("settle-spell-name", row, spell="fire-ball")
    assert (plan().offered, plan().name) == (False, "Fire Ball")
    assert "It sets hair alight." in table.read("aim-spell", odo, way="slots", spell=row.pk)


@pytest.mark.parametrize(
    ("name", "amount"),
    [
        ("Healing D8 + 2", "1d8+2"),
        ("Heal 2d4-1", "2d4-1"),
        ("Heal 0d6", "1d6+1"),
        ("Cure serious wounds 99d999", "2d6+2"),
        ("Heal 1d4-9", "1d6+1"),
    ],
)
def test_whatever_a_name_held_its_effects_can_be_read(name, amount):
    assert read_effects(effects_by_name(name)).amount == amount


def test_dice_in_a_stored_name_come_before_those_of_a_listed_spell(table):
    row = Spell.objects.get(name="Heal (2d4)")
    put(row, name="Cure Serious Wounds")
    assert Slots(caster_of(named("Ula"))).plan({"spell": str(row.pk)}).effects.amount == "2d4"
