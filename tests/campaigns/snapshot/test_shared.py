import io
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, transaction

from campaigns import runner
from campaigns.act import own_write
from campaigns.exports.characters import import_character
from campaigns.exports.exporting import character_file
from campaigns.models import Campaign
from campaigns.snapshot import shared
from encounters.state.roster import Roster, shared_roster
from sheets.models import Creature, Item
from tests.campaigns.exports.carrying import exported, imported
from tests.factories import CreatureFactory, ItemFactory, MemberFactory, fresh
from tests.fights import Tracker
from tests.snapshots import another_worker, check_page, check_snapshot, pages_see


def hit_points(campaign):
    return [creature.hp for creature in pages_see(campaign).snapshot.filter(Creature)]


def change(seat, row, **fields):
    def action(act):
        act.change(fresh(row), **fields)
        act.say("Something changes.")

    return runner.run(seat.member, action)


def test_another_workers_changes_are_read_from_the_log(gm, hero, django_assert_num_queries):
    bystander = CreatureFactory(campaign=gm.campaign)
    change(gm, hero, hp=7)
    before = pages_see(gm.campaign).snapshot.filter(Creature)
    with another_worker():
        gm.tap("hit-points", who=hero.pk, amount=2)
        gm.tap("hit-points", who=hero.pk, amount=1)
    campaign = fresh(gm.campaign)
    with django_assert_num_queries(1):
        after = shared.for_pages(campaign).snapshot.filter(Creature)
    assert [creature.hp for creature in after] == [4, bystander.hp]
    assert before[0].hp == 7, "A page that is still being drawn keeps its own revision."
    assert after[1] is before[1]
    check_snapshot(gm.campaign)


def test_a_row_that_it_never_held_can_come_into_an_answer(gm, hero):
    stashed = ItemFactory(campaign=gm.campaign, owner=None, name="Rope")
    change(gm, hero, hp=7)

    def carried():
        return [item.name for item in pages_see(gm.campaign).snapshot.filter(Item, owner=hero.pk)]

    assert carried() == []
    change(gm, stashed, owner=hero)
    assert carried() == ["Rope"]
    runner.run(gm.member, lambda act: act.say(str(act.add(Item, owner=hero, name="Pole"))))
    assert carried() == ["Rope", "Pole"]


def test_undo_and_redo(gm, hero):
    fight = Tracker(gm, "2 goblins").start()
    fight.add("ogre")
    assert "Ogre" in gm.read("fight")
    gm.undo()
    check_snapshot(gm.campaign)
    check_page(gm, "fight")
    gm.tap("redo", gm.last)
    check_snapshot(gm.campaign)
    check_page(gm, "fight")


def test_a_revision_that_was_rolled_back_is_not_taken_for_the_one_that_replaces_it(gm, hero):
    change(gm, hero, hp=7)
    with transaction.atomic():
        change(gm, hero, hp=1)
        assert hit_points(gm.campaign) == [1]
        transaction.set_rollback(True)
    change(gm, hero, name="Isolde")
    assert hit_points(gm.campaign) == [7]


@pytest.mark.parametrize("rolled_back", [False, True])
def test_an_action_takes_nothing_from_pages_that_are_out_of_date(gm, hero, rolled_back):
    change(gm, hero, hp=7)
    with transaction.atomic():
        change(gm, hero, hp=6)
        assert hit_points(gm.campaign) == [6]
        transaction.set_rollback(rolled_back)
    with another_worker():
        change(gm, hero, hp=4)
    gm.tap("hit-points", who=hero.pk, amount=1)
    assert fresh(hero).hp == 3


def test_an_attack_that_is_cut_short_wounds_nobody_on_the_pages(gm, hero):
    fight = Tracker(gm, "2 goblins").start()
    on_pages = shared_roster(pages_see(gm.campaign)).battle.fighters[hero.pk]

    def fail(act):
        Roster.running(act.campaign).battle.fighters[hero.pk].take(3, act.campaign.house, 0)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        runner.run(gm.member, fail)
    assert on_pages.health.hp == fight.creature(hero.name).hp == 8


