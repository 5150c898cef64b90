from dataclasses import replace

import pytest

from encounters.bestiary.statblocks import SHIPPED, Question, plural, read_foes
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice
from rules.refusal import Refusal
from rules.stat_block import StatBlock

GOBLIN = next(block for block in SHIPPED if block.name == "Goblin")
OGRE_LINE = "Ogre (AC 5; HD 4+1; hp 19; MV 90' (30'); #AT 1 club; D 1-10; Save F4; ML 10)"


def read(text):
    return read_foes(text, SHIPPED)


@pytest.mark.parametrize(
    "text",
    ["8 gob", "8gob", "8 GOBLINS", "8x gobs", "goblin x8", "Goblins (8)", "goblins 8", "eight gob"],
)
def test_eight_goblins(text):
    foes = read(text)
    assert (str(foes.count), foes.block, foes.plural, foes.hidden) == (
        "8",
        GOBLIN,
        "Goblins",
        False,
    )


@pytest.mark.parametrize(
    ("text", "count", "name"),
    [("2d4 wolves", "2d4", "Wolf"), ("2-8 wolv", "2d4", "Wolf"), ("rat, giant", "1", "Giant rat")],
)
def test_counts_and_names_are_forgiving(text, count, name):
    foes = read(text)
    assert (str(foes.count), foes.block.name) == (count, name)
    assert foes.block in SHIPPED


def test_an_accent_matches_however_it_is_encoded():
    assert read_foes("2 Ra\u0308uber", [StatBlock("Räuber", ac=15)]).block.ac == 15


def test_an_exact_name_beats_a_prefix_and_an_earlier_entry_wins_a_tie():
    bestiary = [StatBlock("Batrachian"), StatBlock("Bat", ac=15), StatBlock("Bat")]
    assert read_foes("bats", bestiary).block.ac == 15
    assert read_foes("ba", bestiary).block.name == "Batrachian"


@pytest.mark.parametrize("name", ["Narwhal", "Goblin king", "Speed Demon", "Silas"])
def test_x6_a_new_name_alone_gets_the_defaults(name):
    assert read(name).block == StatBlock(name, source=name)


@pytest.mark.parametrize(
    "text",
    ["6 cultists hd2 ac7", "6 cultists HD 2, AC 12", "6 cultists 2hd 7ac", "cultist hd2ac7 x6"],
)
def test_a_new_name_with_figures(text):
    foes = read(text)
    assert (str(foes.count), foes.plural) == ("6", "Cultists")
    assert foes.block == StatBlock("Cultist", HitDice.parse("2"), ac=12, source=text)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("3 gob hp5 ml9", {"hp": (5,), "morale": 9}),
        ("3 gob hp 5,6,7", {"hp": (5, 6, 7)}),
        ("3 gob ac4 ab+1", {"ac": 15, "attack_bonus": 1}),
        ("3 gob dmg d8", {"attacks": read_attacks("1d8")}),
        ("3 gob with spear d8", {"attacks": read_attacks("spear 1d8")}),
        ("3 gob hd4", {"hit_dice": HitDice.parse("4"), "saves": None}),
        ("3 4hd goblins", {"hit_dice": HitDice.parse("4"), "saves": None}),
    ],
)
def test_typed_figures_override_the_bestiary(text, changes):
    assert read(text).block == replace(GOBLIN, **changes)


def test_a_stat_line_from_a_module():
    assert read(OGRE_LINE).block == StatBlock(
        "Ogre",
        HitDice.parse("4+1"),
        ac=14,
        attacks=read_attacks("club 1d10"),
        morale=10,
        saves=(10, 11, 12, 13, 14),
        hp=(19,),
        move="90' (30')",
        source=OGRE_LINE,
    )


def test_a_pasted_block_takes_nothing_from_the_bestiary():
    block = read("Skeleton: AC 5, HD 2").block
    assert (block.morale, block.special) == (7, "")


