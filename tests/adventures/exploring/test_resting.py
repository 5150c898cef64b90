import json
from pathlib import Path

import pytest

from rules.house_rules import PRESETS
from sheets import stats
from sheets.models import Effect, Item
from tests.campaigns.exports.carrying import exported, imported
from tests.factories import CreatureFactory, ItemFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database
RELEASES = Path(__file__).parents[2] / "releases"
MISSED = "missed its hourly rest"


@pytest.fixture
def dungeon(gm, hero):
    """With no wandering checks."""
    put(gm.campaign, watches={"dungeon": [2, 0]})
    gm.tap("go-to", place="dungeon")


@pytest.fixture
def weary(gm, dungeon):
    gm.tap("pass-time", unit="hour")
    gm.tap("missed-rest", weary="yes")


def hour(seat):
    return seat.get("table").context["clock"]["hour"]


def food(owner, quantity, **more):
    return ItemFactory(owner=owner, name="Rations", purpose="rations", quantity=quantity, **more)


def test_e2_the_sixth_turn_is_for_resting_and_the_gm_is_told_if_it_is_missed(gm, player, dungeon):
    for _ in range(5):
        gm.tap("pass-time", unit="turn")
    assert gm.said == "A turn passes."
    assert (hour(player)["turns"], hour(player)["rest_is_due"]) == (5, True)
    assert MISSED not in gm.read("table")
    gm.refused("missed-rest", status=409)
    gm.tap("pass-time", unit="turn")
    assert MISSED in gm.read("table")
    assert MISSED not in player.read("table")
    assert not Effect.objects.exists()
    gm.tap("missed-rest", weary="no")
    assert (hour(gm)["turns"], Effect.objects.count()) == (0, 0)


def test_e2_weariness_is_minus_1_to_hit_and_damage_until_a_rest(gm, hero, weary):
    def fists():
        (swing,) = stats.load_one(fresh(hero), fresh(gm.campaign)).weapons[0].swings
        return swing.bonus, swing.damage_bonus

    assert fists() == (-1, -1)
    assert MISSED not in gm.read("table")
    gm.tap("rest-a-turn")
    assert fists() == (0, 0)
    assert (fresh(gm.campaign).time, hour(gm)["turns"]) == ("Day 1, 09:10", 0)
    gm.undo()
    assert (fists(), hour(gm)["turns"]) == ((-1, -1), 6)


def test_e2_the_tracker_and_so_the_forecast_fight_with_it(gm, hero, weary):
    fighter = Tracker(gm, "orc").start().roster.battle.fighters[hero.pk]
    (swing,) = fighter.weapons[0].swings
    assert (swing.bonus, swing.damage_bonus) == (-1, -1)


def test_e2_sleep_ends_it_too_and_the_weary_can_rest_anywhere(gm, weary):
    gm.tap("pass-time", unit="night")
    assert (Effect.objects.count(), hour(gm)["turns"]) == (0, 0)
    gm.undo()
    gm.tap("go-to", place="safe")
    assert gm.url("rest-a-turn") in gm.get("table").text


def test_e2_checks_come_every_two_hours_in_their_sleep_until_the_gm_changes_it(gm):
    gm.tap("go-to", place="dungeon")
    gm.roll([6] * 4, "pass-time", unit="night")
    gm.roll([6] * 3, "pass-time", unit="hour")
    form = fields(gm.get("edit-calendar", part="watches"))
    gm.tap("edit-calendar", **form | {"asleep_every": "4 hours"})
    assert gm.said == "Asleep in a dungeon: 1-in-6 every 4 hours."
    gm.roll([6] * 2, "pass-time", unit="night")


def test_e2_a_check_that_a_fight_put_off_comes_at_the_end_of_the_turn(gm):
    gm.tap("go-to", place="dungeon")
    put(gm.campaign, clock=gm.campaign.clock + 120)
    gm.roll([1], "pass-time", unit="turn")
    assert fresh(gm.campaign).unfinished is None


def test_e3_a_night_costs_a_ration_a_head_from_their_own_gear_and_then_the_stash(gm, player, hero):
    player.tap("gain", hero, things="rations (7 days)")
    character(player.member, name="Fenn")
    dob = CreatureFactory(campaign=gm.campaign, kind="hireling", name="Dob")
    food(dob, 3, place="The inn")
    food(None, 1, campaign=gm.campaign)
    CreatureFactory(campaign=gm.campaign, kind="pet", name="Mule")
    food(CreatureFactory(campaign=gm.campaign, name="Absent", away=True), 2)
    gm.tap("go-to", place="wilderness")
    gm.tap("pass-time", unit="night")
    assert player.said.endswith(
        "the party is rested. Rations: Ysolde (6 left). "
        "Rations from the stash: Fenn (0 left). No rations: Dob."
    )
    assert [item.quantity for item in Item.objects.order_by("pk")] == [6, 3, 0, 2]


def test_e3_a_pack_with_a_charge_a_day_loses_one_day(gm, hero, dungeon):
    pack = food(hero, 1, charges=7)
    gm.tap("pass-time", unit="rest-day")
    assert (fresh(pack).quantity, fresh(pack).charges) == (1, 6)


def test_e3_nothing_is_eaten_in_a_safe_place_or_before_the_night_is_over(gm, hero):
    pack = food(hero, 2)
    gm.tap("pass-time", unit="night")
    gm.tap("go-to", place="dungeon")
    gm.roll([1], "pass-time", unit="night")
    assert fresh(pack).quantity == 2
    gm.roll([6] * 3, "carry-on")
    assert fresh(pack).quantity == 1


def test_h17_switched_off_there_are_no_boxes_prompts_meals_or_slower_checks(gm, hero):
    pack = food(hero, 2)
    gm.edit("edit-house-rules", rests_and_rations="off")
    gm.tap("go-to", place="dungeon")
    gm.roll([6] * 24, "pass-time", unit="night")
    assert fresh(pack).quantity == 2
    page = gm.get("table").text
    assert not any(part in page for part in ('id="hour"', MISSED, gm.url("rest-a-turn")))
    assert "asleep_every" not in fields(gm.get("edit-calendar", part="watches"))


def test_h17_is_on_in_every_preset_and_off_in_an_earlier_export(gm):
    assert {preset.rests_and_rations for preset in PRESETS.values()} == {"on"}
    earlier = (RELEASES / "export-0.1.0.json").read_bytes()
    assert "rests_and_rations" not in json.loads(earlier)["tables"]["campaigns.campaign"][0]
    assert imported(gm, earlier).campaign.rests_and_rations == "off"
    assert imported(gm, exported(gm)).campaign.rests_and_rations == "on"


def test_the_clock_shows_the_moon_only_to_a_table_with_a_curse(gm, player, hero):
    assert "full in" not in gm.read("table")
    gm.edit("infect", hero)
    assert "full in 14 nights" in player.read("table")
