"""Which monster a few typed words mean, and what the GM is told when they mean none."""

import re
from collections import Counter
from html import unescape

import pytest

from sheets.models import Creature
from tests.factories import MonsterFactory
from tests.fights import Tracker
from tests.seat import text


@pytest.fixture
def fight(gm):
    for name, hit_dice in (("Marsh Troll", "7"), ("Tomb Wight", "4"), ("Guard Dog", "2")):
        MonsterFactory(owner=gm.member.user, name=name, hit_dice=hit_dice)
    return Tracker(gm)


def present():
    return Counter(f"{each.name} {each.hit_dice}" for each in Creature.objects.all())


def buttons(response):
    found = re.findall(r'<button[^>]* value="([^"]*)"[^>]*>([^<]*)<', response.text)
    return {unescape(label): unescape(value) for value, label in found}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2 marsh", {"Marsh Troll 7": 2}),
        ("2 marsh ml9", {"Marsh Troll 7": 2}),
        ("2 tomb wight, marsh", {"Tomb Wight 4": 2, "Marsh Troll 7": 1}),
        ("tomb and marsh", {"Tomb Wight 4": 1, "Marsh Troll 7": 1}),
        ("2 tomb\nmarsh", {"Tomb Wight 4": 2, "Marsh Troll 7": 1}),
        ("2 zealots, marsh", {"Zealot 1": 2, "Marsh Troll 7": 1}),
        ("2 troll, marsh", {"Marsh Troll 7": 2}),
        ("2 guards hd3", {"Guard 3": 2}),
    ],
)
def test_the_first_words_of_one_name_are_enough(fight, typed, expected):
    fight.add(typed)
    assert present() == expected


@pytest.mark.parametrize(
    ("typed", "answer", "expected"),
    [
        ("3 guards", "Guard Dog", {"Guard Dog 2": 3}),
        ("3 guards", "A new creature", {"Guard 1": 3}),
        ("2 kobald, 1 marsh", "Kobold", {"Kobold 1/2": 2, "Marsh Troll 7": 1}),
        ("2 dogs", "Guard Dog", {"Guard Dog 2": 2}),
        ("2 tomb wight, zealot", "Another kind of foe", {"Tomb Wight 4": 2, "Zealot 1": 1}),
        ("2 tomb wight, asleep", "A note", {"Tomb Wight 4": 2}),
    ],
)
def test_anything_less_sure_is_asked(gm, fight, typed, answer, expected):
    asked = gm.post("add-foes", fight.pk, text=typed)
    assert (asked.status_code, present()) == (422, {})
    gm.tap("add-foes", fight.pk, text=typed, answer=buttons(asked)[answer])
    assert present() == expected


def test_two_names_that_start_alike_are_both_offered(gm, fight):
    MonsterFactory(owner=gm.member.user, name="Marsh Hag")
    offered = buttons(gm.post("add-foes", fight.pk, text="2 marsh"))
    assert list(offered) == ["Marsh Hag", "Marsh Troll", "A new creature"]


def test_the_gm_alone_is_told_of_a_made_up_creature(gm, player, fight):
    fight.add("4 zealots")
    assert "Zealot isn't in the bestiary, so its figures are made up" in gm.said
    assert "made up" not in player.said
    assert "made up" in text(gm.post("preview-foes", fight.pk, text="4 zealots"))
    for known in ("2 marsh", "4 zealots hd2"):
        fight.add(known)
        assert "made up" not in gm.said


class TestWhileTyping:
    def test_names_are_offered_for_the_last_kind(self, gm, fight):
        offered = buttons(gm.get("suggest-foes", fight.pk, text="8 gob, hidden 2d4 tro"))
        assert offered["Marsh Troll"] == "8 gob, hidden 2d4 Marsh Troll"
        assert "Troll" in offered

    def test_it_says_what_enter_would_add(self, gm, fight):
        said = gm.read("suggest-foes", fight.pk, text="2 marsh, 3 zealots")
        assert "2 Marsh Trolls, 3 Zealots (made up)" in said

    @pytest.mark.parametrize("typed", ["", "2", "0 gob", "(", "x" * 500])
    def test_what_is_half_typed_gets_no_complaint(self, gm, fight, typed):
        response = gm.get("suggest-foes", fight.pk, text=typed)
        assert response.status_code == 200
        assert "Adds" not in text(response)
