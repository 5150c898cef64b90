"""Morale, surprise, and conditions that act."""

import pytest

from tests.factories import fresh
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def fight(gm, hero):
    return Tracker(gm, "6 gob hp4", "ogre hp20").start(6, 1)


def lose(fight, *names):
    fight.gm.tap("kill", who=fight.ids(*names))
    fight.go_to("Morale")


def test_x7_p3_it_falls_due_at_the_first_death_and_at_half_strength_once_each(fight, gm):
    assert fight.order == []
    lose(fight, "Goblin 1")
    assert fight.order == ["Goblins", "Ogre"]
    fight.resolve(3, 4, 5, 5)
    lose(fight, "Goblin 2", "Goblin 3")
    assert fight.order == []
    gm.tap("add-condition", who=fight.ids("Goblin 4"), name="Asleep")
    assert "morale check: half strength" in gm.read("tracker", fight.pk)


def test_p3_player_characters_never_check(fight, gm):
    gm.tap("hire", name="Dob", kind="hireling", hit_dice="1", hp=4)
    gm.tap("bring-in", fight.pk, gm.last.added(type(fight.creature("Ogre"))))
    lose(fight, "Dob")
    assert fight.order == []


def test_x7_the_broken_flee_or_surrender_and_act_no_more(fight, gm):
    fight.declare("Goblins", "melee", "Ysolde")
    lose(fight, "Goblin 1")
    fight.do(4, 4)
    assert fight.conditions("Goblin 6") == ["Fled"]
    gm.tap("surrender", fight.pk, fight.group("Goblins"))
    fight.go_to("Melee")
    assert (fight.conditions("Goblin 6"), fight.order) == (["Surrendered"], ["Ysolde", "Ogre"])


def test_x7_a_rout_makes_the_half_strength_check_due_in_the_next_round(fight):
    lose(fight, "Goblin 1")
    fight.resolve(6, 6, 1, 1)
    fight.go_to("Morale")
    assert fight.hints[0].startswith("morale at half strength")


def test_x7_the_gm_can_shift_a_roll_and_two_passes_end_the_checks(fight, gm):
    for _ in range(2):
        gm.roll([4, 5], "morale", fight.pk, fight.group("Goblins"), shift=2)
    lose(fight, "Goblin 1")
    assert fight.order == ["Ogre"]


def test_x7_turn_by_turn_it_waits_for_the_top_of_the_round(gm, hero):
    gm.tap("use-preset", preset="BCPRPG")
    fight = Tracker(gm, "3 gob").start(9, 3)
    fight.next()
    gm.tap("kill", who=fight.ids("Goblin 1"))
    assert "morale" not in [line.kind for line in fight.lines]
    fight.next()
    assert fight.lines[0].kind == "morale"


def test_x7_a_death_in_the_rounds_first_turn_waits_too(gm, hero):
    gm.tap("use-preset", preset="BCPRPG")
    fight = Tracker(gm, "3 gob hp1").start(9, 3)
    fight.declare("Ysolde", "melee", "Goblin 1", sure="yes")
    assert fight.creature("Goblin 1").dead
    assert "morale" not in [line.kind for line in fight.lines]


@pytest.mark.parametrize(
    ("faces", "able"), [((3, 2), ["Ysolde"]), ((1, 2), ["6 Goblins", "Ogre", "Ysolde"])]
)
def test_x10_a_surprised_side_loses_the_first_round_unless_all_are(fight, gm, faces, able):
    gm.roll(faces, "surprise", fight.pk, unaware=[side.pk for side in fight.roster.sides])
    fight.next()
    assert fight.order == able
    fight.go_to("Declarations")
    assert len(fight.order) == 3


def test_x10_reaction_is_for_the_gm_alone(gm, player):
    gm.roll([5, 6], "reaction", modifier=1)
    assert (gm.said, player.said) == ("Reaction: [5][6]+1 Friendly.", "")


def test_x5_c5_a_selection_saves_for_half_and_against_a_condition_in_one_action(fight, gm):
    what = {"amount": "2d6", "save": "breath", "condition": "Asleep", "lasts": 2, "cover": 25}
    gm.roll([3, 4, 15, 2], "afflict", who=fight.ids("Goblin 1", "Ogre"), **what)
    assert fight.hp("Goblin 1", "Ogre") == [1, 13]
    assert (fight.conditions("Goblin 1"), fight.conditions("Ogre")) == ([], ["Asleep"])


def test_a_selection_saves_or_dies_and_can_be_revived(fight, gm):
    gm.roll([2], "afflict", who=fight.ids("Ogre"), save="death", does="kills")
    assert fight.creature("Ogre").dead
    gm.tap("kill", who=fight.ids("Ogre"), revive="yes")
    assert fight.creature("Ogre").health.standing


def test_some_can_change_sides_and_keep_their_numbers(fight, gm):
    gm.tap(
        "regroup", fight.pk, who=fight.ids("Goblin 2", "Goblin 5"), side=fight.side("The party").pk
    )
    party = fight.roster.members_of(fight.side("The party"))
    assert [str(who.creature) for who in party] == ["Ysolde", "Goblin 2", "Goblin 5"]


def test_poison_hurts_each_round_for_as_many_rounds_as_it_lasts(fight, gm, hero):
    gm.tap("add-condition", who=hero.pk, name="Poisoned", count=2, each_round="1")
    fight.next(15)
    assert fresh(hero).hp == 6


def test_one_who_mends_goes_down_but_not_dead_and_gets_up(fight, gm):
    gm.tap("add-condition", who=fight.ids("Ogre"), name="Regenerating", each_round="3", heals="yes")
    fight.hurt("Ogre", 50)
    assert fight.creature("Ogre").health.looks == "down"
    fight.go_to("Morale")
    assert fight.hp("Ogre") == [3]


def test_x7_the_line_offers_to_adjust_the_roll(fight, gm):
    gm.tap("kill", who=fight.ids("Goblin 1"))
    fight.go_to("Morale")
    assert "Adjust" in gm.read("tracker", fight.pk)


def test_undo_counts_those_who_were_killed_or_revived_together(fight, gm):
    both = fight.ids("Goblin 1", "Goblin 2")
    gm.tap("kill", who=both)
    assert "Undo: 2 creatures die." in gm.read("table")
    gm.tap("kill", who=both, revive="yes")
    assert "Undo: 2 creatures are up again." in gm.read("table")
