import pytest

from tests.factories import fresh, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database

CHECKS_IN_A_NIGHT = 24


def time(gm):
    return fresh(gm.campaign).time


def undo_button(gm):
    gm.undo(gm.get("table").context["viewer"].undo.id)


@pytest.fixture
def broken(gm):
    put(gm.campaign, rests_and_rations="off")  # So that checks come every two turns.
    gm.tap("go-to", place="dungeon")
    gm.roll([2, 1], "pass-time", unit="night")
    assert time(gm) == "Day 1, 08:40"


def test_t4_one_undo_takes_back_a_night_broken_three_times(gm, player, hero, broken):
    for _ in range(2):
        gm.tap("wave-off")
        gm.roll([1], "carry-on")
    player.tap("gain", hero, things="rope")
    gm.tap("wave-off")
    gm.roll([2] * (CHECKS_IN_A_NIGHT - 4), "carry-on")
    assert time(gm) == "Day 1, 16:00"
    undo_button(gm)
    campaign = fresh(gm.campaign)
    assert (campaign.time, campaign.unfinished, campaign.wanderer) == ("Day 1, 08:00", None, False)
    assert "Rope" in player.read("gear", hero)
    gm.tap("redo", gm.last)
    assert (time(gm), fresh(gm.campaign).unfinished) == ("Day 1, 16:00", None)


def test_t4_one_undo_takes_back_a_night_that_ends_by_rounding_up_a_fight(gm, hero):
    gm.tap("go-to", place="dungeon")
    fight = Tracker(gm, "orc").start()
    gm.tap("add-condition", who=hero.pk, name="Blessed", count=5, unit="round")
    gm.tap("end-fight", fight.pk)
    gm.tap("pass-time", unit="round")
    at_dusk = fresh(gm.campaign).clock
    gm.roll([1], "pass-time", unit="night")
    gm.tap("go-to", place="safe")
    gm.tap("carry-on")
    assert time(gm) == "Day 1, 16:10"
    undo_button(gm)
    assert (fresh(gm.campaign).clock, fresh(gm.campaign).unfinished) == (at_dusk, None)


def test_t4_undoing_the_rest_of_a_night_leaves_the_fight_that_broke_it(gm, hero, broken):
    fight = Tracker(gm, "orc").start()
    gm.tap("hit-points", who=hero.pk, amount=3)
    gm.tap("end-fight", fight.pk)
    after_the_fight = time(gm)
    gm.tap("go-to", place="safe")
    gm.tap("carry-on")
    undo_button(gm)
    assert (time(gm), fresh(hero).hp) == (after_the_fight, 5)
    assert "The rest was broken" in gm.read("table")


@pytest.mark.parametrize("checks", [[2, 2, 2], [2, 1]], ids=["whole", "itself broken"])
def test_t4_an_hour_in_a_broken_night_keeps_the_rest_of_it(gm, broken, checks):
    gm.roll(checks, "pass-time", unit="hour")
    gm.tap("wave-off")
    assert "The rest was broken with 7 h 20 min to go" in gm.read("table")


def test_t4_a_new_rest_says_that_it_replaces_the_broken_one(gm, hero, broken):
    put(hero, hp=2)
    gm.tap("go-to", place="safe")
    gm.tap("pass-time", unit="night")
    assert "takes the place of the broken rest, with 7 h 20 min left" in gm.said
    undo_button(gm)
    assert time(gm) == "Day 1, 08:40"


def test_t4_the_gm_can_break_camp(gm, broken):
    gm.tap("wave-off")
    assert "Break camp" in gm.read("table")
    gm.tap("give-up-time")
    assert "was broken" not in gm.read("table")
    gm.refused("carry-on", status=409)


def test_t3_players_are_told_the_time_and_not_that_something_stopped_it(gm, player, broken):
    assert "Time stops at Day 1, 08:40, with 7 h 20 min to go." in gm.said
    assert player.said == "The party beds down for the night. It is Day 1, 08:40."
