from sheets.models import Effect, Item, Light
from tests.factories import ItemFactory, fresh, put
from tests.fights import Tracker
from tests.seat import fields


def time(gm):
    return fresh(gm.campaign).time


def test_x12_a_torch_warns_then_burns_out_and_the_dark_stops_the_clock(gm, player, hero):
    player.tap("light-item", ItemFactory(owner=hero, name="Torches", purpose="torch", quantity=2))
    assert Item.objects.get().quantity == 1
    for _ in range(5):
        gm.tap("pass-time", unit="turn")
    assert "gutters: one turn left" in player.said
    gm.tap("pass-time", unit="hour")
    assert (time(gm), Light.objects.count()) == ("Day 1, 09:00", 0)


def test_x12_a_lantern_put_out_saves_its_oil(gm):
    gm.tap("new-light", kind="lantern")
    gm.tap("pass-time", unit="hour")
    gm.tap("tend-light", Light.objects.get(), do="douse")
    gm.tap("pass-time", unit="day")
    gm.tap("tend-light", Light.objects.get(), do="light")
    assert "with 18 turns left" in gm.said


def test_t3_wandering_checks_interrupt_only_on_a_hit_and_players_never_see_them(gm, player):
    gm.tap("go-to", place="dungeon")
    gm.roll([2, 6, 3], "pass-time", unit="hour")
    assert time(gm) == "Day 1, 09:00"
    gm.roll([5, 1], "pass-time", unit="hour")
    assert time(gm) == "Day 1, 09:40"
    assert "Something comes" in gm.read("table")
    assert "andering" not in player.read("table") + player.read("log")


def test_each_place_has_its_own_interval_and_the_gm_can_set_it(gm):
    gm.roll([], "pass-time", unit="day")
    gm.tap("go-to", place="wilderness")
    gm.roll([3], "pass-time", unit="day")
    assert "?part=watches" in gm.get("table").text
    form = fields(gm.get("edit-calendar", part="watches"))
    assert (form["wilderness_every"], form["dungeon_every"]) == (["day"], ["2 turns"])
    assert "turns, hours or days" in gm.refused("edit-calendar", **form | {"safe_every": "often"})
    gm.tap("edit-calendar", **form | {"wilderness_every": "8 hours"})
    assert gm.said == "Wilderness: 2-in-6 every 8 hours."
    gm.roll([3, 3, 3], "pass-time", unit="day")


def test_t4_a_broken_rest_gives_nothing_until_it_is_finished(gm, hero):
    put(hero, hp=2)
    gm.tap("go-to", place="dungeon")
    gm.roll([1], "pass-time", unit="rest-day")
    assert fresh(hero).hp == 2
    assert "22 hours to go" in gm.said
    gm.tap("go-to", place="safe")
    gm.roll([3], "carry-on")
    assert (fresh(hero).hp, time(gm)) == (5, "Day 2, 08:00")


def test_t3_t4_one_undo_takes_back_a_whole_rest(gm, hero):
    put(hero, hp=2)
    gm.tap("new-light", kind="torch")
    gm.tap("add-condition", who=hero.pk, name="Charmed", count=3, unit="hour")
    gm.tap("pass-time", unit="rest-day")
    assert (Effect.objects.count(), Light.objects.count()) == (0, 0)
    gm.undo()
    assert (Effect.objects.count(), Light.objects.count()) == (1, 1)
    assert (fresh(hero).hp, time(gm)) == (2, "Day 1, 08:00")


def test_setting_the_date_disturbs_no_timer(gm, player, hero):
    gm.tap("add-condition", who=hero.pk, name="Charmed", count=3, unit="hour")
    gm.edit("edit-calendar", day=40, time="14:20")
    assert time(gm) == "Day 40, 14:20"
    assert "Charmed, 3 hours" in player.read("sheet", hero)


def test_t5_after_a_fight_the_clock_rounds_up_once_nothing_counts_rounds(gm, hero):
    fight = Tracker(gm, "orc").start()
    fight.next(5)
    gm.tap("add-condition", who=hero.pk, name="Slowed", count=2)
    gm.tap("end-fight", fight.pk)
    gm.tap("pass-time", unit="round")
    assert time(gm) == "Day 1, 08:00"
    gm.tap("pass-time", unit="round")
    assert time(gm) == "Day 1, 08:10"
    gm.tap("pass-time", unit="round")
    assert time(gm) == "Day 1, 08:10"
