import re
from dataclasses import replace
from html import unescape

import pytest

from reference import book
from reference.tables import TABLES
from rules import attacks, duel, dying, experience, lycanthropy, words
from rules.classes import CLASSES
from rules.house_rules import BCPRPG, PRESETS


def rows(client, rule):
    """Those of the rule's whole chapter, as they are served."""
    page = client.get(book.rules()[rule].chapter.url).text
    found = re.findall(r"<tr>(.*?)</tr>", page)
    return [unescape(" | ".join(re.findall(r">([^<]+)</t[hd]>", row))) for row in found]


def test_every_table_is_shown_and_is_square():
    places = (*book.rules().values(), *book.chapters().values())
    assert {name for place in places for name in place.tables} == set(TABLES)
    for name, build in TABLES.items():
        table = build()
        assert {len(row) for row in table.rows} == {len(table.head)}, name


PUBLISHED = {
    "H1": ["Missile attacks add | DEX | DEX | WIS"],
    "P1": ["4 | B: Melee", "As you close | Long | Medium | Short"],
    "C1": ["90% | −4 | −8", "7–9 | Death offers a bargain | 42%"],
    "W1": ["6 | 60 ft | 25 ft | 6 | 3d6", "Free + Mind | Mind | Darkness, Mind"],
    "D1": ["+1 | 58% | 14% | 28%", "2 | Struck senseless | Unconscious for 2d4 hours"],
    "L1": ["7 | D | T | T | 7 | 9 | 11", "12+ | D | D | D | D | D | D", "7 | 58% | 32%"],
    "B1": ["2 | 25.9% | 50.0% | 40.7%", "4 | None | None | 1.2%", "4 | 92"],
    "T1": ["Turn | 60 rounds"],
    "M1": [
        "11 | 4 | 3 | 3 | 3 | 2 | 1",
        "Level 3 | Continual Light; Cure Disease; Growth of Animal; Locate Object; Remove Curse; "
        "Striking",
        "3 | 44%",
        "5 | You swing to and fro twice, and fall over. | Prone",
    ],
    "X1": [
        "13–15 | +1",
        "14 | 840,000 | 700,000 | 1,050,000 | 760,000 | – | – | –",
        "9–12 | +5 | 6 | 7 | 9 | 11 | 9",
        "Chain mail | 14 | 5",
        "Polearm, two-handed sword | 1d10 | Long",
        "16–17 | +11 | 2 | 3 | 4 | 3 | 6",
        "4+ | 125 | 75",
        "13–16 | 1,350 | 950",
        "Werewolf | 5 [14] | +3 | bite 2d4 | 60 ft",
        "9–11 | Indifferent",
        "6 | 2 | 2 | 1 | 1 | –",
        "4 | D | T | T | 7 | 9 | 11 | – | –",
        "12 | 98% | 95% | 90% | 96% | 96% | 105% | 5-in-6",
    ],
}


@pytest.mark.parametrize("rule", PUBLISHED)
def test_the_tables_show_the_published_figures(client, rule):
    assert not set(PUBLISHED[rule]) - set(rows(client, rule))


CHANGES = [
    (
        "H7",
        PRESETS,
        "BCPRPG",
        replace(BCPRPG, shields="off"),
        "Sundering shields | Off | Off | Off",
    ),
    ("C5", attacks.COVER, 50, -5, "50% | −2 | −5"),
    ("C10", vars(dying), "fate", lambda total: "lives", "2–12 | You live | 100%"),
    ("W6", vars(words), "guide", lambda n: words.Guide(7, 8, 9, n), "2 | 7 ft | 8 ft | 9 | 2d6"),
    ("D2", vars(duel), "EFFECTS", duel.EFFECTS[:4], "d4 | What happens | What it does"),
    ("L2", vars(lycanthropy), "_LADDER", (5, "T", "D"), "2 | T | 5 | 5 | 5 | 5 | 5"),
    ("X2", CLASSES, "elf", replace(CLASSES["elf"], hit_die=12), "Elf | d12 | 2 | 10"),
    ("X8", vars(experience), "_TABLE", ((0, 1, 2), (3, 33, 4)), "3–21 | 33 | 4"),
]


@pytest.mark.parametrize(("rule", "place", "key", "value", "row"), CHANGES)
def test_a_table_follows_a_change_to_the_rules(client, monkeypatch, rule, place, key, value, row):
    assert row not in rows(client, rule)
    monkeypatch.setitem(place, key, value)
    assert row in rows(client, rule)
