import pytest

from rules.combat import duels
from rules.combat.duels import BrokenLock, Penalty
from rules.duel import EFFECTS
from rules.sequences import SEQUENCES

PHASED, TURNS = SEQUENCES["phases"].options, SEQUENCES["turns"].options
CASTER, COUNTER, BYSTANDER = 1, 2, 3


@pytest.mark.parametrize(
    ("shaken", "broken"),
    [
        ({BYSTANDER}, None),
        ({COUNTER}, BrokenLock((COUNTER,), spell_is_lost=False)),
        ({CASTER}, BrokenLock((CASTER,), spell_is_lost=True)),
        ({COUNTER, CASTER}, BrokenLock((CASTER, COUNTER), spell_is_lost=True)),
    ],
)
def test_d5_who_suffers_when_a_lock_breaks(shaken, broken):
    assert duels.break_lock(CASTER, COUNTER, shaken) == broken


def test_d1_only_turn_by_turn_does_a_counter_cost_the_next_turn():
    assert duels.turns_lost_by_countering(PHASED, already=0) == 0
    assert [duels.turns_lost_by_countering(TURNS, already) for already in (0, 1, 2)] == [1, 1, 2]


def test_d6_being_hurled_costs_the_next_round_or_one_more_turn():
    hurled = EFFECTS[5]
    assert duels.penalty(PHASED, hurled) == Penalty(condition="Rising", rounds=2, top_of_round=True)
    assert duels.penalty(TURNS, hurled) == Penalty(turns_lost=1)
