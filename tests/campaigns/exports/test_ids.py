"""Ids that are kept inside other values: in a deed, the GM's order and a declaration."""

import pytest

from encounters.models import Deed, Group
from rules.combat.now_line import LineId
from sheets.models import Item
from tests.campaigns.exports.carrying import assert_same, exported, imported, resealed, tracker_of
from tests.factories import MemberFactory, character, put
from tests.fights import Tracker
from tests.seat import Seat


@pytest.fixture(autouse=True)
def _another_table_has_the_first_ids(db):
    """Otherwise an id that is left as it stood would be right by chance."""
    other = Seat(MemberFactory(role="gm"))
    other.tap("gain", character(other.member), things="rope, sack, spear, sling")
    Tracker(other, "2 gob", "orc")


def copy_of(gm):
    original = exported(gm)
    copy = tracker_of(imported(gm, original))
    assert_same(original, exported(copy.gm))
    return copy


def turning(gm, player):
    character(player.member, name="Edda", character_class="cleric")
    fight = Tracker(gm, "3 skeletons").start()
    fight.declare("Edda", "turn", "Skeleton 1")
    if fight.roster.phase.name:
        fight.go_to("Magic")
    return fight, next(line.key for line in fight.lines if line.kind == "turn")


def backstabbing(gm, player):
    thief = character(player.member, name="Fenn", character_class="thief")
    gm.tap("gain", thief, things="dagger")
    fight = Tracker(gm, "ogre").start()
    fight.declare("Fenn", "melee", "Ogre", weapon=f"backstab:item:{Item.objects.latest('pk').pk}")
    fight.go_to("Melee")
    return fight


@pytest.mark.parametrize(("sequence", "route"), [("phases", "do"), ("turns", "skip")])
def test_a_turning_of_undead_is_carried(gm, player, sequence, route):
    put(gm.campaign, sequence=sequence)
    fight, key = turning(gm, player)
    gm.tap(route, fight.pk, line=key)
    copy = copy_of(gm)
    deed = Deed.objects.get(fight=copy.pk, kind="turn")
    group, cleric = copy.group("Edda").pk, copy.creature("Edda").pk
    assert deed.line_id == LineId("turn", tier=2, group=group, creature=cleric)


def test_a_turning_that_the_first_release_numbered_as_a_spell_still_imports(gm, player):
    fight, key = turning(gm, player)
    gm.tap("skip", fight.pk, line=key)

    def as_it_was_written(tables):
        (deed,) = tables["encounters.deed"]
        del deed["about"]
        deed.update(key="turn-g1-40-2", place=[2, -4, 0, 0, 0, 0, 0, 1, 1, 1])

    data = resealed(exported(gm), as_it_was_written, version=1)
    assert "Edda" in imported(gm, data).read("fight")


def test_a_declared_backstab_is_with_the_copy_of_the_blade(gm, player):
    backstabbing(gm, player)
    copy = copy_of(gm)
    dagger = Item.objects.get(campaign=copy.gm.campaign)
    assert copy.group("Fenn").intent["weapon"] == f"backstab:item:{dagger.pk}"


def test_a_backstab_whose_id_the_first_release_left_as_it_stood_is_still_a_backstab(gm, player):
    fight = backstabbing(gm, player)
    hints, group = fight.hints, fight.group("Fenn")
    stale = {"weapon": "backstab:item:2"}
    data = resealed(exported(gm), lambda t: t["encounters.group"][0]["intent"].update(stale))
    assert tracker_of(imported(gm, data)).hints == hints

    put(group, intent=group.intent | stale)  # As that release imported it.
    assert copy_of(gm).hints == hints


def test_the_order_that_the_gm_chose_is_carried(gm, hero):
    fight = Tracker(gm, "2 gob", "orc").start()
    fight.go_to("Melee")
    gm.tap("move-up", fight.pk, line=fight.lines[-1].key)
    assert copy_of(gm).order == fight.order


@pytest.mark.parametrize(("first", "then"), [("turns", "phases"), ("phases", "turns")])
def test_a_fight_whose_start_was_undone_and_made_another_way_is_carried(gm, hero, first, then):
    put(gm.campaign, sequence=first)
    fight = Tracker(gm, "2 gob")
    gm.tap("charge", fight.pk)
    fight.start()
    start = gm.last
    if first == "phases":
        fight.go_to("Melee")
    fight.done()
    gm.undo(start, and_later="yes")
    copy_of(gm)
    put(gm.campaign, sequence=then)
    fight.start()

    copy = copy_of(gm)
    group = Deed.everything.get(fight=copy.pk).line_id.group
    assert Group.objects.get(pk=group).side.fight_id == copy.pk
