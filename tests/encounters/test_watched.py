"""Pages keep what they worked out about a creature from tap to tap, and must notice any change."""

import pytest

from encounters.display import gm_tracker
from encounters.state import watched
from tests.factories import EffectFactory, ItemFactory, put
from tests.fights import Tracker

CHANGES = {
    "its row": lambda gm, who, roster: put(who.creature, hp=3),
    "its sheet": lambda gm, who, roster: put(who.sheet, dexterity=18),
    "its gear": lambda gm, who, roster: put(who.items[0], worn=False),
    "new gear": lambda gm, who, roster: ItemFactory(owner=who.creature, kind="melee", name="Axe"),
    "a condition": lambda gm, who, roster: put(who.effects[0], archived=True),
    "its place": lambda gm, who, roster: put(roster.places[who.creature.pk], turns_lost=1),
    "its side": lambda gm, who, roster: put(
        roster.places[who.creature.pk].group, side=next(s for s in roster.sides if not s.is_party)
    ),
    "the house": lambda gm, who, roster: put(gm.campaign, armour_class="ascending"),
    "the clock": lambda gm, who, roster: put(gm.campaign, clock=roster.clock + 1),
}


def seen(roster):
    return roster.battle, gm_tracker.sides(roster)


@pytest.mark.parametrize("change", CHANGES)
def test_a_creature_is_worked_out_again_after_a_change_to(change, gm, hero):
    ItemFactory(owner=hero, name="Shield", kind="shield", worn=True)
    EffectFactory(creature=hero, ends_at=gm.campaign.clock + 5, ends_step=[])
    fight = Tracker(gm, "2 goblins").start()
    before = seen(watched.running(fight.roster.campaign))
    CHANGES[change](gm, fight.roster.everyone[hero.pk], fight.roster)
    after = seen(watched.running(fight.roster.campaign))
    assert before != after == seen(fight.roster)


def test_only_whoever_was_hurt_is_worked_out_again(gm, hero):
    fight = Tracker(gm, "2 goblins hp9").start()
    before = watched.running(fight.roster.campaign).battle.fighters
    fight.hurt("Goblin 1", 1)
    after = watched.running(fight.roster.campaign).battle.fighters
    assert [f.name for pk, f in after.items() if f is not before[pk]] == ["Goblin 1"]
