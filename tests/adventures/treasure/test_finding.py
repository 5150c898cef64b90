"""Hoards, as modules word them."""

from pathlib import Path

import pytest

from adventures.treasure.finding.hoards import find_hoards

pytestmark = pytest.mark.same_on_any_database
WRITTEN = Path(__file__).with_name("hoards.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("¶", "\n").split(" =>") for line in WRITTEN if not line.startswith("# ")]


def listed(text):
    lines = (line for hoard in find_hoards(text) for line in hoard.lines)
    return " | ".join(f"?{line.text}" if line.doubt else line.text for line in lines)


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_what_is_there_is_found_and_what_is_asked_for_is_not(text, expected):
    assert listed(text) == expected.strip()


def test_each_hoard_knows_its_block_and_where_it_lies():
    text = "> Pews rot.\n\nUnder the altar: 340 sp.\n\nEels swim.\n\nA chest holds 20 gp."
    found = [(hoard.block, hoard.label) for hoard in find_hoards(text)]
    assert found == [(1, "Under the altar"), (3, "A chest")]


@pytest.mark.parametrize("opening", ["A coffer (locked: 1d6 damage) holds:", "#### Treasure"])
def test_a_list_that_has_lost_its_bullets_is_one_hoard(opening):
    things = ["320 gp", "A gold ring (450 gp)", "2 potions of healing", "A fur cloak, worth 80 gp"]
    text = "\n\n".join([opening, *things, "The desk holds 5 sp."])
    coffer, desk = find_hoards(text)
    assert (coffer.block, len(coffer.lines), desk.label) == (4, 4, "The desk")
    assert coffer.label == ("A coffer" if "coffer" in opening else "Treasure")


@pytest.mark.parametrize(
    "text",
    [
        "1 gp, " * 8000,
        "gold" + "." * 49_000,
        "a gold " * 7000 + "(5 gp)",
        "(" * 9000 + " AC 5 gp",
        "9" * 9000 + " gp",
    ],
)
def test_the_longest_and_oddest_rooms_list_no_more_than_a_list_holds(text):
    assert sum(len(hoard.lines) for hoard in find_hoards(text)) <= 200


def test_a_foe_with_no_number_counts_as_one_of_those_who_each_have_coins():
    figures = ": AC 14, HD 1, #At 1 spear, Dam 1d6, ML 8"
    assert listed(f"Each has 1d6 sp.\n\n4 Orcs{figures}\n\nOgre{figures}") == "?5d6 sp"
