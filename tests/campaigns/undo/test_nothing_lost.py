"""Undo makes nothing, loses nothing, and leaves what people wrote."""

import pytest

from sheets.models import Creature, Item, Light
from tests.factories import character, fresh, put
from tests.seat import fields


def gold(owner):
    return sum(Item.objects.filter(owner=owner, name="gp").values_list("quantity", flat=True))


def heap(owner):
    return Item.objects.filter(owner=owner, name="gp").earliest("pk")


def write(seat, creature, text):
    seat.tap("write-notes", creature, text=text, seen=fresh(creature).notes)


def hurt(seat, creature, amount):
    seat.tap("hit-points", who=creature.pk, amount=amount)
    return seat.last


@pytest.fixture
def fenn(other_player):
    return character(other_player.member, name="Fenn")


def test_coins_cannot_go_back_to_a_heap_that_has_been_given_away(gm, player, hero, fenn):
    gm.tap("stash-coins", amount="120 gp", gain="yes")
    player.tap("hand-over", heap(None), to=hero.pk, quantity=50)
    taking = player.last
    gm.tap("hand-over", heap(None), to=fenn.pk, quantity=70)
    assert "Fenn takes 70 gp" in player.refused("undo", taking, status=409)
    gm.undo(taking, and_later="yes")
    assert (gold(None), gold(hero), gold(fenn)) == (120, 0, 0)


def test_coins_cannot_be_taken_out_of_a_heap_that_has_been_taken(gm, player, hero):
    gm.tap("stash-coins", amount="120 gp", gain="yes")
    gm.tap("stash-coins", amount="100 gp", gain="yes")
    adding = gm.last
    player.tap("hand-over", heap(None), to=hero.pk, quantity=220)
    assert "takes 220 gp" in gm.refused("undo", adding, status=409)


def test_a_purse_given_back_joins_the_coins_gained_since(player, hero, fenn):
    player.tap("coins", hero, amount="120 gp", gain="yes")
    player.tap("hand-over", heap(hero), to=fenn.pk, quantity=120)
    gift = player.last
    player.tap("coins", hero, amount="5 gp", gain="yes")
    player.undo(gift)
    page = player.read("gear", hero)
    assert "125 gp" in page
    assert "× 5" not in page
    player.tap("coins", hero, amount="122 gp")
    assert gold(hero) == 3
    player.undo()
    assert fields(player.get("hand-over", heap(hero)))["quantity"] == ["125"]
    player.tap("hand-over", heap(hero), to=fenn.pk, quantity=123)
    assert (gold(hero), gold(fenn)) == (2, 123)


def test_gear_cannot_go_back_to_someone_who_has_retired(gm, player, hero, fenn):
    player.tap("coins", hero, amount="9 gp", gain="yes")
    player.tap("hand-over", heap(hero), to=fenn.pk, quantity=9)
    gift = player.last
    gm.tap("retire", hero)
    assert "retires" in gm.refused("undo", gift, status=409)


def test_a_heap_is_not_renamed_back_under_what_was_added_to_it(player, hero):
    player.tap("gain", hero, things="3 buttons")
    player.edit("edit-item", Item.objects.get(), name="Bead")
    renaming = player.last
    player.tap("gain", hero, things="Bead")
    assert Item.objects.get().quantity == 4
    player.refused("undo", renaming, status=409)


def test_a_maximum_is_not_put_back_under_the_healing_that_it_allowed(gm, hero):
    put(hero, hp=21, max_hp=27)
    gm.edit("edit-sheet", hero, "hit-points", max_hp=40)
    raising = gm.last
    gm.tap("hit-points", who=hero.pk, amount=19, heal="yes")
    assert "came after it" in gm.refused("undo", raising, status=409)
    gm.undo(raising, and_later="yes")
    assert (fresh(hero).hp, fresh(hero).max_hp) == (21, 27)


def test_the_clock_is_not_put_back_under_a_torch_just_lit(gm, player, hero):
    player.tap("gain", hero, things="torch")
    gm.tap("pass-time", unit="hour")
    hour = gm.last
    hurt(player, hero, 1)
    player.tap("light-item", Item.objects.get())
    assert "torch" in gm.refused("undo", hour, status=409)
    player.undo()
    gm.undo(hour)
    assert (fresh(hero).hp, Light.objects.count()) == (7, 0)


def test_redo_is_refused_once_the_heap_it_drew_on_has_gone(gm, player, hero, fenn):
    gm.tap("stash-coins", amount="120 gp", gain="yes")
    player.tap("hand-over", heap(None), to=hero.pk, quantity=50)
    player.undo()
    undoing = player.last
    gm.tap("hand-over", heap(None), to=fenn.pk, quantity=120)
    player.refused("redo", undoing, status=409)


def test_undoing_back_lists_what_will_go_and_leaves_notes(gm, player, hero):
    first = hurt(gm, hero, 1)
    write(player, hero, "The key is under the well.")
    hurt(player, hero, 2)
    prompt = gm.post("undo", first)
    assert [summary[:21] for _, summary in prompt.context["refusal"].going] == [
        "Ysolde takes 2 damage",
        "Ysolde takes 1 damage",
    ]
    assert f"(5 of 8). {player.member.name}" in gm.refused("undo", first, status=409)
    gm.undo(first, and_later="yes", **fields(prompt))
    undoing = gm.last
    assert (fresh(hero).hp, fresh(hero).notes) == (8, "The key is under the well.")
    write(player, hero, "No, the altar.")
    gm.tap("redo", undoing)
    assert (fresh(hero).hp, fresh(hero).notes) == (5, "No, the altar.")


def test_the_gm_is_asked_again_if_more_would_go_than_was_listed(gm, player, hero):
    first = hurt(gm, hero, 1)
    hurt(player, hero, 2)
    asked = fields(gm.post("undo", first))
    player.tap("gain", hero, things="rope")
    again = gm.refused("undo", first, status=409, and_later="yes", **asked)
    assert "More has happened" in again
    assert "gains Rope" in again


def test_a_hireling_taken_on_meanwhile_stays_if_it_has_notes(gm, player, hero):
    first = hurt(gm, hero, 1)
    player.tap("hire", name="Dob", kind="hireling", hit_dice="1", hp=4)
    dob = Creature.objects.get(name="Dob")
    write(player, dob, "Owed 3 sp.")
    hurt(player, hero, 2)
    gm.undo(first, and_later="yes")
    assert (fresh(hero).hp, Creature.objects.get(name="Dob").notes) == (8, "Owed 3 sp.")


def test_undo_is_refused_where_it_could_only_take_someones_writing(gm, player, hero):
    write(gm, hero, "Cursed ring.")
    mine = gm.last
    write(player, hero, "Cursed ring. Sold it.")
    for answer in ({}, {"and_later": "yes"}):
        message = gm.refused("undo", mine, status=409, **answer)
        assert f"what {player.member.name} has written since" in message
        assert "Undo back" not in message


def test_notes_can_be_undone_after_the_clock_has_moved(gm, player, hero):
    write(player, hero, "Oops")
    slip = player.last
    gm.tap("pass-time", unit="turn")
    player.undo(slip)
    assert fresh(hero).notes == ""
