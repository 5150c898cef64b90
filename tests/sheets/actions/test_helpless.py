"""One who is out cold does nothing. A player is told why, and the GM is asked."""

import pytest

from sheets.models import Curse, Effect, Item
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.seat import fields


@pytest.fixture
def crashed(gm, player):
    hask = character(player.member, name="Hask", character_class="cleric")
    gm.tap("infect", hask, beast="werewolf")
    player.tap("change", hask)
    gm.tap("pass-time", unit="turn")
    assert Effect.objects.get().name == "Unconscious"
    return hask


def overrule(gm, route, *args, **data):
    """Press "Do it anyway", which sends all that the first tap did."""
    asked = gm.post(route, *args, **data)
    assert (asked.status_code, "Do it anyway" in asked.text) == (422, True)
    gm.tap(route, *args, **fields(asked), answer="anyway")
    assert "The GM sets the rule aside" in gm.said


@pytest.mark.parametrize(
    ("route", "data"), [("attack", {"weapon": "item:0"}), ("turn-undead", {"hit_dice": "1"})]
)
def test_l4_the_crashed_take_no_action(gm, player, crashed, route, data):
    assert "Hask is unconscious" in player.refused(route, crashed, **data)
    overrule(gm, route, crashed, **data)


def test_x13_nor_do_they_turn_those_picked(gm, crashed):
    fight = Tracker(gm, "skeleton").start()
    overrule(gm, "turn-picked", crashed, who=fight.ids("Skeleton"))


def test_nor_do_they_use_a_skill_though_the_held_may(gm, player):
    thief = character(player.member, character_class="thief")
    gm.tap("add-condition", who=thief.pk, name="Held")
    player.tap("roll-skill", thief, name="Listen")
    gm.tap("add-condition", who=thief.pk, name="Unconscious")
    assert "can't act" in player.refused("roll-skill", thief, name="Listen")
    overrule(gm, "roll-skill", thief, name="Listen")


def test_nor_do_they_give_first_aid_or_a_potion(player, crashed, other_player):
    fallen = character(other_player.member)
    put(fallen, hp=0, bleeding_since=1)
    assert "on their feet" in player.refused("first-aid", fallen)
    player.tap("gain", crashed, things="potion of healing")
    potion = player.last.added(Item)
    assert "Hask is unconscious" in player.refused("use-item", potion, at=fallen.pk)


@pytest.mark.parametrize(("health", "reason"), [({"hp": 0}, "down"), ({"dead": True}, "dead")])
def test_the_fallen_do_not_attack(player, hero, health, reason):
    put(hero, **health)
    assert f"Ysolde is {reason}" in player.refused("attack", hero, weapon="item:0")


def test_l4_only_the_gm_cuts_the_crash_short(gm, player, crashed):
    crash = Effect.objects.get()
    assert "unconscious for another" in player.refused("end-condition", effect=crash.pk)
    player.refused("add-condition", who=crashed.pk, name="Unconscious", count=1)
    overrule(gm, "end-condition", effect=crash.pk)
    assert fresh(crash).archived


def test_p11_a_player_cannot_tap_a_hold_away_but_ends_other_conditions(gm, player, hero):
    Tracker(gm, "ogre").start().declare("Ogre", "grapple", "Ysolde", sure="yes")
    assert "break free" in player.refused("end-condition", effect=Effect.objects.get().pk)
    gm.tap("end-condition", effect=Effect.objects.get().pk)
    player.tap("add-condition", who=hero.pk, name="Asleep")
    player.tap("end-condition", effect=Effect.objects.get().pk)


def test_l3_the_gm_is_asked_before_forcing_a_change_which_then_wakes_them(gm, crashed):
    overrule(gm, "force-change", crashed, trigger="Anger")
    assert (Curse.objects.get().stage, Effect.objects.exists()) == ("rage", False)


def test_l3_forcing_everyone_passes_the_crashed_over_and_says_so(gm, crashed):
    gm.tap("force-all", trigger="A comet")
    assert "Hask is unconscious, and doesn't change" in gm.said
    assert Curse.objects.get().stage == ""


def test_l3_being_tied_up_stops_no_forced_change(gm, hero):
    gm.tap("infect", hero, beast="werewolf")
    gm.tap("add-condition", who=hero.pk, name="Held")
    gm.tap("force-change", hero, trigger="Anger")
    assert Curse.objects.get().stage == "rage"
