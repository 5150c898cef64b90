"""The guesses that stand in for a map (F4), and targets that have gone stale."""

import pytest

from rules.combat import attack_rolls
from tests.factories import character, put
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def fight(gm, player):
    for name in ("Brannoc", "Hask", "Ysolde"):
        character(player.member, name=name)
    return Tracker(gm, "8 gob", "hidden Lurker hd3").start(6, 1)


def attacked_by_goblins(fight):
    fight.go_to("Melee")
    names = fight.roster.battle.fighters
    pairs = (pair for line in fight.lines for pair in line.pairs)
    return sorted(names[b].name for a, b in pairs if names[a].name.startswith("Goblin"))


@pytest.mark.parametrize(("reach", "closing"), [("", 3), (5, 5), (99, 8)])
def test_f4_three_close_on_one_foe_unless_the_gm_says(fight, reach, closing):
    fight.declare("Goblins", "melee", "Hask", reach=reach)
    assert attacked_by_goblins(fight) == ["Hask"] * closing


def test_f4_the_crowd_thins_as_targets_fall_or_are_unticked(fight, gm):
    gm.tap("charge", fight.pk)
    fight.hurt("Ysolde", 8)
    assert attacked_by_goblins(fight) == ["Brannoc"] * 3 + ["Hask"] * 3
    shown = fields(
        gm.get("declare", fight.pk, who=fight.roster.units[fight.group("Goblins").pk].ids)
    )
    gm.tap("declare", fight.pk, **shown | {"targets": fight.ids("Hask")})
    assert attacked_by_goblins(fight) == ["Hask"] * 3


def test_f4_the_back_rank_is_spared_while_its_front_stands(fight, gm):
    put(fight.creature("Ysolde"), keeps_back=True)
    fight.declare("Goblins", "melee")
    assert set(attacked_by_goblins(fight)) == {"Brannoc", "Hask"}
    for name in ("Brannoc", "Hask"):
        fight.hurt(name, 8)
    gm.tap("charge", fight.pk)
    assert attacked_by_goblins(fight) == ["Ysolde"] * 3


@pytest.mark.parametrize(("attacks", "shots"), [("bow 1d6", 2), ("3 × bow 1d6", 3)])
def test_f4_a_routine_of_several_shots_is_not_doubled(fight, gm, attacks, shots):
    put(gm.campaign, routines="all")
    put(fight.creature("Goblin 1"), attacks=attacks)
    fight.declare("Goblin 1", "shoot", "Hask")
    fight.go_to("Missiles")
    (line,) = fight.lines
    assert len(attack_rolls.aim(fight.roster.battle, line.squad.intent, line.pairs)) == shots


@pytest.mark.parametrize("how", ["falls", "flees", "is removed"])
def test_a_target_that_has_gone_is_named_and_the_rest_is_kept(fight, gm, player, how):
    gone, left = fight.ids("Goblin 1", "Goblin 2")
    sent = {"actors": fight.ids("Hask"), "action": "melee", "modifier": 3, "targets": [gone, left]}
    if how == "falls":
        fight.hurt("Goblin 1", 9)
    elif how == "flees":
        gm.tap("add-condition", who=gone, name="Fled")
    else:
        fight.remove("Goblin 1")
    refused = player.post("declare", fight.pk, **sent)
    assert refused.status_code == 422
    assert "No longer a target: Goblin 1. Choose again." in text(refused)
    for form in (refused, player.get("declare", fight.pk, was="melee", **sent)):
        assert (fields(form)["targets"], fields(form)["modifier"]) == ([str(left)], ["3"])


def test_the_hidden_are_refused_like_those_who_never_were(fight, player):
    answers = {
        player.refused("declare", fight.pk, actors=fight.ids("Hask"), action="melee", targets=pk)
        for pk in (*fight.ids("Lurker"), 99999)
    }
    assert len(answers) == 1
