"""A room's hoard, a fight's loot, and dice typed as gear."""

import pytest

from adventures.treasure.display import has_treasure_left
from adventures.treasure.haul import Haul
from sheets.models import Creature, Item
from tests.adventures.factories import RandomTableFactory, RoomFactory, RoomFightFactory
from tests.adventures.treasure.hoarding import (
    ALTAR,
    cards,
    heap,
    held,
    left_in,
    room_with,
    take,
    won,
)
from tests.factories import fresh, put
from tests.fights import Tracker
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def room(gm):
    return room_with(gm, ALTAR)


def test_one_press_hands_it_over_once_and_players_learn_no_secret(gm, player, room):
    assert "154 XP when it reaches town" in gm.read("room", room)
    seen = cards(room)[0]["token"]
    take(gm, room)
    assert held() == ["340 sp", "Jade comb", "Potion"]
    assert player.said == "The party finds 340 sp, Jade comb (120 gp), Potion."
    assert "Truly: Potion of healing" in gm.said
    assert "already been taken" in gm.refused("take-hoard", room, 0, seen=seen, status=409)
    assert "Taken: 340 sp" in gm.read("room", room)
    assert "Haul so far" not in player.read("table")


def test_undo_puts_it_back_and_so_does_restocking(gm, room):
    take(gm, room)
    gm.undo()
    assert (held(), len(left_in(room)[0])) == ([], 3)
    take(gm, room)
    gm.tap("restock-hoard", room, 0)
    assert (len(held()), len(left_in(room)[0])) == (3, 3)


def test_e8_a_taking_that_was_undone_is_not_redone_on_top_of_another(gm, hero, room):
    fight = won(gm, "goblin")
    for taking in (lambda: take(gm, room), lambda: gm.tap("take-loot", fight.pk, part="carried")):
        taking()
        gm.undo()
        undoing = gm.last
        taking()
        had = held()
        assert gm.post("redo", undoing).status_code != 200
        assert held() == had


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"Eels swim.\n\nA box holds 5 sp.\n\n{ALTAR}", [["5 sp"], []]),
        (ALTAR.replace("340", "350").replace("jade", "ivory"), [[]]),
        (f"{ALTAR}, a sword +1", [["sword +1"]]),
        ("Nothing but eels.", [[]]),
    ],
)
def test_the_room_remembers_after_an_edit(gm, room, text, left):
    take(gm, room)
    put(room, text=text)
    assert left_in(room) == left
    assert "Jade comb" in cards(room)[-1]["got"]


def test_two_hoards_alike_are_told_apart(gm):
    room = room_with(gm, "A jar holds 100 gp.\n\nAn urn holds 100 gp.")
    take(gm, room, 1)
    assert left_in(room) == [["100 gp"], []]


def test_part_goes_to_one_character_and_the_rest_stays(gm, player, hero, room):
    form = fields(gm.get("correct-hoard", room, 0))
    del form["take_2"]
    changes = {"line_0": "300 sp", "to": hero.pk, "unidentified": "valuables"}
    gm.tap("correct-hoard", room, 0, **form | changes)
    first = gm.last
    assert (held(hero), left_in(room)) == (
        ["300 sp", "Jade comb"],
        [["40 sp", "potion of healing"]],
    )
    assert "120 gp" not in player.said + player.read("gear", hero)
    assert "has changed" in gm.refused("correct-hoard", room, 0, status=409, **form)
    take(gm, room)
    assert (held(), left_in(room)) == (["40 sp", "Potion"], [[]])
    assert gm.post("undo", first).status_code != 200


def test_a_line_that_cannot_be_read_is_kept_as_typed(gm, room):
    form = fields(gm.get("correct-hoard", room, 0)) | {"line_0": "1.5 gp"}
    response = gm.post("correct-hoard", room, 0, **form)
    assert "whole number of coins" in response.text
    assert (fields(response)["line_0"], held()) == (["1.5 gp"], [])


def test_the_index_asks_once_for_all_rooms(gm, room, django_assert_num_queries):
    others = [RoomFactory(adventure=room.adventure, text=t) for t in (ALTAR, ALTAR, "Bare.")]
    take(gm, others[0])
    gm.tap("cross-off-hoard", others[1], 0, seen=cards(others[1])[0]["token"])
    campaign = fresh(gm.campaign)
    with django_assert_num_queries(1):
        assert has_treasure_left(campaign, [room, *others]) == {room.pk}


