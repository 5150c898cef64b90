"""Potions, and saying what a thing does. Scrolls and wands are cast in `tests/spellbooks/`."""

import re

import pytest

from sheets.models import Effect, Item
from sheets.upgrades import figures_of, healing_of
from tests.factories import CreatureFactory, ItemFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def fenn(other_player):
    return character(other_player.member, name="Fenn", hp=2)


def gain(seat, who, things, **more):
    seat.tap("gain", who, things=things, **more)
    return Item.objects.latest("pk")


def first_offered(seat, item):
    return int(re.search(r'name="at"\s+value="(\d+)"', seat.get("ask-to-use", item).text)[1])


def conditions():
    return [effect.name for effect in Effect.objects.all()]


def test_m3_a_potion_heals_its_owner_unless_a_friend_is_chosen(player, hero, fenn):
    potion = gain(player, hero, "2 potions of healing")
    assert player.url("ask-to-use", potion) in player.get("gear", hero).text
    assert first_offered(player, potion) == fenn.pk
    put(hero, hp=5)
    assert first_offered(player, potion) == hero.pk
    player.roll([1], "use-item", potion)
    player.roll([2], "use-item", potion, **fields(player.get("ask-to-use", potion)), at=fenn.pk)
    assert (fresh(hero).hp, fresh(fenn).hp, fresh(potion).quantity) == (7, 5, 0)


def test_m3_a_potion_works_at_once_in_a_fight_and_undoes_in_one_step(gm, player, hero):
    potion = gain(player, hero, "potion of invulnerability")
    Tracker(gm, "orc").start()
    player.roll([2], "use-item", potion)
    assert "Invulnerable for [2]+6 = 8 turns" in player.said
    assert (Effect.objects.get().ac, Effect.objects.get().saves) == (2, 2)
    gm.undo()
    assert (conditions(), fresh(potion).quantity) == ([], 1)


def test_m3_a_potion_that_is_refused_is_kept(gm, player, hero, fenn):
    potion = gain(player, hero, "potion of healing")
    orc = CreatureFactory(campaign=gm.campaign, kind="monster", hp=1, hidden=True)
    assert "isn't hurt" in player.refused("use-item", potion)
    assert "isn't an amount" in player.refused("use-item", potion, at=fenn.pk, amount="lots")
    player.refused("use-item", potion, at=orc.pk, status=409)
    put(hero, hp=0)
    assert "is down" in player.refused("use-item", potion)
    assert fresh(potion).quantity == 1


def test_m3_healing_can_lift_paralysis_instead(gm, player, hero, fenn):
    gm.tap("gain", hero, things="potion of healing, wand of paralysation (1 charge)")
    potion, wand = Item.objects.order_by("pk")
    gm.roll([1], "cast", hero, way="item", item=wand.pk, at=fenn.pk)
    assert conditions() == ["Paralysed"]
    player.tap("use-item", potion, use="A cure for paralysis", at=fenn.pk)
    assert (conditions(), fresh(fenn).hp) == ([], 2)


def test_m3_a_player_poisons_nobody_but_their_own(player, hero, fenn):
    potion = gain(player, hero, "potion of poison")
    assert "Fenn" not in player.read("ask-to-use", potion)
    player.refused("use-item", potion, at=fenn.pk, status=403)
    player.roll([1], "use-item", potion)
    assert fresh(hero).dead


def test_m3_the_gm_changes_any_part_of_a_potion_this_once(gm, hero):
    potion = gain(gm, hero, "2 potions of speed")
    gm.edit("use-as-ruled", potion, lasts="3 rounds", attack="1")
    assert "Hasted for 3 rounds" in gm.said
    assert (Effect.objects.get().attack, fresh(potion).spell) == (1, "potion-of-speed")


def test_a_potion_in_the_stash_needs_a_drinker(player, hero, fenn):
    player.tap("stash-gain", things="potion of healing")
    assert "Choose whom" in player.refused("use-item", Item.objects.get())
    player.tap("use-item", Item.objects.get(), at=fenn.pk, amount=3)
    assert fresh(fenn).hp == 5


def test_eating_a_ration_heals_nobody(player, hero, fenn):
    player.tap("use-item", gain(player, hero, "rations"), amount=3, at=fenn.pk)
    assert fresh(fenn).hp == 2


def test_one_of_several_plain_things_is_counted_off(player, hero):
    player.tap("use-item", gain(player, hero, "2 ropes"))
    assert player.said == "Ysolde uses one: Ropes (1 left)."


def test_things_that_do_different_things_are_never_one_heap(player, hero, fenn):
    player.tap("gain", hero, things="potion of healing (2d4+2), potion of healing")
    strong = gain(player, hero, "potion of healing (2d4+2), potion of healing (d8)")
    assert [item.quantity for item in Item.objects.order_by("pk")] == [2, 1, 1]
    player.tap("hand-over", strong, to=fenn.pk, quantity=1)
    assert Item.objects.get(owner=fenn).gear.effects.amount == "1d8"


def test_the_price_list_keeps_what_a_thing_does(gm, player, hero):
    gm.tap("add-ware", thing="potion of vim", price="5")
    gm.edit("edit-ware", "own-potion-of-vim", **{"part-extra_hp": "1d4", "part-lasts": "1 turn"})
    assert "1d4 extra HP" in player.read("shop", hero)
    player.tap("gain", hero, things="5 gp")
    player.roll([3], "use-item", gain(player, hero, "potion of vim", buy="yes"))
    assert Effect.objects.get().extra_hp == 3


