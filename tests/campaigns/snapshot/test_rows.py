import pytest

from campaigns import runner
from campaigns.models import Member
from sheets.models import Creature, Item
from tests.factories import CreatureFactory, ItemFactory, MemberFactory, fresh, put
from tests.snapshots import pages_see


def during_an_action(seat, look):
    def action(act):
        look(act, act.campaign.snapshot)
        act.say("Something happens.")

    return runner.run(fresh(seat.member), action)


def test_it_filters_as_the_orm_does(gm, hero):
    other = CreatureFactory(campaign=gm.campaign)
    for owner in (other, hero, None, hero):
        ItemFactory(campaign=gm.campaign, owner=owner, worn=owner == other)
    ItemFactory(owner=hero, archived=True)
    elsewhere = ItemFactory(owner=CreatureFactory(campaign=MemberFactory().campaign))
    snapshot, ours = pages_see(gm.campaign).snapshot, {"campaign": gm.campaign}
    for where in (
        {},
        {"owner": hero.pk},
        {"owner": None},
        {"owner__in": [hero.pk, other.pk, hero.pk]},
        {"owner__in": [hero.pk, other.pk], "kind__in": Item.Kind, "worn": False},
        {"owner__in": []},
        {"owner": elsewhere.owner_id},
        {"pk": elsewhere.pk},
    ):
        for ask, rows in ((snapshot.filter, Item.objects), (snapshot.everything, Item.everything)):
            assert ask(Item, **where) == list(rows.filter(**ours, **where).order_by("pk")), where


def test_only_what_has_not_been_asked_is_a_query(gm, hero, django_assert_num_queries):
    horde = [CreatureFactory(campaign=gm.campaign).pk for _ in range(5)]
    snapshot = pages_see(gm.campaign).snapshot
    with django_assert_num_queries(1):
        snapshot.filter(Item, owner__in=horde)
        snapshot.filter(Item, owner=horde[2])
    with django_assert_num_queries(1):
        snapshot.filter(Item, owner__in=[*horde, hero.pk])


def test_outside_a_page_or_an_action_nothing_is_remembered(gm, hero):
    campaign = during_an_action(gm, lambda act, snapshot: snapshot.filter(Creature)).campaign
    campaign.snapshot.filter(Creature)
    put(hero, hp=3)
    assert [creature.hp for creature in campaign.snapshot.filter(Creature)] == [3]


def test_an_action_sees_its_own_writes(gm, hero):
    ItemFactory(owner=hero, name="Rope")

    def look(act, snapshot):
        def carried_and_stashed():
            return [[i.name for i in snapshot.filter(Item, owner=pk)] for pk in (hero.pk, None)]

        assert carried_and_stashed() == [["Rope"], []]
        pole = act.add(Item, owner=hero, name="Pole")
        assert carried_and_stashed() == [["Rope", "Pole"], []]
        act.change(Item.objects.get(name="Rope"), owner=None, name="Old rope")
        assert carried_and_stashed() == [["Pole"], ["Old rope"]]
        act.remove(pole)
        assert carried_and_stashed() == [[], ["Old rope"]]

    during_an_action(gm, look)


def test_an_action_has_one_object_for_a_row_and_pages_have_another(gm, hero):
    (on_pages,) = pages_see(gm.campaign).snapshot.filter(Creature)

    def look(act, snapshot):
        (own,) = snapshot.filter(Creature)
        assert snapshot.filter(Creature, pk=hero.pk)[0] is own
        act.change(own, hp=1)
        with pytest.raises(AssertionError, match="Pages share this row"):
            act.change(on_pages, hp=2)

    during_an_action(gm, look)
    assert (on_pages.hp, fresh(hero).hp) == (8, 1)


def test_a_shared_row_gets_its_relations_only_from_the_snapshot(gm, player, hero):
    def players_name():
        snapshot = pages_see(gm.campaign).snapshot
        return snapshot.with_related(snapshot.filter(Creature), "player")[0].player.name

    assert players_name() == "Player"
    seat = Member.objects.get(pk=player.member.pk)
    during_an_action(gm, lambda act, snapshot: act.change(seat, name="Sam"))
    assert players_name() == "Sam"
    with pytest.raises(RuntimeError, match="can't fetch its Member"):
        str(pages_see(gm.campaign).snapshot.filter(Creature)[0].player)


def test_an_action_copies_what_pages_hold_and_reads_only_the_rest(
    gm, hero, django_assert_num_queries
):
    other = CreatureFactory(campaign=gm.campaign)
    rope, pole = ItemFactory(owner=hero), ItemFactory(owner=other)
    pages_see(gm.campaign).snapshot.filter(Item, owner=hero.pk)

    def look(act, snapshot):
        with django_assert_num_queries(0):
            assert snapshot.filter(Item, owner=hero.pk) == [rope]
        with django_assert_num_queries(1):
            assert snapshot.filter(Item, owner__in=[hero.pk, other.pk]) == [rope, pole]

    during_an_action(gm, look)


def test_an_answer_from_pages_takes_in_what_the_action_has_already_written(gm, hero):
    ItemFactory(owner=hero, name="Rope")
    ItemFactory(campaign=gm.campaign, owner=None, name="Lamp")
    on_pages = pages_see(gm.campaign).snapshot
    on_pages.filter(Item, owner=hero.pk)

    def look(act, snapshot):
        act.change(Item.objects.get(name="Rope"), owner=None)
        act.change(Item.objects.get(name="Lamp"), owner=hero)
        act.add(Item, owner=hero, name="Pole")
        assert [item.name for item in snapshot.filter(Item, owner=hero.pk)] == ["Lamp", "Pole"]

    during_an_action(gm, look)
    assert [item.name for item in on_pages.filter(Item, owner=hero.pk)] == ["Rope"]


@pytest.mark.parametrize("uses", [{}, {"Breath": 1}])
def test_an_action_shares_no_list_or_dict_with_pages(gm, hero, uses):
    put(hero, special_uses=uses)
    (on_pages,) = pages_see(gm.campaign).snapshot.filter(Creature)
    during_an_action(gm, lambda _, snapshot: snapshot.filter(Creature)[0].special_uses.update(x=2))
    assert on_pages.special_uses == uses
