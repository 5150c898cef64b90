"""Slips in what is typed into the rules' search."""

import pytest

from reference import book
from reference.search import search
from tests.seat import text

pytestmark = pytest.mark.same_on_any_database


@pytest.mark.parametrize(
    ("typed", "meant", "first"),
    [
        ("moral", "moral", "P3"),
        ("armor", "armor", "H10"),
        ("initative", "initiative", "P1"),
        ("lycantropy", "lycanthropy", "L1"),
        ("lycnath", "lycanthropy", "L1"),
        ("grapling", "grappling", "P11"),
        ("trun undead", "turn undead", "X13"),
        ("full mono", "full moon", "T5"),
        ("How does moarle work?", "How does morale work?", "P3"),
        ("wizzard deul", "wizard duel", "D2"),
    ],
)
def test_a_slip_finds_the_rule_that_was_meant(typed, meant, first):
    found = search(typed)
    assert (found.query, found.hits[0].rule.id) == (meant, first)


def test_a_slip_in_a_spell_finds_it():
    assert [spell.name for spell in search("magic misile").called] == ["Magic Missile"]
    assert [spell.name for spell in search("cure lite wounds").like] == ["Cure Light Wounds"]


def test_no_title_or_id_is_taken_for_a_slip():
    typed = [each for rule in book.rules().values() for each in (rule.id, rule.title)][::3]
    assert [search(each).query for each in typed] == typed


def test_a_correction_that_finds_no_more_words_is_not_made():
    found = search("sunder lycantropy")
    assert (found.query, found.hits) == ("sunder lycantropy", search("sunder").hits)


@pytest.mark.parametrize("typed", ["pizza", "P66", "zzz"])
def test_what_is_like_no_word_finds_nothing(typed):
    assert search(typed).hits == []


def test_the_page_says_what_it_searched_for_instead(client):
    page = client.get("/rules/", {"q": "grapling"})
    assert "Searched for “grappling” instead of “grapling”." in text(page)
    assert 'value="grapling"' in page.text
    assert "instead of “" not in client.get("/rules/", {"q": "grappling"}).text