class TestStored:
    def stored(self, owner, name):
        figures = figures_of({"name": name})
        if figures["purpose"] == "healing":
            figures |= healing_of(figures)
        return ItemFactory(owner=owner, name=name, quantity=3, **figures)

    @pytest.mark.parametrize(
        ("name", "dice"),
        [
            *[("Potion of healing", "1d6+1"), ("Potion of healing (2d4+2)", "2d4+2")],
            *[("Scroll of Cure Serious Wounds", "2d6+2"), ("Healing draught 0d6", "1d6+1")],
        ],
    )
    def test_m3_what_healed_heals_the_same_dice(self, player, hero, name, dice):
        item = self.stored(hero, name)
        item.full_clean()
        assert fields(player.get("ask-to-use", item))["amount"] == [dice]

    def test_m3_a_potion_is_offered_its_effect_and_can_simply_be_used(self, player, hero):
        potion = self.stored(hero, "Potion of speed")
        assert "Guessed from its name: Hasted" in player.read("ask-to-use", potion)
        form = fields(player.get("ask-to-use", potion))
        player.tap("use-item", potion)
        player.tap("use-item", potion, **form, plain="yes")
        assert conditions() == []
        player.tap("use-item", potion, **form)
        assert (conditions(), fresh(potion).quantity) == (["Hasted"], 0)


class TestUnidentified:
    def test_g5_a_potion_does_what_it_truly_does_and_asks_for_no_dice(self, gm, player, hero):
        potion = gain(gm, hero, "potion of speed", unidentified="on")
        assert "Hasted" not in player.read("gear", hero) + player.read("magic-items", hero)
        player.roll([], "use-item", potion)
        assert conditions() == ["Hasted"]
        assert "Truly: Potion of speed. Hasted for 1d6+6 turns" in gm.said
        assert "speed" not in player.said

    def test_g5_no_refusal_gives_one_away(self, gm, player, hero):
        player.tap("use-item", gain(gm, hero, "potion of healing", unidentified="on"))
        assert "needs no healing" in player.said

    def test_g5_a_false_label_hides_the_truth(self, gm, player, hero, fenn):
        potion = gain(gm, hero, "potion of healing")
        gm.edit("edit-item", potion, gm_name="potion of growth")
        assert "Grown" not in player.read("ask-to-use", potion)
        player.tap("use-item", potion, at=fenn.pk)
        assert (fresh(fenn).hp, conditions()) == (2, ["Grown"])

    def test_g5_a_wand_keeps_its_count_in_secret(self, gm, player, hero):
        wand = gain(gm, hero, "2 wands of fear (1 charge)", unidentified="on")
        for truth in ("Frightened for 30 rounds", "It is spent"):
            player.tap("use-item", wand)
            assert player.said == "Ysolde uses Wand."
            assert truth in gm.said
        for each in Item.objects.all():
            gm.edit("edit-item", each, identify="yes")
        known = Item.objects.order_by("pk").values_list("spell", "charges", "quantity")
        assert list(known) == [("wand-of-fear", 0, 1), ("wand-of-fear", 1, 1)]


class TestItsForm:
    def test_saving_it_as_it_is_changes_nothing(self, player, hero):
        things = "scroll of web, staff of power (3), potion of healing (2d4), sword, wand of sleep"
        player.tap("gain", hero, things=things)
        gained = player.last
        for item in Item.objects.all():
            player.edit("edit-item", item)
        assert player.last == gained

    def test_m5_a_spell_is_picked(self, player, hero):
        scroll = gain(player, hero, "old scroll")
        assert "Darkness" not in player.read("edit-item", scroll)
        assert "Darkness" in player.read("edit-item", scroll, pick="yes")
        player.edit("edit-item", scroll, does="light:reversed", name="Page")
        assert "Page casts Darkness" in player.read("gear", hero)

    def test_m5_picking_a_spell_shows_its_parts_and_they_stay_the_spells(self, player, hero):
        wand = gain(player, hero, "wand of cold (3 charges)")
        shown = fields(player.get("edit-item", wand, pick="yes", does="lightning-bolt"))
        assert (shown["part-amount"], shown["part-save"]) == (["[level]d6"], ["wands"])
        player.tap("edit-item", wand, **shown)
        assert (fresh(wand).spell, fresh(wand).effects) == ("lightning-bolt", None)

    def test_m3_edited_parts_become_its_own_until_a_spell_is_picked(self, player, hero):
        wand = gain(player, hero, "wand of cold (3 charges)")
        player.edit("edit-item", wand, **{"part-amount": "2d6"})
        assert fresh(wand).effects == {
            "amount": "2d6",
            "save": "wands",
            "aimed_at": "area",
            "threat": "cold",
        }
        player.edit("edit-item", wand, does="wand-of-cold")
        assert "6d6 cold damage" in player.read("gear", hero)
        player.edit("edit-item", wand, does=":nothing")
        assert "damage" not in player.read("ask-to-use", wand)

    def test_m3_nonsense_dice_are_refused_and_kept(self, player, hero):
        wand = gain(player, hero, "wand")
        sent = fields(player.get("edit-item", wand)) | {"part-amount": "lots", "name": "Stick"}
        answer = player.post("edit-item", wand, **sent)
        assert answer.status_code == 422
        assert "isn&#x27;t an amount" in answer.text
        assert (fields(answer)["part-amount"], fields(answer)["name"]) == (["lots"], ["Stick"])
