"""Every rule is in the reference, and has a test that carries its id."""

import re
from pathlib import Path

import pytest

from reference import book

TESTS = Path(__file__).parents[1]
# Only the ids that a name starts with, or any test that rolls a d6 would count for D6.
NAMED = re.compile(r"^ *def test_((?:[a-z]\d+_)+)", re.MULTILINE)


def ids_in(source):
    return {each for found in NAMED.findall(source) for each in found.upper().split("_") if each}


@pytest.fixture(scope="module")
def tested():
    """The reference's own tests don't count: showing a rule isn't playing by it."""
    files = [path for path in TESTS.rglob("test_*.py") if path.parent != Path(__file__).parent]
    return {each for path in files for each in ids_in(path.read_text(encoding="utf-8"))}


def test_every_rule_has_a_test(tested):
    assert not [each for each in book.rules() if each not in tested]


def test_no_test_names_a_rule_that_there_isnt(tested):
    assert not tested - set(book.rules())


@pytest.mark.parametrize(
    ("line", "ids"),
    [
        ("def test_p12_w8_a_lost_spell():", {"P12", "W8"}),
        ("    def test_x4_in_a_class(self):", {"X4"}),
        ("def test_a_sword_does_d6_damage():", set()),
        ("# def test_p1_commented_out():", set()),
    ],
)
def test_ids_are_read_from_the_start_of_a_name(line, ids):
    assert ids_in(line) == ids