@pytest.mark.parametrize(
    ("text", "count", "name"),
    [
        ("AC 4, HD 2, hp 10", "1", "Monster"),
        ("12. Orcs (4): AC 6, HD 1", "4", "Orc"),
        ("Guards: AC 6, HD 1, hp 5, 4, 3", "3", "Guard"),
        ("Ghouls (3) [AL C, MV 90' (30'), AC 6, HD 2]", "3", "Ghoul"),
        ("Moss Ogre Big and hungry brutes. AC 5 [14], HD 4", "1", "Moss Ogre"),
    ],
)
def test_the_heading_of_a_pasted_block(text, count, name):
    foes = read(text)
    assert (str(foes.count), foes.block.name) == (count, name)


@pytest.mark.parametrize(
    "text", ["hidden 8 gob", "8 hidden gob", "8 gob hidden", "8 gob (Hidden)", "8 gob hidden ml7"]
)
def test_hidden_before_or_after(text):
    assert read(text) == replace(read("8 gob"), hidden=True)


def test_hidden_with_a_pasted_block():
    assert read(f"{OGRE_LINE} hidden").hidden
    assert not read(f"{OGRE_LINE} Its gold is hidden").hidden
    assert not read(f"{OGRE_LINE} It has a hidden purse.").hidden


def test_an_answer_keeps_the_rest_of_what_was_typed():
    with pytest.raises(Question, match="descending or ascending") as asked:
        read("3 gob ac9 ml9 hidden")
    descending = asked.value.answers[0]
    assert descending.label == "Descending: 9 [10]"
    assert read(descending.text) == read("3 gob ac 9 [10] ml9 hidden")


def test_a_number_after_a_singular_name_is_asked_about():
    with pytest.raises(Question) as asked:
        read("Guard 2 hd3")
    readings = [read(answer.text) for answer in asked.value.answers]
    assert [(str(f.count), f.block.name) for f in readings] == [("2", "Guard"), ("1", "Guard #2")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  ", "Name the foes"),
        ("8", "Name the foes"),
        ("0 orcs", "1 to 200"),
        ("201 orcs", "1 to 200"),
        ("1d4-1 orcs", "1 to 200"),
        ("-3 orcs", "whole number"),
        ("1.5 orcs", "whole number"),
        ("3 orcs x4", "two counts"),
        ("3 orcs, 2 ogres", "one at a time"),
        ("3 orcs 2 ogres", "one at a time"),
        ("x" * 61, "60 characters"),
        ("orc " * 1251, "5,000 characters"),
        ("orc hd abc", "isn't Hit Dice"),
        ("orc hd2 hd3", "disagree"),
        ("orc ml 40", "2 to 12"),
        ("orc ac 99", "off the scale"),
        ("orc ac abc", "isn't an armour class"),
        ("orc hp abc", "isn't hit points"),
        ("orc hp 0", "Hit points run"),
        ("3 orcs hp 5, 6", "hit points for 2"),
        ("orc dmg 2d", "number of sides"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Werewolf", "Werewolves"),
        ("Harpy", "Harpies"),
        ("Zombie", "Zombies"),
        ("Lich", "Liches"),
        ("Horse", "Horses"),
        ("Octopus", "Octopuses"),
        ("Lizardman", "Lizardmen"),
        ("Shaman", "Shamans"),
        ("Merfolk", "Merfolk"),
        ("Man-at-arms", "Men-at-arms"),
        ("Priest of Set", "Priests of Set"),
        ("Shrike, Giant", "Shrikes, Giant"),
    ],
)
def test_one_and_many(one, many):
    assert plural(one) == many
    assert read_foes(f"3 {many}", ()).block.name == one


@pytest.mark.parametrize("block", SHIPPED, ids=lambda block: block.name)
def test_every_shipped_monster_can_be_called_by_its_plural(block):
    assert read(f"2 {plural(block.name)}").block == block
