import gc
import weakref
from dataclasses import dataclass

import pytest

from campaigns import runner
from campaigns.snapshot.memo import MOST_RESULTS, memo
from sheets.models import Creature, Item
from tests.factories import ItemFactory, fresh
from tests.snapshots import pages_see


@dataclass
class Laden:
    creature: Creature
    items: list[Item]


@memo
def describe(who, clock):
    return [who.creature.hp, [item.name for item in who.items], clock]


@memo
def head_count(campaign):
    return [len(campaign.snapshot.filter(Creature))]


def laden(campaign):
    creature = campaign.snapshot.filter(Creature)[0]
    return Laden(creature, campaign.snapshot.filter(Item, owner=creature.pk))


CHANGES = {
    "its row": lambda act, who: act.change(who.creature, hp=3),
    "a row in its list": lambda act, who: act.change(who.items[0], name="Lamp"),
    "a new row": lambda act, who: act.add(Item, owner=who.creature, name="Rope"),
    "a removed row": lambda act, who: act.remove(who.items[0]),
    "a row read through the ORM": lambda act, who: act.change(fresh(who.creature), hp=3),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_result_is_kept_until_a_change_to(change, gm, hero):
    ItemFactory(owner=hero)
    runner.run(gm.member, lambda act: act.say("The game begins."))
    on_pages = describe(laden(pages_see(gm.campaign)), 1)
    runner.run(gm.member, lambda act: act.say(str(act.add(Item, name="Something else"))))
    assert describe(laden(pages_see(gm.campaign)), 1) is on_pages

    def action(act):
        before = describe(laden(act.campaign), 1)
        assert describe(laden(act.campaign), 1) is before
        CHANGES[change](act, laden(act.campaign))
        assert describe(laden(act.campaign), 1) != before
        act.say("Something changes.")

    runner.run(gm.member, action)
    assert on_pages != describe(laden(pages_see(gm.campaign)), 1) == describe(laden(gm.campaign), 1)


def test_a_campaign_stands_for_all_its_rows(gm, hero):
    def arrive(act):
        assert head_count(act.campaign) == [1]
        act.say(str(act.add(Creature, name="Dob", hp=1, max_hp=1)))
        assert head_count(act.campaign) == [2]

    assert head_count(pages_see(gm.campaign)) is head_count(pages_see(gm.campaign))
    runner.run(gm.member, arrive)
    assert head_count(pages_see(gm.campaign)) == [2]


def test_only_the_last_few_results_are_kept_and_only_as_long_as_their_row():
    who = Laden(Creature(hp=5), [])
    results = [describe(who, clock) for clock in range(MOST_RESULTS + 1)]
    assert describe(who, 1) is results[1]
    assert describe(who, 0) is not results[0]
    row = weakref.ref(who.creature)
    del who
    gc.collect()
    assert row() is None
