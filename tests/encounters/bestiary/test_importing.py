import io
import json
import subprocess
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.bestiary import monster_rows
from encounters.bestiary.importing.export import write_csv
from encounters.bestiary.importing.files import MAX_BYTES, read_file
from encounters.bestiary.statblocks import SHIPPED, Question
from encounters.models import Monster
from rules.defences import read_defences
from rules.monster_attacks import write_attacks
from rules.monsters import HitDice
from rules.refusal import Refusal
from rules.special_attacks import read_special_attacks
from rules.stat_block import StatBlock
from tests.encounters.bestiary.test_statblocks import mangled
from tests.server import WARDRUM

SHEET = "Name,AC,HD,Damage,Morale\nRäuber,6,1-1,1d6,7\nKiln Bear,9,4+1,2-8,10\n"
VENOM = {"name": 'Venom, "green"', "attacks": "bite", "effects": {"amount": "2d6"}}
READ = [("Räuber", 13, "1-1", "1d6", 7), ("Kiln Bear", 10, "4+1", "2d4", 10)]


def blocks(data, name="monsters.csv"):
    return [e.read().block for e in read_file(data.encode() if type(data) is str else data, name)]


def brief(*args):
    return [
        (b.name, b.ac, str(b.hit_dice), write_attacks(b.attacks), b.morale) for b in blocks(*args)
    ]


def workbook(*sheets):
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def weapon(name, damage, times=1, pattern="red"):
    system = {"damage": damage, "counter": {"max": times}, "pattern": pattern}
    return {"type": "weapon", "name": name, "system": system}


def actor(**changes):
    system = {
        "hp": {"hd": "4d8 + 1", "max": 19},
        "ac": {"value": 5},
        "aac": {"value": 14},
        "thac0": {"value": 15, "bba": None},
        "details": {"morale": "8 (chief: 10)", "biography": "<p>Spits for [[/r 1d4]] turns.</p>"},
    }
    items = [weapon("Claw", "1d4", 2), weapon("Spit", "0", pattern="blue"), weapon("Bite", "1d8")]
    return {"name": "Fen Ape", "type": "monster", "system": system | changes, "items": items}


class TestSpreadsheets:
    @pytest.mark.parametrize(
        "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"]
    )
    def test_encodings(self, encoding):
        assert brief(SHEET.encode(encoding)) == READ

    @pytest.mark.parametrize(("name", "code_page"), [("Skřet", 1250), ("Гоблин", 1251)])
    def test_an_encoding_that_is_not_unicode_is_named_where_it_matters(self, name, code_page):
        sheet = SHEET.replace("Räuber", name)
        accented, plain = read_file(sheet.encode(f"cp{code_page}"), "monsters.csv")
        assert accented.read().block.name == name
        assert accented.remarks.startswith(f"Read as Windows-{code_page}")
        assert plain.remarks == ""
        assert read_file(sheet.encode("utf-16"), "monsters.csv")[0].remarks == ""

    @pytest.mark.parametrize(
        "text",
        [
            SHEET.replace(",", ";"),
            SHEET.replace(",", "\t").replace("\n", "\r\n"),
            "My monsters,,,,\n,,,,\n" + SHEET.replace("\n", "\n\n"),
            SHEET.replace("Name,AC,HD,Damage,Morale", "Monster name,Armour_Class,HIT DICE,Dmg.,ML"),
            SHEET.replace("Name,", ","),
            SHEET.replace(",6,", ",6.0,").replace("1-1", "'1-1"),
            "Name,Räuber,Kiln Bear\nAC,6,9\nHD,1-1,4+1\nDamage,1d6,2-8\nMorale,7,10",
            f"```csv\n{SHEET}```",
        ],
    )
    def test_as_people_lay_them_out(self, text):
        assert brief(text) == READ

    def test_a_workbook_is_read_on_every_sheet_that_has_a_table(self):
        header, one, two = (row.split(",") for row in SHEET.splitlines())
        data = workbook([["Read me"]], [["Caves"], [], header, one], [header, two, one])
        assert brief(data, "any name") == [READ[0], READ[1], READ[0]]

    @pytest.mark.parametrize(
        ("cell", "hit_dice"),
        [
            ("01-Jan", "1-1"),
            ("1/1/2026", "1-1"),
            ("46023", "1-1"),
            ("2-Jan", "1/2"),
            ("01.02.2026", "1/2"),
            ("01. Feb", "1/2"),
            (datetime(2026, 1, 2), "1/2"),
        ],
    )
    def test_hit_dice_turned_into_a_date_are_recovered_and_said_to_be(self, cell, hit_dice):
        (entry,) = read_file(workbook([["Name", "AC", "HD", "Damage"], ["Imp", 5, cell, "8-Feb"]]))
        block = entry.read().block
        assert (str(block.hit_dice), write_attacks(block.attacks)) == (hit_dice, "2d4")
        assert f"read as {hit_dice}" in entry.remarks

    @pytest.mark.parametrize("cell", ["2001-01-01", "#REF!"])
    def test_a_cell_that_cannot_be_recovered_costs_only_its_figure(self, cell):
        (entry,) = read_file(f"Name,HD,Attacks\nImp,2,{cell}".encode(), "a.csv")
        assert (str(entry.read().block.hit_dice), entry.read().block.unsure) == ("2", {"attacks"})
        assert cell in entry.remarks

    def test_a_column_with_no_hint_is_asked_about(self):
        with pytest.raises(Question, match="descending or ascending"):
            blocks("Name,AC,HD\nPorter,9,1")

    def test_unknown_columns_are_kept_as_notes(self):
        (imp,) = blocks("Name,HD,Lair,Notes\nImp,2,Chimneys,AC 0 at night")
        assert (imp.special, imp.ac) == ("Lair: Chimneys\nAC 0 at night", 12)