def test_a_refused_action_leaves_no_trace(gm, hero):
    def fail(act):
        act.change(act.campaign.snapshot.filter(Creature)[0], hp=1)
        raise ZeroDivisionError

    assert hit_points(gm.campaign) == [8]
    with pytest.raises(ZeroDivisionError):
        runner.run(gm.member, fail)
    assert hit_points(gm.campaign) == [8]


@pytest.mark.parametrize("jump", [-1, 1, 10**12])
def test_a_revision_that_the_log_cannot_account_for_loads_afresh(gm, hero, jump):
    revision = change(gm, hero, hp=7).campaign.gm_revision
    assert hit_points(gm.campaign) == [7]
    with own_write():
        Creature.objects.update(hp=2)
        Campaign.objects.update(gm_revision=revision + jump)
    assert hit_points(gm.campaign) == [2]


def test_imports(gm, player, hero):
    ItemFactory(owner=hero, name="Rope")
    Tracker(gm, "2 goblins").start()
    gm.get("table")
    import_character(gm.member, io.BytesIO(character_file(hero, secrets=True)))
    check_page(gm, "table")
    check_snapshot(gm.campaign)

    copy = imported(gm, exported(gm))
    assert "Goblin" in copy.read("fight")
    check_snapshot(copy.campaign)


def test_what_the_gm_has_just_been_shown_never_reaches_a_player(gm, player, hero):
    fight = Tracker(gm, "2 goblins", "Lurker hd3 hp17").start()
    lurker = fight.creature("Lurker")
    fight.hurt("Lurker", 1)
    assert "Lurker" in player.read("fight")
    change(gm, lurker, hidden=True)
    for route in ("fight", "screen", "log"):
        assert ("Lurker" in gm.get(route).text) == (route != "screen")
        assert "Lurker" not in player.get(route).text
    assert gm.get("sheet", lurker).status_code == 200
    assert player.get("sheet", lurker).status_code == 404


def test_it_sheds_what_is_no_longer_asked_for(gm, hero, monkeypatch):
    monkeypatch.setattr(shared, "MOST_REVISIONS", 3)
    change(gm, hero, hp=7)
    hit_points(gm.campaign)
    sizes = []
    for hp in (6, 5, 4):
        change(gm, hero, hp=hp)
        sizes.append(pages_see(gm.campaign).snapshot.size())
    assert sizes == [2, 2, 0]


@pytest.mark.parametrize(("limit", "most"), [("MOST_CAMPAIGNS", 2), ("MOST_HELD", 5)])
def test_a_full_worker_forgets_the_campaign_that_was_used_longest_ago(db, monkeypatch, limit, most):
    monkeypatch.setattr(shared, limit, most)
    first, second, third = (CreatureFactory(campaign=MemberFactory().campaign) for _ in range(3))
    held = {}
    for creature in (first, second, first, third):
        hit_points(creature.campaign)
        held[creature] = pages_see(creature.campaign)
    pages_see(third.campaign)
    assert pages_see(first.campaign) is held[first]
    assert pages_see(second.campaign) is not held[second]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="In memory, it locks whole tables.")
def test_pages_on_many_threads_while_rows_move_between_answers(transactional_db, gm, hero):
    owners = [hero, *(CreatureFactory(campaign=gm.campaign) for _ in range(3))]
    rope, finished = ItemFactory(owner=hero), Event()

    def look(owner):
        while not finished.is_set():
            found = pages_see(gm.campaign).snapshot.filter(Item, owner=owner.pk)
            assert all(item.owner_id == owner.pk for item in found)
        connection.close()

    with ThreadPoolExecutor(len(owners)) as pool:
        looking = [pool.submit(look, owner) for owner in owners]
        try:
            for n in range(1, 60):
                change(gm, rope, owner=owners[n % len(owners)])
        finally:
            finished.set()
    for each in looking:
        each.result()
    check_snapshot(gm.campaign)
