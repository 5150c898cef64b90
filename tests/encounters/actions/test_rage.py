"""Whom a raging lycanthrope attacks (F5)."""

import pytest

from encounters import forecasts
from rules.dice import ScriptedDice
from rules.forecast.tally import tallies
from rules.refusal import Refusal
from rules.sequences import SEQUENCES
from tests.factories import character, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def sequence():
    return "phases"


@pytest.fixture
def fight(gm, player, sequence):
    """At level 1 Hask has no control, and rages for 8 rounds."""
    put(gm.campaign, sequence=sequence)
    for name in ("Hask", "Fenn"):
        character(player.member, name=name, hp=90, max_hp=90)
    fight = Tracker(gm, "2 gob hp90", "hidden Lurker hd3 hp90").start()
    gm.tap("infect", fight.creature("Hask"), beast="werewolf")
    return fight


def rage(fight):
    fight.gm.tap("force-change", fight.creature("Hask"), trigger="Anger")


def victims(fight):
    battle = fight.roster.battle
    return [battle.fighters[pk].name for pk in battle.squad_of(*fight.ids("Hask")).intent.targets]


def test_f5_with_nobody_in_melee_it_is_anyone_in_sight_friend_or_foe(fight):
    fight.declare("Hask", "melee", "Goblin 2")
    rage(fight)
    battle, line = fight.roster.battle, fight.lines[0]
    dice = ScriptedDice(1, 2, 3)
    chosen = [battle.fighters[line.choose(battle, dice).id].name for _ in range(3)]
    assert chosen == ["Fenn", "Goblin 1", "Goblin 2"]
    with pytest.raises(Refusal, match="A d3 shows"):
        line.choose(battle, ScriptedDice(4))


@pytest.mark.parametrize("sequence", SEQUENCES)
def test_f5_next_and_roll_all_alone_bring_it_to_blows(fight, gm):
    fight.declare("Hask", "retreat")
    rage(fight)
    for _ in range(6):
        seen = fight.roster.token
        for route in ("resolve", "next"):  # Next is refused if Roll all has handed on.
            gm.post(route, fight.pk, seen=seen)
    (victim,) = victims(fight)
    log = gm.read("log")
    assert f"Hask rages, and turns on {victim}, picked at random." in log
    assert f"Hask hits {victim}" in log or f"Hask misses {victim}" in log
    assert "Hask retreats" not in log


def test_f5_it_turns_on_whoever_is_in_melee_unless_they_are_hidden(fight, player):
    for name in ("Lurker", "Goblin 2"):
        fight.declare(name, "melee", "Hask", sure="yes")
    rage(fight)
    fight.next()
    assert victims(fight) == ["Goblin 2"]
    assert "Hask rages, and turns on Goblin 2." in player.said
    fight.declare("Hask", "melee", "Lurker")
    assert "Lurker" not in player.read("fight") + player.read("log")


def test_f5_charge_finds_it_a_victim_with_no_die_to_type(fight, gm):
    rage(fight)
    gm.roll([], "charge", fight.pk)
    assert gm.said.startswith("Everyone undeclared attacks.")
    assert f"turns on {victims(fight)[0]}, picked at random" in gm.said
    gm.undo()
    assert victims(fight) == []


def test_f5_the_gms_pick_stands_until_it_falls_and_ends_with_the_rage(fight, gm):
    rage(fight)
    fight.declare("Hask", "melee", "Goblin 1")
    fight.next(6)
    assert victims(fight) == ["Goblin 1"]
    fight.hurt("Goblin 1", 90)
    assert fight.lines[0].kind == "rage"
    fight.declare("Hask", "melee", "Fenn")
    gm.tap("cure", fight.creature("Hask"))
    assert victims(fight) == []


def test_f5_f3_it_does_not_flee_with_the_party(fight, gm):
    rage(fight)
    gm.tap("flee", fight.pk, fight.side("The party"))
    assert "Left behind: Hask." in gm.said


def test_f5_a_forecast_lets_it_turn_on_a_friend(fight):
    for name in ("Goblin 1", "Goblin 2", "Lurker"):
        put(fight.creature(name), attacks="gaze", morale=12)
    put(fight.creature("Fenn"), hp=1)
    rage(fight)
    *_, tally = tallies(forecasts.scene_of(fight.roster), seed=1, runs=9)
    assert tally.deaths[fight.creature("Fenn").pk]
