"""The tracker and the form for declaring offer what can be done, and fold away what is rare."""

import re

import pytest

from tests.factories import character, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def fight(gm, player):
    for name, gear in [("Hrolf", "sword"), ("Fenn", "short bow")]:
        player.tap("gain", character(player.member, name=name, hp=9, max_hp=9), things=gear)
    return Tracker(gm, "9 gob", "ogre", "hidden troll").start(6, 1)


def form_for(fight, name):
    return fight.gm.get("declare", fight.pk, who=fight.ids(name)).text


def actions(fight, name):
    """Those in sight, and those that are folded away."""
    parts = form_for(fight, name).split('id="rare-actions"')
    return [re.findall(r'id="action-(\w+)"', part) for part in parts]


def test_shooting_is_in_sight_only_for_one_who_has_a_missile(fight):
    usual, rare = actions(fight, "Hrolf")
    assert usual == ["melee", "move", "retreat", "wait"]
    assert rare == ["shoot", "withdraw", "grapple", "choke", "other"]
    assert "shoot" in actions(fight, "Fenn")[0]


def test_c9_first_aid_is_offered_where_people_bleed_and_is_in_sight_once_one_does(gm, fight):
    def places():
        return ["aid" in part for part in actions(fight, "Hrolf")]

    assert places() == [False, False]
    put(gm.campaign, at_zero="bleeds")
    assert places() == [False, True]
    fight.hurt("Fenn", 9)
    assert places() == [True, False]


def test_single_foes_are_listed_before_a_large_group(fight):
    targets = re.findall(r"<b>([^<]+)</b>", form_for(fight, "Hrolf"))
    assert targets[:3] == ["Ogre", "Troll", "Goblin 1"]


def test_a_charge_is_not_offered_for_what_is_hidden(gm, fight):
    def is_offered():
        return 'id="charge"' in gm.get("tracker", fight.pk).text

    assert is_offered()
    gm.tap("charge", fight.pk)
    assert not is_offered()
    gm.tap("conceal", fight.pk, who=fight.ids("Troll"), hidden="no")
    assert is_offered()


def test_speed_is_shown_with_a_move_and_not_with_a_blow(gm, fight):
    fight.declare("Hrolf", "melee", "Ogre")
    fight.declare("Fenn", "move")
    page = gm.read("tracker", fight.pk)
    assert "Hrolf Sword at Ogre AC" in page
    assert "Fenn Move · MV 40′ AC" in page


def test_a_fight_that_is_over_has_no_phase_and_no_declarations(gm, fight):
    fight.declare("Hrolf", "melee", "Ogre")
    gm.tap("end-fight", fight.pk)
    page = gm.get("tracker", fight.pk).text.partition('id="feed"')[0]
    for stale in ('aria-current="step"', "Sword at Ogre", "acts first"):
        assert stale not in page
