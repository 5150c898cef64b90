"""Back in town: everything gives its XP, and nothing gives it twice."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from adventures.treasure.display import haul_line
from adventures.treasure.haul import Haul
from campaigns.models import Member
from encounters.models import Fight
from rules.coins import IN_COPPER
from sheets.models import Adventurer, Item
from tests.adventures.treasure.hoarding import (
    ALTAR,
    heap,
    held,
    room_with,
    share,
    take,
    won,
    xp_of,
)
from tests.campaigns.exports import carrying
from tests.factories import CreatureFactory, ItemFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields

NOTHING = "No treasure is waiting"


def line(gm):
    return haul_line(Member.objects.get(pk=gm.member.pk)).get("words")


def every_lot(gm):
    return [lot.key for lot in Haul(fresh(gm.campaign)).lots]


def test_e8_the_haul_and_the_foes_are_shared_once_wherever_it_was_put(gm, hero):
    assert line(gm) is None
    take(gm, room_with(gm, ALTAR))
    won(gm, "2 orcs")
    gm.edit("hand-over", heap("Jade comb"), to=hero.pk)
    assert line(gm) == "154 gp and 20 XP of foes"
    form = fields(gm.get("town"))
    gm.tap("share-haul", **form, divide="on")
    assert gm.said.startswith("Shared out: 174 XP and 340 sp.")
    assert (xp_of(hero), held(hero), line(gm)) == (174, ["Jade comb", "340 sp"], None)
    assert "just been shared" in gm.refused("share-haul", status=409, **form)

    gm.edit("sell", heap("Jade comb", hero))
    for coin in ("sp", "gp"):
        gm.edit("hand-over", heap(coin, hero), to="stash")
    assert (every_lot(gm), NOTHING in gm.read("town")) == ([], True)
    gm.edit("share-out", gp=120, sp=340, stashed="on")
    assert xp_of(hero) == 174


def test_e8_undo_owes_it_again_and_a_find_that_was_shared_is_not_undone_alone(gm, hero):
    take(gm, room_with(gm, ALTAR))
    finding = gm.last
    share(gm)
    assert gm.post("undo", finding).status_code != 200
    gm.undo()
    assert (xp_of(hero), line(gm)) == (0, "154 gp")
    gm.tap("redo", gm.last)
    assert (xp_of(hero), line(gm)) == (154, None)


def test_e8_what_is_sold_first_gives_what_it_fetched(gm, hero):
    gm.tap("stash-gain", things="2 gems (50 gp each), garnet, sword")
    assert "Garnet gives XP once it has a value" in gm.read("town")
    gm.edit("sell", heap("Gems"), quantity=1, price="30 gp")
    gm.edit("sell", heap("Sword"))
    share(gm)
    assert xp_of(hero) == 80
    gm.edit("sell", heap("Garnet"), price="7 gp")
    assert line(gm) == "7 gp"


@pytest.mark.parametrize(("is_ticked", "xp"), [(False, 89), (True, 100)])
def test_e8_own_coins_go_first_and_spent_haul_counts_only_if_ticked(gm, hero, is_ticked, xp):
    ItemFactory(owner=hero, name="gp", kind="coins", quantity=30)
    gm.tap("stash-gain", things="100 gp, ruby (500 gp)")
    gm.tap("drop-item", heap("Ruby"))
    gm.edit("hand-over", heap("gp"), to=hero.pk)
    gm.edit("coins", hero, amount="40 gp 5 sp")
    assert "Spent since it was found: 10 gp 5 sp" in gm.read("town")
    share(gm, **{"counted": every_lot(gm)} if is_ticked else {})
    assert (xp_of(hero), every_lot(gm)) == (xp, [])


def test_e8_starting_gold_and_wages_give_none(gm, player):
    player.tap("type-in", name="Fenn", character_class="thief", gear="90 gp, ruby (50 gp)")
    fenn = Adventurer.objects.get().creature
    gm.edit("hire", name="Wat", hp=3, employer=fenn.pk, wage="1 gp")
    gm.tap("pass-time", unit="day")
    gm.tap("pay-everyone")
    gm.edit("hand-over", heap("gp", fenn), to="stash")
    assert every_lot(gm) == []


@pytest.mark.parametrize("is_ticked", [False, True])
def test_e8_the_gm_is_asked_once_about_an_old_stash_and_what_players_type(
    gm, player, hero, is_ticked
):
    ItemFactory(owner=None, campaign=gm.campaign, name="gp", kind="coins", quantity=120)
    player.tap("stash-gain", things="5 gp")
    player.tap("gain", hero, things="opal (25 gp)")
    gm.tap("stash-gain", things="10 gp")
    assert line(gm) == "10 gp"
    assert "The stash: 125 gp" in gm.read("town").partition("Does this count too?")[2]
    share(gm, **{"counted": every_lot(gm)} if is_ticked else {})
    assert (xp_of(hero), every_lot(gm)) == (160 if is_ticked else 10, [])


def test_e8_what_is_unticked_or_on_the_dead_waits(gm, player, hero):
    fenn = character(player.member, name="Fenn")
    gm.tap("stash-gain", things="100 gp")
    gm.edit("hand-over", heap("gp"), to=fenn.pk, quantity=60)
    gm.tap("kill", who=fenn.pk)
    assert line(gm) == "40 gp"
    share(gm, counted=[], more_xp=5)
    gm.tap("loot", fenn)
    assert (xp_of(hero), line(gm)) == (5, "100 gp")


def test_e8_an_export_keeps_count_and_a_copied_character_brings_no_haul(gm, hero):
    gm.tap("stash-gain", things="100 gp")
    share(gm)
    gm.tap("stash-gain", things="30 gp")
    gm.edit("hand-over", heap("gp"), to=hero.pk, quantity=10)
    assert line(carrying.imported(gm, carrying.exported(gm))) == "30 gp"
    assert b"xp_due" not in gm.get("export-character", "sheet", hero).content


def test_e8_a_fight_gives_its_xp_by_one_way_only(gm, hero):
    fight = won(gm, "2 orcs")
    opened = fields(gm.get("share-fight", fight.pk))
    share(gm)
    assert "just been shared" in gm.refused("share-fight", fight.pk, **opened)
    gm.edit("share-fight", won(gm, "orc").pk)
    assert (xp_of(hero), line(gm)) == (30, None)


def test_e8_printed_xp_wins_and_the_slain_count_though_taken_off_the_tracker(gm, hero):
    fight = Tracker(gm, "2 Imps: AC 7, HD 1, Att 1 × bite (1d4), XP 77").start()
    first, second = fight.ids("Imp 1", "Imp 2")
    gm.tap("kill", who=[first, second])
    gm.tap("remove-picked", fight.pk, who=first)
    gm.tap("end-fight", fight.pk)
    share(gm)
    assert xp_of(hero) == 154


@pytest.mark.parametrize(("waived", "xp"), [({}, 3999), ({"many_levels": "on"}, 9000)])
def test_e8_one_award_gives_one_level_unless_waived_and_says_who_can_level_up(gm, hero, waived, xp):
    gm.tap("stash-gain", things="9,000 gp")
    gm.page = gm.url("town")
    page = share(gm, **waived).text
    assert "Ysolde can level up" in page
    assert gm.url("level-up", hero) in page
    assert xp_of(hero) == xp


def test_e8_hirelings_earn_half(gm, hero):
    dob = CreatureFactory(campaign=gm.campaign, kind="hireling")
    gm.tap("stash-gain", things="200 gp")
    share(gm)
    assert (xp_of(hero), fresh(dob).short_xp) == (100, 50)


@pytest.mark.same_on_any_database
def test_e8_every_fight_is_counted_and_more_of_them_cost_no_more_queries(gm, hero):
    def queries():
        put(gm.campaign, name="Afresh")
        with CaptureQueriesContext(connection) as seen:
            gm.get("town")
            line(gm)
        return len(seen)

    gm.page = gm.url("log")
    won(gm, "orc")
    few = queries()
    for _ in range(21):
        won(gm, "orc")
    assert (queries(), line(gm)) == (few, "220 XP of foes")
    put(Fight.objects.earliest("pk"), xp_at_the_end=None)
    assert line(gm) == "210 XP of foes and 1 earlier fight"
    share(gm)
    assert xp_of(hero) == 220


@pytest.mark.same_on_any_database
@pytest.mark.parametrize("seed", range(2))
def test_e8_whatever_is_done_with_it_each_gold_piece_gives_1_xp(gm, hero, seed):
    """All spending is ticked and nothing is dropped, so the sums must agree exactly."""
    rng, found = random.Random(seed), 0
    ItemFactory(owner=hero, name="gp", kind="coins", quantity=50)

    def find():
        nonlocal found
        gold, gems = rng.randint(1, 30), rng.randint(1, 3)
        gm.tap("stash-gain", things=f"{gold} gp, 2 pp, {gems} gems (10 gp each)")
        found += gold + 10 + 10 * gems

    def some():
        item = rng.choice(Item.objects.filter(quantity__gt=0).order_by("pk"))
        return item, rng.randint(1, item.quantity)

    def move():
        item, count = some()
        gm.post("hand-over", item, quantity=count, to="stash" if item.owner else hero.pk)

    def sell():
        item, count = some()
        gm.post("sell", item, quantity=count)

    def spend():
        route = rng.choice([["stash-coins"], ["coins", hero]])
        gm.post(*route, amount=f"{rng.randint(1, 25)} gp")

    def in_town():
        form = fields(gm.get("town")) | {"counted": every_lot(gm), "divide": rng.choice(["", "on"])}
        gm.post("share-haul", **form)

    def by_hand():
        gm.post("share-out", gp=rng.randint(1, 20), stashed="on", **{f"share_{hero.pk}": "1"})

    def undo_and_redo():
        if gm.last.kind == "action" and gm.post("undo", gm.last).status_code == 200:
            gm.tap("redo", gm.last)

    find()
    for _ in range(40):
        rng.choice([find, move, move, sell, spend, in_town, by_hand, undo_and_redo])()
        waiting = sum(lot.copper for lot in Haul(fresh(gm.campaign)).lots)
        assert xp_of(hero) * IN_COPPER["gp"] + waiting == found * IN_COPPER["gp"]
    in_town()
    assert xp_of(hero) == found


def test_e8_sharing_brings_the_party_to_safety_and_says_whom_it_overloads(gm, hero):
    put(gm.campaign, place="dungeon")
    take(gm, room_with(gm, "A chest holds 1,785 cp, 1,274 sp and 36 gp."))
    share(gm, divide="on")
    assert gm.said.startswith("Shared out: 181 XP, 36 gp, 1,274 sp and 1,785 cp.")
    assert "Ysolde is overloaded by these coins, and can't move." in gm.said
    assert (fresh(gm.campaign).place, "Overloaded" in gm.read("town")) == ("safe", True)
    gm.undo()
    assert (fresh(gm.campaign).place, "Overloaded" in gm.read("town")) == ("dungeon", False)


def test_the_help_about_shares_comes_under_the_shares(gm, hero):
    assert "in the stash now Ysolde Shares, such as 1" in gm.read("share-out")
