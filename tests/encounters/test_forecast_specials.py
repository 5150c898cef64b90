"""A forecast plays special attacks and defences (F1, F2), from the tracker's own rows."""

import pickle

import pytest

from encounters import forecasts
from rules.forecast.tally import tallies
from rules.forecast.what_if import with_numbers
from tests.factories import character, put
from tests.fights import Tracker
from tests.monsters import MONSTERS, stock

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture(autouse=True)
def party(gm, player):
    stock(gm, *MONSTERS)
    put(gm.campaign, routines="all")
    for name in ("Ysolde", "Fenn"):
        hero = character(player.member, name=name, level=2, hp=14, max_hp=14)
        player.tap("gain", hero, things="sword")


def forecast(scene, runs=200):
    *_, tally = tallies(pickle.loads(pickle.dumps(scene)), 1, runs)
    return tally


@pytest.mark.parametrize("name", sorted(MONSTERS.keys() - {"Gloom"}))
def test_f1_f2_each_is_worse_than_the_same_monster_without(gm, name):
    fight = Tracker(gm, f"{name} hp30" if name == "Grendel" else name).start()
    with_them = forecast(forecasts.scene_of(fight.roster))
    put(fight.creature(name), special_attacks=[], defences={})
    without = forecast(forecasts.scene_of(fight.roster))
    assert with_them.mournings > without.mournings + 5


def test_f2_plain_swords_never_beat_what_they_cannot_hurt(gm):
    assert forecast(forecasts.scene_of(Tracker(gm, "barrow king").start().roster), 20).wins == 0


def test_f1_a_save_that_is_due_is_rolled_at_its_true_odds(gm):
    fight = Tracker(gm, "stinger hp1").start()
    put(fight.creature("Stinger"), attacks="sting 1")
    fight.declare("Stinger", "melee", "Ysolde", sure="yes")
    put(fight.creature("Stinger"), attacks="stare + no damage")
    tally = forecast(forecasts.scene_of(fight.roster), 400)
    assert tally.deaths[fight.creature("Ysolde").pk] / 400 == pytest.approx(11 / 20, abs=0.08)


def test_f1_breath_that_is_used_up_isnt_played_and_copies_have_their_own(gm):
    fight = Tracker(gm, "drake").start()
    fresh = forecasts.scene_of(fight.roster)
    assert forecast(with_numbers(fresh, {fight.group("Drake").pk: 3})).wins < forecast(fresh).wins
    put(fight.creature("Drake"), special_uses={"Breath": 2})
    assert forecast(forecasts.scene_of(fight.roster)).mournings < forecast(fresh).mournings / 2
