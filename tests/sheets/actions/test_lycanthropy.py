import pytest

from rules.time import HOUR
from sheets.models import Beast, Curse, Effect
from tests.factories import character, fresh, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def wolf(gm, player):
    """A level 4 werewolf: control on 9 or more."""
    hask = character(player.member, name="Hask", level=4)
    gm.tap("infect", hask, beast="werewolf")
    return hask


def stage():
    return Curse.objects.get().stage


def rounds(gm, count):
    stages = []
    for _ in range(count):
        stages.append(stage())
        gm.tap("pass-time", unit="round")
    return stages


def test_the_cell_its_meaning_and_its_chance_are_shown_first(player, wolf):
    page = player.read("sheet", wolf)
    assert "On 9 or more: control for 4 rounds, rage for 4" in page
    assert "27.8% to keep control" in page
    assert "forced on you, the chance is 10.6%" in page


def test_the_table_is_not_told_who_is_cursed(other_player, wolf):
    assert "wolf" not in other_player.read("log") + other_player.read("table")


def test_l5_control_then_rage_then_the_save_then_the_crash(gm, player, wolf):
    player.roll([4, 5], "change", wolf)
    assert rounds(gm, 7) == ["control"] * 4 + ["rage"] * 3
    gm.roll([11], "pass-time", unit="round")
    assert "against Petrification" in gm.said
    assert (stage(), Effect.objects.get().ends_at) == ("", fresh(gm.campaign).clock + HOUR)


def test_t3_an_hour_plays_the_whole_change_out_in_order(gm, wolf):
    began = fresh(gm.campaign).clock
    gm.roll([6, 1, 6], "force-change", wolf, trigger="Anger")
    gm.tap("pass-time", unit="hour")
    assert Effect.objects.get().ends_at == began + 8 + HOUR
    gm.tap("pass-time", unit="turn")
    assert not Effect.objects.exists()


def test_l9_x9_the_beasts_figures_stand_in_and_the_gm_acts_in_a_rage(gm, player, wolf):
    player.roll([1, 1], "change", wolf)
    page = player.read("sheet", wolf)
    assert all(
        part in page for part in ("AC 5 [14] as a werewolf", "Bite +3 to hit, 2d4", "8 of 8")
    )
    assert "The GM acts" in player.refused("attack", wolf, weapon="bite 2d4")
    gm.tap("attack", wolf, weapon="bite 2d4")


def test_l6_t4_a_t_bars_any_change_until_a_rest(gm, player, wolf):
    put(wolf.adventurer, level=6)
    player.tap("change", wolf)
    assert rounds(gm, 7) == ["control"] * 6 + [""]
    assert "until a night's rest" in player.refused("change", wolf)
    assert "Do it anyway" in gm.refused("force-change", wolf, trigger="Anger")
    gm.tap("force-all", trigger="A comet")
    assert stage() == ""
    gm.tap("pass-time", unit="night")
    player.tap("change", wolf)


def test_l7_only_a_master_changes_back_at_will(gm, player, wolf):
    player.roll([6, 6], "change", wolf)
    player.refused("change-back", wolf)
    gm.tap("change-back", wolf, answer="anyway")
    put(wolf.adventurer, level=8)
    player.tap("change", wolf)
    gm.tap("pass-time", unit="day")
    assert stage() == "control"
    player.tap("change-back", wolf)
    assert (stage(), Effect.objects.count()) == ("", 0)


def test_l8_with_the_row_by_curse_control_still_lasts_the_characters_level(gm, player, wolf):
    put(gm.campaign, curse_row="cursed")
    put(wolf.adventurer, level=6)
    player.roll([5, 6], "change", wolf)
    assert rounds(gm, 7) == ["control"] * 6 + ["rage"]


def test_l10_a_change_while_changed_does_nothing(player, wolf):
    player.roll([1, 1], "change", wolf)
    player.refused("change", wolf, status=409)


def test_l10_one_who_has_acted_changes_at_the_top_of_the_next_round(gm, player, wolf):
    fight = Tracker(gm, "orc").start(6, 1)
    fight.declare("Hask", "melee", "Orc")
    fight.go_to("Melee")
    fight.declare("Hask", "melee", "Orc", now="yes")
    player.roll([6, 6], "change", wolf)
    assert stage() == "coming"
    fight.go_to("Morale")
    assert "in control, 4 rounds" in gm.read("tracker", fight.pk)


def test_l10_t5_a_fight_that_starts_and_ends_in_mid_change_loses_no_round(gm, player, wolf):
    player.roll([1, 1], "change", wolf)
    assert rounds(gm, 2) == ["rage"] * 2
    fight = Tracker(gm, "orc").start()
    fight.next(10)
    gm.tap("end-fight", fight.pk)
    assert rounds(gm, 5) == ["rage"] * 4 + [""]


def test_l1_a_beast_of_the_gms_own_can_curse_a_monster(gm):
    gm.edit("new-beast", name="Werecrow", hit_dice=2, column="wererat", attacks="beak d3")
    orc = Tracker(gm, "orc").start().creature("Orc")
    gm.tap("infect", orc, beast=Beast.objects.get().pk)
    gm.tap("force-change", orc, trigger="Anger")
    assert "werecrow, raging for 4 rounds" in gm.said
    gm.tap("cure", orc)
    assert "AC 6 [13]" in gm.read("sheet", orc)


def test_players_are_not_told_that_the_full_moon_stopped_the_clock(gm, other_player, wolf):
    gm.edit("edit-calendar", time="18:00", moon_in=0)
    gm.tap("pass-time", unit="night")
    assert "The full moon rises." in gm.said
    assert other_player.said == "The party beds down for the night. It is Day 1, 20:00."


def test_the_full_moon_stops_the_clock_and_prompts_once(gm, wolf):
    gm.edit("edit-calendar", time="18:00", moon_in=0)
    gm.tap("pass-time", unit="night")
    assert fresh(gm.campaign).time == "Day 1, 20:00"
    assert "The full moon is up" in gm.read("table")
    gm.roll([1, 1, 1], "answer-moon", force="yes")
    assert stage() == "rage"
    gm.tap("carry-on")
    assert fresh(gm.campaign).time == "Day 2, 02:00"
    assert "The full moon is up" not in gm.read("table")
