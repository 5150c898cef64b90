"""A kind of line is two classes, and needs adding to no list."""

from dataclasses import replace

import pytest

from encounters import forecasts
from encounters.models import Deed
from encounters.now_list.handlers import HANDLERS, LineHandler
from rules.combat.deeds import Uses
from rules.combat.now_line import KINDS, NowLine, Stage
from rules.forecast.tally import tallies
from rules.health import slain
from rules.sequences import SEQUENCES
from tests.campaigns.exports.carrying import assert_same, exported, imported, tracker_of
from tests.factories import put
from tests.fights import Tracker


def test_every_kind_of_line_has_a_handler():
    assert HANDLERS.keys() == KINDS.keys()


@pytest.fixture
def _a_new_kind():
    class Glare(NowLine):
        """A basilisk's, which kills the first enemy."""

        kind = "glare"
        stage = Stage.MISSILES
        uses = Uses.ACTION

        @classmethod
        def due(cls, battle):
            for squad in battle.squads:
                for pk in battle.ready(squad, but=battle.spent_on(cls)):
                    if battle.fighters[pk].name == "Basilisk":
                        yield cls(squad, (pk,))

        @property
        def id(self):
            return replace(super().id, creature=self.who[0])

        def forecast(self, battle, dice):
            victim = next(f for f in battle.fighters.values() if f.player_character)
            victim.health = slain(victim.health)

    class GlareHandler(LineHandler[Glare], handles=Glare):
        def describe(self, roster, line, *, for_players=False):
            return "glares"

        def perform(self, act, roster, line, *, sure):
            act.say(roster.named(line.who), " glares.")

    yield
    del KINDS["glare"], HANDLERS["glare"]


@pytest.mark.usefixtures("_a_new_kind")
@pytest.mark.parametrize("sequence", SEQUENCES)
def test_a_new_kind_is_listed_undone_exported_and_forecast(gm, hero, sequence):
    put(gm.campaign, sequence=sequence)
    put(hero, hp=900, max_hp=900)
    fight = Tracker(gm, "Basilisk (AC 9 [10]; HD 1; hp 900; Att bite (1d2); ML 12)").start()
    *_, tally = tallies(forecasts.scene_of(fight.roster), seed=1, runs=3)
    assert (tally.wins, dict(tally.rounds)) == (0, {1: 3})

    for _ in range(5):
        if "glares" not in fight.hints:
            fight.next()
    glare = next(line for line in fight.lines if line.kind == "glare")
    gm.tap("do", fight.pk, line=glare.key)
    assert gm.said == "Basilisk glares."
    assert "glares" not in fight.hints

    copy = tracker_of(imported(gm, exported(gm)))
    assert_same(exported(gm), exported(copy.gm))
    assert Deed.objects.get(fight=copy.pk).line_id.creature == copy.creature("Basilisk").pk

    gm.undo()
    assert "glares" in fight.hints
