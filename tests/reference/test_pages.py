"""The reference as a stranger reads it. No test here may touch the database."""

import re

import pytest

from reference import book
from tests.seat import text

HTMX = {"HX-Request": "true"}


def found(client, query):
    page = client.get("/rules/", {"q": query}).text
    return re.findall(r'href="/rules/[\w-]+/#(\w+)"', page)


def test_the_contents_lead_to_every_rule_and_each_chapter_credits_its_source(client):
    anchors = []
    for url in re.findall(r'href="(/rules/[\w-]+/)"', client.get("/rules/").text):
        page = client.get(url)
        anchors += re.findall(r'<section id="(\w+)"', page.text)
        assert re.search(r"Source\. .*(Eldritch Fields|BCPRPG|B/X)", text(page)), url
    assert anchors == list(book.rules())


def test_every_link_between_rules_lands_on_its_anchor(client):
    pages = {c.url: client.get(c.url).text for c in book.chapters().values()}
    links = re.findall(r'href="(/rules/[\w-]+/)#(\w+)"', "".join(pages.values()))
    assert len(links) > 50
    assert not [(url, anchor) for url, anchor in links if f'id="{anchor}"' not in pages[url]]


def test_a_ruling_is_marked_with_a_word_after_the_published_rule(client):
    ruled, plain = (text(client.get(f"/rules/excerpt/{n}/", headers=HTMX)) for n in ("P1", "P4"))
    assert "The highest is the fastest. Ruling Sides that tie" in ruled
    assert "Ruling" not in plain


def test_a_chapter_leads_to_its_neighbours_and_the_ends_lead_nowhere(client):
    def neighbours(slug):
        return re.findall(r'/([\w-]+)/" rel="(\w+)"', client.get(f"/rules/{slug}/").text)

    assert neighbours("house-rules") == [("phased-combat", "next")]
    assert neighbours("time") == [("the-barbarian", "prev"), ("figures", "next")]
    *_, last_but_one, last = book.chapters()
    assert neighbours(last) == [(last_but_one, "prev")]


@pytest.mark.parametrize("path", ["chess/", "excerpt/", "excerpt/P99/", "excerpt/P1+/"])
def test_what_isnt_there_is_not_found(client, path):
    assert client.get(f"/rules/{path}", headers=HTMX).status_code == 404


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("crossbows", "P6"),
        ("d6", "D6"),
        ("How does grappling work?", "P11"),
        ("saving throws", "X3"),
        ("memorize", "W2"),
        ("javelin", "X5"),  # It is only in a table.
        ("critical", "C3"),  # It is only in `also`.
        ("sunder xyzzy", "C8"),
    ],
)
def test_search_puts_the_best_rule_first(client, query, first):
    assert found(client, query)[0] == first


def test_search_narrows_with_each_word_and_takes_an_id_whole(client):
    assert set(found(client, "full moon")) == {"T5", "L3"} < set(found(client, "full"))
    assert found(client, "P1") == ["P1"]


def test_search_shows_the_passage_with_the_word_marked(client):
    page = client.get("/rules/", {"q": "apart"})
    assert "have been <mark>apart</mark> for five rounds" in page.text
    assert "Ruling: Two fighters" in text(page)


@pytest.mark.parametrize("query", ["xyzzy", "?!", "<xss>", "(" * 5000])
def test_a_search_that_finds_nothing_says_so_and_offers_the_chapters(client, query):
    page = client.get("/rules/", {"q": query})
    assert "No rule mentions" in page.text
    assert "Wizard duels" in page.text
    assert "<xss" not in page.text


def test_an_excerpt_has_just_its_rules_once_each_with_their_tables(client):
    page = client.get("/rules/excerpt/L2+X9+L3+L2/", headers=HTMX).text
    assert re.findall(r'"rule-id">(\w+)', page) == ["L2", "X9", "L3"]
    assert page.count("<table") == 3
    assert "<html" not in page
    assert "data-close" in page
    chapters = re.findall(r'href="([^"]+)"[^>]*>Chapter', page)
    assert chapters == ["/rules/lycanthropy/#L2", "/rules/figures/#X9"]
    assert page.count("<a ") == page.count('target="_blank"')


def test_without_htmx_an_excerpt_is_its_place_in_the_chapter(client):
    assert client.get("/rules/excerpt/P8+P12/").url == "/rules/phased-combat/#P8"


@pytest.mark.parametrize("query", ["fireball", "Fire Ball", "firebal"])
def test_search_finds_a_spell_by_its_name_and_leads_to_it(client, query):
    page = client.get("/rules/", {"q": query})
    assert "Fire Ball Magic-User · Level 3 240 ft · Instant A burst of flame" in text(page)
    url, anchor = re.search(r'class="panel" href="([^"#]*)#([^"]*)"', page.text).groups()
    assert f'<section id="{anchor}"' in client.get(url).text


def test_search_finds_a_reversed_spell_on_each_list_that_has_it(client):
    page = client.get("/rules/", {"q": "darkness"}).text
    assert re.findall(r'href="/rules/spells/([^"]*)"', page)[:2] == [
        "magic-user/#light",
        "cleric/#cleric-light",
    ]
    assert client.get("/rules/spells/druid/").status_code == 404
