"""Other people's bestiaries, checked against what their own regular layout says.

They can't be shipped, so WARDRUM_REAL_CASES names the folder that holds them.
"""

import json
import os
import re
from fractions import Fraction
from pathlib import Path

import pytest

from encounters.bestiary.importing.files import read_file
from encounters.bestiary.importing.report import report
from encounters.bestiary.statblocks import SHIPPED, read_many_foes

REAL = Path(os.environ.get("WARDRUM_REAL_CASES", ""))
pytestmark = pytest.mark.skipif(not REAL.name, reason="WARDRUM_REAL_CASES is not set")
ROLL = re.compile(r"\d+d\d+")


def read(path):
    return [report(entry) for entry in read_file(path.read_bytes(), path.name)]


def value(label, text):
    return re.search(rf"(?m)^{label}: *\"?(.*?)\"? *$", text)[1]


def size(printed):
    if re.match(r"(?i)1 hit point", printed):
        return {"hd_dice": 0, "hd_modifier": 0}
    dice, modifier = re.match(r"([\d/]+)([-+]\d+)?", printed).groups()
    return {"hd_dice": Fraction(dice), "hd_modifier": int(modifier or 0)}


def first_number(printed):
    return int(found[0]) if (found := re.match(r"\d+", printed)) else None


def check(monster, expected):
    assert {key: monster[key] for key in expected} == expected


def test_basic_fantasy_text():
    asked, marked, total = 0, 0, 0
    for path in sorted(REAL.glob("bfrpg-text/*.txt")):
        blocks = [b.strip() for b in path.read_text("utf-8-sig").split("@@") if b.strip()]
        for block, monster in zip(blocks, read(path), strict=True):
            total += 1
            assert monster["name"] == block.partition("\n")[0].replace("*", "").strip()
            if "ask" in monster:
                asked += 1
                assert len(monster["answers"]) > 1
                continue
            bonus = re.search(r"\(\+(\d+)\)", value("Hit Dice", block))
            expected = {
                "ac_ascending": first_number(value("Armor Class", block)),
                "morale": first_number(value("Morale", block)),
                "attack_bonus": bonus and int(bonus[1]),
                "xp": int(value("XP", block).replace(",", "")),
                "appearing": re.sub(r",\s*", ", ", value("No. Appearing", block)),
            }
            check(monster, expected | size(value("Hit Dice", block)))
            rolls = set(ROLL.findall(value("Damage", block)))
            assert set(ROLL.findall(monster["routines"])) == rolls, monster["name"]
            marked += bool(set(monster["unsure"]) - {"special_attacks", "defences"})
    assert asked < total / 50
    assert marked < total / 10


def test_a_modules_rooms_give_their_foes_and_xp():
    pages = (REAL / "adventures/chaotic-caves/pages-22-24.txt").read_text("utf-8")
    rooms = {room.partition(".")[0]: room for room in re.split(r"(?m)^(?=\d+\. [A-Z]{3})", pages)}
    foes = {key: read_many_foes(rooms[key], SHIPPED) for key in ("1", "4", "6")}
    assert [kind.title for kind in foes["1"] + foes["4"]] == ["6 Orcs", "3 Wolves"]
    assert sum(kind.count.minimum * kind.block.xp for kind in foes["6"]) == 635
    assert len(read_many_foes(pages, SHIPPED)) == 16


def test_obsidian_notes():
    notes = sorted(REAL.glob("bfrpg-obsidian/*.md"))
    assert notes
    for path in notes:
        text, (monster,) = path.read_text("utf-8"), read(path)
        expected = {
            "name": value("name", text),
            "hp": int(value("hp", text)),
            "ac_ascending": int(re.search(r"\[(\d+)", value("ac", text))[1]),
            "attack_bonus": int(re.search(r"\[(.*)\]", value("thaco", text))[1]),
            "morale": first_number(value("moral", text)),
        }
        check(monster, expected | size(value("hit_dice", text)))
        assert value("  - name", text) in monster["special"]


def test_foundry_actors():
    actors = sorted(REAL.glob("foundry-ose/*.json"))
    assert actors
    for path in actors:
        actor, (monster,) = json.loads(path.read_text("utf-8")), read(path)
        system = actor["system"]
        expected = {
            "name": actor["name"],
            "hp": system["hp"]["max"],
            "ac_ascending": system["aac"]["value"],
            "attack_bonus": system["thac0"]["bba"],
            "morale": first_number(system["details"]["morale"]),
            "xp": first_number(system["details"]["xp"].replace(",", "")),
        }
        check(monster, expected)
        weapons = [item["system"] for item in actor["items"] if item["type"] == "weapon"]
        assert [(a["times"], a["damage"] or "0") for a in monster["attacks"]] == [
            (weapon["counter"]["max"], weapon["damage"] or "0") for weapon in weapons
        ]
