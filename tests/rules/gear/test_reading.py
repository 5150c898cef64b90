"""Gear as people write it. `gear.jsonl` is model-labelled."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import coins
from rules.gear import read_gear_list, reading, sorts
from rules.gear.things import LONGEST_NAME, MOST, amount
from rules.gear.wares import SHIPPED
from rules.refusal import Refusal

CASES = Path(__file__).with_name("gear.jsonl").read_text(encoding="utf-8").splitlines()


def one(text):
    (thing,) = read_gear_list(text)
    return thing


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in CASES], ids=lambda case: case["text"]
)
def test_the_cases(case):
    pairs = zip(read_gear_list(case["text"]), case["expect"], strict=True)
    assert [{key: getattr(thing, key) for key in keys} for thing, keys in pairs] == case["expect"]


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("30 gp 5 sp", "30 gp|5 sp"),
        ("30 gold and 5 silver", "30 gp|5 sp"),
        ("gp 40 sp 3", "40 gp|3 sp"),
        ("Gold: 40; GP - 5; 12gp8sp", "40 gp|5 gp|12 gp|8 sp"),
        ("30 gp (in boot), 5 sp in a sock, 500 gp in gems", "30 gp|5 sp|Gems"),
        ("chain+shield; sword&dagger", "Chain|Shield|Sword|Dagger"),
        ("Bolts (case, 30); Arrows (2 quivers of 20)", "30 × Bolts|40 × Arrows"),
        ("Arrows (quiver of 20) x2; Sack, large x2", "40 × Arrows|2 × Sack, large"),
        ("Water, holy; Boots, leather; oil, lantern", "Water, holy|Boots, leather|Oil|Lantern"),
        ("dagger +2, +3 vs orcs, goblins and kobolds, boots", "Dagger +2|Boots"),
        ("dagger +2, +3 vs. orcs, goblins, and kobolds", "Dagger +2"),
        (
            "wand of cold [7]; staff of healing (20); wands (2)",
            "Wand of cold|Staff of healing|2 × Wands",
        ),
        ("axe +1/+2 vs trolls, torches and sacks", "Axe +1|Torches|Sacks"),
        ("\x1b[32mplate\x1b[0m, shield\0", "Plate|Shield"),
        ("quiver (20)", "20 × Arrows"),
        ("scroll: sleep, charm person, rope", "Scroll of sleep|Scroll of charm person|Rope"),
        ("Sword +1, flames on command", "Sword +1, flames on command"),
        ("leather (7 [12]); cleaver - 1d6", "Leather|Cleaver"),
        ("0 pp 1 200 g.p.", "1,200 gp"),
        ("pouch with 30 gp", "30 gp"),
        ("sack of 200 gp", "Sack|200 gp"),
        ("sword and 30 gp", "Sword|30 gp"),
        ("plate mail and shield", "Plate mail|Shield"),
        ("sword + shield", "Sword|Shield"),
        ("sword/shield", "Sword|Shield"),
        ("sword and map", "Sword|Map"),
        ("sword, shield, and 3 torches.", "Sword|Shield|3 × Torches"),
        ("Weapons: sword\nArmour: chain", "Sword|Chain"),
        ("1. sword\n2. mace", "Sword|Mace"),
        ("\ufeff• sword\u00a0+1\r\n• 6\ttorches", "Sword +1|6 × Torches"),
        ("Longbow (20 arrows)", "Longbow|20 × Arrows"),
        ("crossbow + 30 bolts", "Crossbow|30 × Bolts"),
        ("short bow and quiver of 20 arrows", "Short bow|20 × Arrows"),
        ("Backpack (rope, 6 torches)", "Backpack|Rope|6 × Torches"),
        ("2 quivers of arrows", "40 × Arrows"),
        ("sword of fire and ice", "Sword of fire and ice"),
        ("black and silver sword", "Black and silver sword"),
        ("pen and ink", "Pen and ink"),
        ("shield with a boar crest", "Shield with a boar crest"),
        ("bag of holding", "Bag of holding"),
        ("Rope, 50'", "Rope, 50'"),
        ("Rations, iron, 1 week", "7 × Rations, iron"),
        ("5 days' rations", "5 × Rations"),
        ("2 iron rations (7 days)", "14 × Iron rations"),
        ("potion of flying (2 days)", "Potion of flying (2 days)"),
        ("two daggers", "2 × Daggers"),
        ("a dozen spikes", "12 × Spikes"),
        ("Torches: 6; torch (x3); 3x torch", "6 × Torches|3 × Torch|3 × Torch"),
        ("ten foot pole", "Ten foot pole"),
        ("10 +2 arrows", "10 × Arrows +2"),
        ("sword + 1", "Sword +1"),
        ("cursed sword −2", "Cursed sword -2"),
        ("2 silver daggers", "2 × Silver daggers"),
    ],
)
def test_a_list_is_parted_and_counted(typed, things):
    assert "|".join(amount(thing, thing.quantity) for thing in read_gear_list(typed)) == things


@pytest.mark.parametrize(
    ("names", "damage"),
    [
        ("halberd, glaive, pike, greatsword, claymore, 2 handed sword, 2h sword", "1d10"),
        ("Sword, two-handed", "1d10"),
        ("scimitar, sabre, broadsword, battleaxe, Sword 'Biter', sword +1 (1d8+1)", "1d8"),
        ("flail, morningstar, axe, hatchet, Bow (long), cleaver (1-6), Épée d6", "1d6"),
        ("quarterstaff, darts, 2 knives, d4 whip, sword (1d4)", "1d4"),
    ],
)
def test_g1_other_names_take_the_nearest_figures_and_dice_make_a_weapon(names, damage):
    assert {thing.damage for thing in read_gear_list(names)} == {damage}


@pytest.mark.parametrize(
    ("typed", "ac"),
    [
        *[("padded", 11), ("scale mail", 13), ("banded", 15), ("splint armor", 15)],
        *[("elven chain", 14), ("Armor (chain)", 14), ("hide (AC 13)", 13), ("hide (AC 6)", 13)],
        *[("chain +1 (AC 4)", 14), ("10 ft chain", None), ("gold chain", None)],
        ("leather boots", None),
    ],
)
def test_g1_armour(typed, ac):
    assert one(typed).ac == ac


@pytest.mark.parametrize(
    ("typed", "sort"),
    [
        *[("ioun stone", "gear"), ("20 sling stones", "stones"), ("scroll case", "gear")],
        *[("oil of slipperiness", "potion"), ("olive oil", "supplies"), ("3 flasks of oil", "oil")],
        *[("Lantern (hooded)", "lantern"), ("lantern, hooded", "lantern")],
        *[("wand of lightning bolts", "wand"), ("arrows +2", "arrows")],
        *[("scroll of protection from undead", "scroll"), ("cloak of protection +2", "charm")],
        *[("healing potion (2d4+2)", "potion"), ("scroll of cure light wounds", "scroll")],
        *[("wand of fire (6d6)", "wand"), ("jade comb (200 gp)", "treasure"), ("pick axe", "gear")],
    ],
)
def test_what_a_thing_is_for(typed, sort):
    assert sorts.sort_of(one(typed)) == sort


@pytest.mark.parametrize(
    ("typed", "quantity", "gold"),
    [
        ("ruby (500 gp)", 1, 500),
        ("500 gp ruby", 1, 500),
        ("2 x 100gp gems", 2, 100),
        ("3 gems worth 50 gp each", 3, 50),
        ("4 pearls (100 gp in all)", 4, 25),
    ],
)
def test_a_valuable_keeps_its_value(typed, quantity, gold):
    assert (one(typed).quantity, one(typed).value) == (quantity, gold * 100)


def test_a_shields_usual_point_of_ac_is_no_magic():
    assert [one(typed).bonus for typed in ("shield (+1 AC)", "shield +1")] == [0, 1]


@pytest.mark.parametrize(
    "typed",
    [
        *["sword shield", "sword 10 gp shield 10 gp", "3 gems (50 gp)", "hide armour", "30 coins"],
        *["arrows", "sword (1d8+2)", "Frobnicator +1", "sword Glamdring", "hammer", "2k gp"],
        "sword +1, +2 vs trolls, +3 vs undead",
    ],
)
def test_a_guess_is_marked(typed):
    (read,) = reading.read(typed)
    assert read.doubt


def test_silver_after_arrows_is_a_guess():
    assert reading.read("arrows (20), 5 silver")[1].doubt


def test_the_price_list_reads_as_itself_with_no_doubt():
    for ware in SHIPPED:
        (read,) = reading.read(f"{ware.gear.quantity} {ware.gear.name}")
        assert (read.gear, read.as_listed, read.doubt) == (ware.gear, True, "")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1.5 gp", "isn't a whole number of coins"),
        ("rope 1,5 gp", "isn't a whole number of coins"),
        ("rope -1 gp", "is negative"),
        ("fifty gold", "in figures"),
        ("6d6 sp", "starts with dice"),
        ("1d6 torches", "starts with dice"),
        ("12", "needs both a name and a number"),
        ("gp", "needs both a name and a number"),
        ("0 torches", "A quantity runs from 1"),
        ("x" * 81, "too long a name"),
        ("rope\n" * 201, "200 things at most"),
        ("900 bags of 900 bags of 1 gp", "200 things at most"),
    ],
)
def test_what_cannot_be_read_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_gear_list(typed)


@given(st.dictionaries(st.sampled_from(coins.COINS), st.integers(1, MOST), min_size=1))
def test_money_reads_as_it_is_printed(purse):
    assert {thing.name: thing.quantity for thing in read_gear_list(coins.show(purse))} == purse


PIECES = ["sword", "gp", "and", "with", "of", "quiver", "arrows", "rations", "days", "AC", "vs"]
PIECES += ["3", "0", "+1", "d6", "x", "(", ")", ",", ":", "/", "-", "'", "²", "٣", "each", "a"]


@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from([" ", ""]))
def test_any_line_gives_things_that_can_be_stored_or_a_refusal(pieces, between):
    with suppress(Refusal):
        for thing in read_gear_list(between.join(pieces)):
            assert 0 < len(thing.name) <= LONGEST_NAME
            assert 0 < thing.quantity <= MOST