class TestFoundry:
    def test_an_actor(self):
        (ape,) = blocks(json.dumps(actor()), "ape.json")
        assert (ape.name, ape.ac, str(ape.hit_dice), ape.hp) == ("Fen Ape", 14, "4+1", (19,))
        assert (ape.attack_bonus, ape.morale) == (4, 8)
        assert write_attacks(ape.attacks) == "2 × claw 1d4, bite 1d8 or spit"
        assert "Spits for 1d4 turns." in ape.special

    def test_xp_number_appearing_treasure_and_an_abilitys_save(self):
        details = {"xp": "1,250 (chief: 2,000)", "appearing": {"d": "1d4", "w": "2d6"}}
        ape = actor(details=details | {"treasure": {"table": "@UUID[RollTable.x]{Type C}"}})
        reek = {"description": "<p>Sickens.</p>", "save": "death", "roll": "1d4"}
        ape["items"].append({"type": "ability", "name": "Reek", "system": reek})
        (ape,) = blocks(json.dumps(ape))
        assert (ape.xp, ape.appearing, ape.treasure) == (1250, "1d4 (2d6)", "C")
        assert "Reek: Sickens. (roll 1d4) (save vs death)" in ape.special

    def test_an_odd_weapon_costs_only_its_odd_figure(self):
        items = [weapon("Bite", "1d6 + venom"), weapon("Spine", "1d4", times=99)]
        (ape,) = blocks(json.dumps(actor() | {"items": items}))
        assert [(a.name, a.damage, a.times) for a in ape.attacks[0]] == [
            ("bite", "1d6", 1),
            ("spine", "1d4", 1),
        ]
        assert "attacks" in ape.unsure

    def test_older_files_lists_and_compendiums(self):
        one = json.dumps(actor())
        for text in (f"[{one},{one}]", f"{one}\n{one}\n".replace('"system"', '"data"')):
            assert blocks(text, "pack.db") == blocks(one) * 2

    @pytest.mark.parametrize(("roll", "hit_dice"), [("1d8/2", "1/2"), ("1d8-1", "1-1"), ("0", "0")])
    def test_hit_dice(self, roll, hit_dice):
        assert brief(json.dumps(actor(hp={"hd": roll})))[0][2] == hit_dice

    @pytest.mark.parametrize(("down", "up", "ac"), [(19, 0, 0), (3, 10, 16), (9, 15, 15)])
    def test_the_armour_class_that_was_filled_in_wins(self, down, up, ac):
        assert blocks(json.dumps(actor(ac={"value": down}, aac={"value": up})))[0].ac == ac

    def test_armour_classes_that_disagree_are_asked_about(self):
        with pytest.raises(Question):
            blocks(json.dumps(actor(ac={"value": 2})))


def bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(51 * 2**20))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "a.txt", "over 10 MB"),
        (lambda: b"Imp: AC 5, HD 2\n" * 5001, "a.txt", "over 5,000 monsters"),
        (lambda: b"Name,HD\n" + b"Imp,2\n" * 5001, "a.csv", "over 5,000 monsters"),
        (lambda: b"[" * 100_000, "a.json", "nested over 40"),
        (lambda: b"[" * 50 + b"]" * 50, "a.json", "nested over 40"),
        (lambda: json.dumps(actor()).encode()[:-9], "a.json", "cut short at line 1"),
        (lambda: b'{"type": "weapon", "system": {"a": 1}}', "a.json", "no monster"),
        (lambda: b'Name,HD,Notes\nImp,2,"sly\nApe,3,big\n', "a.csv", "line 2.*quote"),
        (lambda: b"Item,Cost\nRope,1\n", "a.csv", "No header"),
        (lambda: workbook([["Name", "HD"], ["Imp", 2]])[:-99], "a.xlsx", "damaged"),
        (bomb, "a.xlsx", "unpacks to over 50 MB"),
        (lambda: b"%PDF-1.7", "a.pdf", "PDF"),
        (lambda: bytes(range(1, 256)) * 9, "a.bin", "isn't text"),
        (lambda: b" \n", "a.txt", "nothing in it"),
    ],
)
def test_a_refusal_names_its_cause(make, name, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(make(), name)


def storable_or_refused(data, name):
    with suppress(Refusal):
        for entry in read_file(data, name):
            assert entry.title
            with suppress(Refusal):
                row = monster_rows.as_row(entry.read().block)
                Monster(**row).clean_fields(exclude=["owner"])


@settings(max_examples=200)
@given(st.lists(mangled(), min_size=1, max_size=3))
def test_mangled_text_is_refused_or_can_be_stored(texts):
    storable_or_refused("\n".join(texts).encode(), "a.md")


@settings(max_examples=200)
@given(st.sampled_from([SHEET, json.dumps(actor())]), st.integers(0, 500), st.binary(max_size=4))
def test_damaged_files_are_refused_or_can_be_stored(text, at, noise):
    data = text.encode()
    at %= len(data)
    storable_or_refused(data[:at] + noise + data[at + 2 :], "a.csv")


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from(["value", "hd", "max", "bba", "morale", "death"]), inner)
    ),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(["hp", "ac", "aac", "thac0", "saves", "details"]), ANY_JSON))
def test_an_actor_of_any_shape_is_refused_or_can_be_stored(changes):
    storable_or_refused(json.dumps(actor(**changes)).encode(), "a.json")


@pytest.mark.parametrize(
    "scrap", ["\r", " ", "AC 1 ", "[[", "<a", "_", '"', "HD|AC\n", "```statblock\n"]
)
def test_a_long_run_of_one_scrap_is_dealt_with(scrap):
    """A pattern that backtracks badly would take minutes over one of these."""
    storable_or_refused(f"Ape: AC 5, HD 1\n{scrap * (40_000 // len(scrap))}x".encode(), "a.txt")


