"""A sequence that says only what the recipe asks for is played rightly."""

import pytest

from rules.combat.now_line import Stage
from rules.combat.options import Grappling, Options
from rules.combat.turns import Turn
from rules.sequences import SEQUENCES, Sequence
from rules.sequences.base import Phase
from tests.factories import put
from tests.fights import Tracker


class LowestFirst(Sequence):
    label = "Lowest first"
    phases = (Phase("", (Stage.MOVEMENT, Stage.MELEE), rules="C1", nothing_due="Nobody."),)
    options = Options(Grappling.BY_HIT_DICE)
    initiative_by_side = False
    takes_turns = True

    def turns(self, position, actors):
        return [Turn(each.group, (each,)) for each in sorted(actors, key=lambda each: each.rank)]

    def place(self, battle, line, first):
        return (self.rank(battle, first), line.tier, first.id)


@pytest.fixture
def fight(gm, hero, monkeypatch):
    """The wolf goes first, and then Ysolde."""
    monkeypatch.setitem(SEQUENCES, "lowest", LowestFirst())
    put(gm.campaign, sequence="lowest")
    fight = Tracker(gm, "wolf").start(18, 2)
    gm.tap("charge", fight.pk)
    return fight


def test_nobody_acts_out_of_turn(player, fight):
    assert (fight.acting, fight.order) == ("Wolf", ["Wolf", "Ysolde"])
    player.refused("do", fight.pk, line=fight.lines[1].key, status=409)
    fight.resolve(2)
    assert (fight.acting, fight.order) == ("Ysolde", ["Ysolde"])


def test_t2_a_round_is_a_whole_round(gm, fight):
    fight.next()
    gm.tap("add-condition", who=fight.ids("Wolf"), name="Blinded", count=1, unit="round")
    fight.next()
    assert (fight.at[0], fight.conditions("Wolf")) == (2, ["Blinded"])
    fight.next()
    assert fight.conditions("Wolf") == []
