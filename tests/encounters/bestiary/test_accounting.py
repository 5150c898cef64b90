"""Every figure of a block is placed or left over, and whatever is a guess says so.

The cases are invented and model-labelled.
"""

import json
import random
import re
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from encounters.bestiary.importing.files import read_file
from encounters.bestiary.importing.report import report
from encounters.bestiary.statblocks import SHIPPED, read_block, read_foes, read_many_foes
from rules.refusal import Refusal
from tests.encounters.bestiary.test_statblocks import READABLE

PROPOSED = {"special_attacks", "defences"}  # These are always marked as guesses.


def cases(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def read(text, filename=""):
    (entry,) = read_file(text.encode(), filename)
    return report(entry)


def unsure(monster):
    return set(monster["unsure"]) - PROPOSED


MISREAD = cases("statblocks-misread.jsonl")


@pytest.mark.parametrize(
    "case", MISREAD + cases("statblocks-siblings.jsonl"), ids=lambda c: f"{c['id']}-{c['kind']}"
)
def test_kinds_that_were_once_misread(case):
    monster, expect = read(case["text"], case.get("filename", "")), case["expect"]
    if "ask" in expect:
        assert len(monster["answers"]) > 1
    else:
        assert {key: monster.get(key) for key in expect} == expect


def test_only_blocks_with_a_guess_are_marked():
    readable = [case for case in READABLE + MISREAD if "ask" not in case["expect"]]
    marks = {c["id"]: unsure(read(c["text"], c.get("filename", ""))) for c in readable}
    assert {key: marked for key, marked in marks.items() if marked} == {
        "sb22": {"morale"},  # Ml 12 1/2 damage from arrows
        "sb34": {"xp"},  # Each of these bands has XP of its own for every member.
        "sb36": {"xp"},
        "sb37": {"xp"},
        "rf35": {"morale"},
        "rf40": {"ac_ascending"},
        "rf43": {"hd_dice", "hd_modifier"},
        "pb11": {"attacks"},
    }


@pytest.mark.parametrize(
    ("fields", "marked", "leftover"),
    [
        ("AC 6 or 4; HD 2", "ac_ascending", "AC 6 or 4"),
        ("AC 6 [17]; HD 2", "ac_ascending", "AC 6 [17]"),
        ("AC 99; HD 2", "ac_ascending", "AC 99"),
        ("AC 6; HD 2; ML 55%", "morale", "ML 55%"),
        ("AC 6; HD 2; ML 7; ML 9", "morale", "ML 9"),
        ("AC 6; AAC 17; HD 2", "ac_ascending", "AC 6"),
        ("AC 6; HD 2; hp 0", "hp", "hp 0"),
        ("AC 6; HD 2; THAC0 18; AB +4", "attack_bonus", "To hit +4 or +1"),
        ("AC 6; HD 2; Save 3/4", "saves", "Save 3/4"),
        ("AC 6; HD 2; XP 9999999", "xp", "XP 9999999"),
        ("AC 6; HD 2; Att bite (1d6); ML 7; tail 2d4", "attacks", "tail 2d4"),
        ("AC 6; HD 2; #AT 1 bite (1d6); D 1d8", "attacks", "1d8"),
        ("AC 6; HD 2; #AT 3 (claw, bite); D 1d4/1d6", "attacks", "3 (claw, bite)"),
        ("AC 6; HD 2; Att 40 × sting (1d2)", "attacks", "Att 40 × sting (1d2)"),
        ("AC 6; HD 2; Att bite (1q6)", "attacks", "bite (1q6)"),
    ],
)
def test_an_odd_figure_is_left_over_and_marks_its_field(fields, marked, leftover):
    monster = read(f"Ape: {fields}")
    assert (monster["hd_dice"], unsure(monster)) == (2, {marked})
    assert monster["leftovers"] == [leftover]
    assert leftover in monster["special"]


def test_odd_hit_dice_cost_only_themselves():
    ape = read("Ape: AC 6; HD lots; D 1d8")
    assert (ape["hd_dice"], ape["ac_ascending"], ape["routines"]) == (None, 13, "1d8")
    assert unsure(ape) == {"hd_dice", "hd_modifier"}


def test_a_figure_for_a_special_case_is_a_note_and_no_doubt():
    ape = read("Ape: AC 6 (8 asleep); HD 2; ML 7 (10 with young); XP 20 (chief: 75)")
    assert (ape["ac_ascending"], ape["morale"], ape["xp"]) == (13, 7, 20)
    assert (ape["unsure"], ape["leftovers"]) == ([], [])
    assert all(said in ape["special"] for said in ("8 asleep", "10 with young", "chief: 75"))


@pytest.mark.parametrize(
    ("damage", "note"),
    [
        ("1d6 + poison", "poison"),
        ("1d6 + 1 point Wisdom loss", "1 point Wisdom loss"),
        ("stunned 1d4 rounds", "stunned 1d4 rounds"),
        ("1d4 + 1d4/round", "1d4/round"),
    ],
)
def test_what_else_a_hit_does_stays_with_its_attack(damage, note):
    block = read_block(f"Ape\nAC: 6\nHD: 2\nAttacks: 1 grip\nDamage: {damage}")
    assert [attack.note for attack in block.attacks[0]] == [note]


@pytest.mark.parametrize("width", [45, 60, 1000])
@pytest.mark.parametrize(
    "prose",
    [
        "One band in five follows a headman of 3+3 HD (145 XP) with AC 16 and a +1 bonus to damage."
        " In large warrens there is also a queen of 6 HD and AC 19 (555 XP), who never flees.",
        "Their sentries wear stolen mail (AC 15), and each warren keeps a champion (5 HD, AC 18)"
        " to settle its quarrels. The old have 1-1 HD, AC 12, and a morale of 6.",
    ],
)
def test_figures_in_a_description_make_no_monster(prose, width):
    block = "Warrener\nArmor Class: 14\nHit Dice: 1\nNo. of Attacks: 1 club\nDamage: 1d4\nMorale: 7"
    monster = read(f"{block}\n\n{textwrap.fill(prose, width)}")
    assert (monster["name"], monster["hd_dice"], monster["ac_ascending"]) == ("Warrener", 1, 14)
    assert monster["unsure"] == []
    assert prose in " ".join(monster["special"].split())


def test_a_description_that_wraps_before_a_label_takes_nothing_from_the_next_block():
    block = "{}\nArmor Class: 14\nHit Dice: 2\nDamage: 1d4\nMorale: 7\n\n"
    text = f"{block.format('Imp')}Its priests are clerics of\nlevel 1d4.\n\n{block.format('Newt')}"
    monsters = [report(entry) for entry in read_file(text.encode())]
    assert [(m["name"], m["ac_ascending"], m["hd_dice"]) for m in monsters] == [
        ("Imp", 14, 2),
        ("Newt", 14, 2),
    ]


FIELDS = {
    "ac_ascending": "AC 5 [14]",
    "hd_dice": "HD 3+1",
    "hp": "hp 16",
    "attacks": "Att 2 × claw (1d4), 1 × bite (1d8)",
    "attack_bonus": "THAC0 17 [+2]",
    "move": "MV 90' (30')",
    "saves": "SV D12 W13 P14 B15 S16",
    "morale": "ML 8",
    "xp": "XP 50",
    "appearing": "NA 2d4",
}
ODD = ["{}", "({})", "[{}]", "or {}", "+ {}", "/{}", "{}%", "{}'", "x{}", "{} rounds", "gas {}"]


@pytest.mark.parametrize("seed", range(4))
def test_no_figure_is_lost_and_no_field_changes_unmarked(seed):
    """A figure that the block doesn't have is slipped in after one of its fields."""
    dice = random.Random(seed)
    clean = read("Ape: " + ", ".join(FIELDS.values()))
    assert (clean["unsure"], clean["leftovers"]) == ([], [])
    for _ in range(150):
        figure, key = dice.choice(["77", "7d7", "7-77"]), dice.choice(list(FIELDS))
        odd = dice.choice([" ", ", ", "; "]) + dice.choice(ODD).format(figure)
        fields = list((FIELDS | {key: FIELDS[key] + odd}).values())
        dice.shuffle(fields)
        text = "Ape\n" + dice.choice([", ", "; ", "\n"]).join(fields)
        monster = read(text)
        if "ask" in monster:
            continue
        changed = {name for name in FIELDS if monster[name] != clean[name]}
        assert changed - unsure(monster) <= {key}, text
        placed = json.dumps([monster[name] for name in (*changed, "routines", "special")])
        assert changed or re.search(figure.replace("7-77", "7-77|d"), placed), text


class TestWhatModulesPrint:
    @pytest.mark.parametrize(
        ("printed", "xp"),
        [
            ("XP 25 ea.", 25),
            ("XP: 1,765", 1765),
            ("CL/XP 6/400", 400),
            ("CL/XP B/10", 10),
            ("XP 100 total", 25),
            ("Total XP 100", 25),
            ("ML 7; 25 XP each", 25),
            ("hp 9; XP 20+2/hp", 38),
            ("XP 30, 30, 30, 30", 30),
            ("XP varies", None),
        ],
    )
    def test_xp_is_each_ones(self, printed, xp):
        monster = read(f"4 Orcs: AC 6; HD 1; {printed}")
        assert (monster["xp"], monster["unsure"], monster["special"]) == (xp, [], None)

    def test_a_spreadsheets_columns(self):
        imp = read("Name,HD,CL/XP,No. Appearing,Treasure Type\nImp,2,3/60,8-Feb,D", "a.csv")
        assert (imp["xp"], imp["appearing"], imp["treasure"]) == (60, "2-8", "D")

    def test_hit_points_are_kept_beside_a_rolled_count(self):
        foes = read_foes("1d4 Stray Orcs: AC 14, HD 1, ML 8\nHP 2 ☐☐ 3 ☐☐☐\n  1 ☐ 2 ☐☐", ())
        assert (foes.title, foes.block.hp) == ("1d4 Stray Orcs", (2, 3, 1, 2))

    def test_a_pasted_list_that_is_short_of_the_count_is_left_over(self):
        foes = read_foes("3 Orcs: AC 14, HD 1, HP 5, 6, ML 8", ())
        assert (foes.title, foes.block.hp, foes.block.unsure) == ("3 Orcs", (), {"hp"})

    @pytest.mark.parametrize(
        "room",
        [
            "4. BOAR PEN. Straw and a trough. Two boars doze here.\n{}\n5. YARD: Mud.",
            "### 4. Boar Pen\n\n> Straw and a trough.\n\n{}\n\n### 5. Yard\n\nMud.",
            "STY AREA: It holds 3 troughs and\n2 gates, both shut.\n{}",
            "Room 4: Sty\n\nRead aloud: “It stinks.”\n\n{}",
        ],
    )
    def test_a_room_is_no_part_of_its_foes(self, room):
        text = room.format("2 Boars: AC 13, HD 3, #At 1 tusk, Dam 2d4, ML 9, XP 145 ea.")
        (foes,) = read_many_foes(text, SHIPPED)
        assert (foes.title, foes.block.xp, foes.block.special) == ("2 Boars", 145, "")
        assert (read(text)["name"], read(text)["count"]) == ("Boars", 2)

    @pytest.mark.parametrize(
        "room",
        [
            "2. EMPTY ROOM: The roof fell in long ago.",
            "### 7. Wax Porch",
            "THE UNDERCROFT, LEVEL 2\n\nThe stair comes down here, and everything ticks.",
            "Two goblins sleep here, and a third is cooking a rat on a stick.",
        ],
    )
    def test_a_room_with_no_stat_line_is_no_foe(self, room):
        with pytest.raises(Refusal, match="reads like a room"):
            read_many_foes(room, SHIPPED)

    def test_a_name_that_is_picked_out_of_prose_is_unsure(self):
        orcs = read("4. GUARD ROOM: Three orcs sit here playing dice.\nAC 6, HD 1, D 1-6")
        assert (orcs["name"], orcs["count"], orcs["unsure"]) == ("orcs", 3, ["count", "name"])

    @pytest.mark.parametrize(
        "typed", ["3 Räuber", "3 Skelette", "3 Гоблина", "3 Cavaleiro da Morte", "Moorschrat x3"]
    )
    def test_a_name_that_is_not_english_gets_no_english_plural(self, typed):
        foes = read_foes(typed, ())
        assert foes.plural == foes.block.name == typed.strip("3x ")


class TestAbilities:
    @pytest.fixture(autouse=True)
    def _proposing(self, monkeypatch):
        """Stands in for the proposer, and shows the notes that it was given."""
        for module in ("excerpts", "foes"):
            monkeypatch.setattr(
                f"encounters.bestiary.statblocks.{module}.with_abilities",
                lambda block: replace(block, icon=f"saw {block.special}"),
            )

    def test_they_are_proposed_last_from_all_the_notes(self):
        table = "Name\tAC\tHD\tNotes\nImp\t5\t2\tVenomous"
        assert read_file(table.encode())[0].read().block.icon == "saw Venomous"
        assert read_many_foes(table, ())[0].block.icon == "saw Venomous"
        assert read_block("Imp: AC 5, HD 2; Venomous").icon == "saw Venomous"

    def test_a_bestiary_entry_keeps_its_own_unless_its_attacks_are_retyped(self):
        assert not read_foes("2 ogres ml9", SHIPPED).block.icon.startswith("saw")
        assert read_foes("2 ogres dmg 1d6 + poison", SHIPPED).block.icon.startswith("saw")