def test_e7_magic_items_wait_to_be_named_or_rolled(gm, player):
    room = room_with(gm, "The niche holds 2 magic items.")
    rows = [[1, 6, "**Sword +2**: it hums at dusk."]]
    table = RandomTableFactory(adventure=room.adventure, title="Relics", rows=rows)
    take(gm, room)
    assert "Name or roll one" in gm.read("room", room)
    gm.edit("name-magic-item", heap("Magic item"), table=table.pk)
    assert player.said == "The stash gains Sword."
    gm.edit("name-magic-item", heap("Magic item"), name="shield +1", is_known="on")
    assert (held(), heap("Sword").gm_bonus) == (["Sword", "Shield +1"], 2)


def test_e7_a_fights_end_offers_the_hoard_and_rolls_the_foes_own_once(gm, hero, room):
    fight = Tracker(gm, "3 goblins").start()
    RoomFightFactory(room=room, fight_id=fight.pk)
    gm.tap("kill", who=fight.ids("Goblin 1", "Goblin 2"))
    gm.tap("add-condition", who=fight.ids("Goblin 3"), name="Fled")
    page = gm.tap("end-fight", fight.pk).text
    assert all(said in page for said in ("Hand it over", "type R × 2", room.get_absolute_url()))
    gm.roll([1, 2, 3, 4], "take-loot", fight.pk, part="carried")
    assert held() == ["10 ep"]
    assert "already" in gm.refused("take-loot", fight.pk, part="carried", status=409)


def test_a_wanderers_fight_leads_back_to_the_adventure_if_there_is_one(gm, hero):
    fight = won(gm, "wolf")
    assert "Back to the table" in gm.read("tracker", fight.pk)
    room_with(gm, "")
    assert "Back to the adventure" in gm.read("tracker", fight.pk)


def test_e7_dice_are_rolled_wherever_gear_is_typed(gm, player, hero):
    assert "Rolled when it is added" in player.read("preview-gear", things="2d6 sp")
    player.roll([3, 4], "gain", hero, things="2d6 sp, rope")
    assert player.said == "Ysolde gains 7 sp, Rope. 2d6 sp: [3][4] 7"
    gm.roll([2], "stash-coins", amount="1d6 x 100", gain="yes")
    gm.roll([5], "stash-gain", things="treasure type T")
    assert held() == ["200 gp", "5 pp"]
    assert "can't be bought" in player.refused("gain", hero, things="1d6 torches", buy="yes")
    paper = {"name": "Fenn", "character_class": "thief", "hp": 4, "gear": "1d6 x 10 gp"}
    player.roll([6], "type-in", **paper)
    assert held(Creature.objects.get(name="Fenn")) == ["60 gp"]
    gm.edit("hire", name="Wat", hp=3, gear="1d2 x 3 torches")
    assert Item.objects.get(owner__name="Wat").quantity in (3, 6)


def test_g5_players_see_a_label_and_a_fake_as_they_seem_and_neither_gives_xp(gm, player, hero):
    text = 'A potion of poison labelled "healing" lies on 1,000 gp which are really painted lead.'
    room = room_with(gm, text)
    assert cards(room)[0]["worth"] == "No XP"
    take(gm, room)
    assert held() == ["Potion (labelled “healing”)", "1,000 × Gold coins"]
    assert heap("Gold coins").weight == 1
    assert "Potion of poison" in gm.said
    for page in (player.read("sheet", hero), player.read("log")):
        assert "Gold coins" in page
        assert not any(secret in page.lower() for secret in ("poison", "false"))
    assert Haul(fresh(gm.campaign)).lots == []


def test_one_of_several_is_in_the_singular_both_taken_and_left(gm):
    room = room_with(gm, "Two garnets worth 75 gp apiece lie here.")
    gm.edit("correct-hoard", room, 0, line_0="1 garnets (75 gp each)")
    assert (held(), left_in(room)) == (["Garnet"], [["1 garnet (75 gp)"]])


def test_a_preview_tags_each_rooms_treasure(gm):
    page = gm.tap("read-module", text=f"## 1. Chapel\n\n{ALTAR}\n\n## 2. Hall\n\nIt is bare.").text
    assert page.count("Treasure:") == 1
    assert "Treasure: 340 sp, jade comb and 1 more" in page