class TestTheDownload:
    WORDS = st.text(st.sampled_from("=+-@'\",;|*\n\t1aé HD"), max_size=12).map(str.strip)

    def test_the_shipped_monsters_come_back_whole(self):
        assert blocks(write_csv(SHIPPED)) == list(SHIPPED)

    @given(
        st.builds(
            replace,
            st.sampled_from(SHIPPED),
            name=WORDS.filter(bool),
            move=WORDS,
            special=WORDS,
            source=WORDS,
            xp=st.none() | st.integers(0, 50_000),
            appearing=WORDS.filter(lambda words: "-" not in words) | st.just("2-8"),
            treasure=WORDS,
            unsure=st.frozensets(st.sampled_from(["ac", "attacks", "special_attacks", "xp"])),
            special_attacks=st.sampled_from([(), read_special_attacks([VENOM])]),
            defences=st.sampled_from([{}, {"immune_to": ["fire"], "regenerates": 3}]).map(
                read_defences
            ),
            ac=st.integers(-10, 40),
            attack_bonus=st.none() | st.integers(-20, 40),
            hp=st.sampled_from([(), (7,)]),
            saves=st.sampled_from([None, (1, 2, 3, 4, 30)]),
            hit_dice=st.sampled_from(["0", "1/8", "1/4", "NH", "3-1**"]).map(HitDice.parse),
        )
    )
    def test_any_monster_comes_back_whole(self, block):
        assert blocks(write_csv([block])) == [block]

    def test_a_spoilt_cell_of_abilities_is_reported(self):
        imp = StatBlock("Imp", defences=read_defences({"regenerates": 3}))
        with pytest.raises(Refusal, match="isn't JSON"):
            blocks(write_csv([imp]).replace(b"3}", b"3"))

    def test_nothing_in_it_is_a_formula_or_a_date(self):
        imp = StatBlock("=1+1", HitDice.parse("1-1"), move="-5", special="@me", source="+x")
        imp = replace(imp, appearing="2-8", treasure="=C")
        row = write_csv([imp]).decode().splitlines()[1]
        assert row.startswith('"\'=1+1","1–1",')
        assert '"\'-5","\'@me","\'+x",' in row
        assert row.endswith('"2–8","\'=C"')


class TestTheCommand:
    def test_it_needs_no_database_and_reports_what_it_cannot_read(self, tmp_path):
        file = tmp_path / "monsters.txt"
        file.write_text("3 Imps: AC 5, HD 1/2, D 2-8\nApe: AC 5, ML 7\nPorter: AC 9, HD 1\n")
        command = [WARDRUM, "--data", tmp_path / "data", "read_monsters", file]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        imps, porter = json.loads(done.stdout)
        expected = {"name": "Imps", "count": 3, "hd_dice": 0.5, "ac_ascending": 14, "morale": None}
        assert imps.items() >= expected.items()
        assert imps["attacks"] == [{"times": 1, "name": None, "damage": "2d4"}]
        assert "descending or ascending" in porter["ask"]
        assert "line 2: Ape: There are no Hit Dice" in done.stderr

    def test_it_fails_if_there_is_no_monster(self, tmp_path):
        with pytest.raises(CommandError, match="No such file"):
            call_command("read_monsters", tmp_path / "room.txt")
        (tmp_path / "room.txt").write_text("A quiet room")
        with pytest.raises(CommandError, match="No monster"):
            call_command("read_monsters", tmp_path / "room.txt")


@pytest.mark.parametrize("figures", ["HD 1 AC as chain Pike 1d8", "HD 1 Pike 1d8"])
def test_a_blogs_block_is_not_swallowed_by_the_one_before(figures):
    text = f"Bran: AC 2; F7; hp 44; #AT 1; D 1-8\n\nPike Man\n{figures}\n\nMarsh Hag\n{figures}"
    assert [(name, hd, attacks) for name, _, hd, attacks, _ in brief(text, "a.txt")] == [
        ("Bran", "7", "1d8"),
        ("Pike Man", "1", "pike 1d8"),
        ("Marsh Hag", "1", "pike 1d8"),
    ]


def test_a_name_that_a_column_broke_is_joined_again():
    assert (
        blocks("Gloom Stal-\nker\nAC 4, HD 5\n\nImp\nAC 7, HD 1", "a.txt")[0].name
        == "Gloom Stalker"
    )


def test_figures_spread_over_several_columns_are_put_together():
    (block,) = blocks(
        "Name,AC,HD,HD bonus,Hit Pts,Attack 1,Damage 1,Attack 2,Damage 2,THAC0\n"
        "Bear,6,3,1,15,2 claws,1d3,bite,2026-01-06,1.6E+01\n"
    )
    assert (str(block.hit_dice), block.hp, block.attack_bonus) == ("3+1", (15,), 3)
    assert write_attacks(block.attacks) == "2 × claws 1d3, bite 1d6"
