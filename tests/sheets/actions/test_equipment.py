"""What is worn and in hand, what things are for, and where they are."""

import pytest

from sheets import stats
from sheets.models import Creature, Item, Light
from tests.factories import ItemFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database


def figures(creature):
    return stats.load_one(fresh(creature), fresh(creature.campaign))


def item(name, **having):
    return Item.objects.get(name=name, **having)


def weapon(creature, name):
    return next(each for each in figures(creature).weapons if each.name == name)


class TestWearing:
    def test_g2_the_best_suit_is_worn_unless_the_player_picks(self, player, hero):
        player.tap("gain", hero, things="leather")
        player.tap("gain", hero, things="chain")
        assert figures(hero).ac == 14
        player.tap("wear-item", item("Leather"), worn="yes")
        player.tap("gain", hero, things="plate")
        assert figures(hero).ac == 12
        player.tap("drop-item", item("Leather"))
        assert figures(hero).ac == 16

    def test_g2_a_two_handed_weapon_in_use_gives_up_the_shield(self, player, hero):
        player.tap("gain", hero, things="short bow, sword, plate mail and shield")
        assert figures(hero).ac == 17
        player.tap("attack", hero, weapon=weapon(hero, "Short bow").key)
        assert "AC 3 [16] plate, shield slung" in player.read("sheet", hero)
        player.tap("wear-item", item("Sword"), worn="yes")
        assert figures(hero).ac == 17

    def test_g2_in_a_fight_it_is_given_up_on_declaring(self, gm, player, hero):
        player.tap("gain", hero, things="sword, halberd, shield")
        fight = Tracker(gm, "ogre").start(6, 1)
        fight.declare("Ysolde", "melee", "Ogre", weapon=weapon(hero, "Halberd").key)
        assert fight.roster.battle.fighters[hero.pk].ac == 10
        gm.undo()
        assert fight.roster.battle.fighters[hero.pk].ac == 11

    def test_g5_a_ring_of_protection_adds_to_ac_and_saves(self, player, hero):
        player.tap("gain", hero, things="chain, shield, ring of protection +1")
        assert (figures(hero).ac, figures(hero).save_bonus("death")) == (16, 1)
        player.tap("wear-item", item("Ring of protection"), worn="no")
        assert (figures(hero).ac, figures(hero).save_bonus("death")) == (15, 0)

    @pytest.mark.parametrize(("switch", "extra"), [("yes", 2), ("no", 0)])
    def test_h16_strength_adds_to_damage_or_only_to_the_attack(self, player, switch, extra):
        put(player.campaign, strength_damage=switch)
        strong = character(player.member, strength=16)
        player.tap("gain", strong, things="sword")
        (swing,) = weapon(strong, "Sword").swings
        assert (swing.bonus, swing.damage_bonus) == (2, extra)


class TestMissiles:
    @pytest.fixture
    def shoot(self, gm, player, hero):
        def shoot(things, name, *faces, at="Ogre"):
            player.tap("gain", hero, things=things)
            fight = Tracker(gm, "ogre hp30", "zombie hp30").start(6, 1)
            fight.declare("Ysolde", "shoot", at, weapon=weapon(hero, name).key)
            fight.go_to("Missiles")
            fight.do(*faces)
            return fight

        return shoot

    def test_g2_a_sling_spends_stones_and_no_ioun_stone(self, shoot):
        shoot("sling, ioun stone, 5 sling stones", "Sling", 2, 2)
        assert (item("Ioun stone").quantity, item("Sling stones").quantity) == (1, 3)

    def test_g2_magic_arrows_add_their_bonus_while_they_last(self, shoot):
        fight = shoot("short bow +1, 1 arrow +2", "Short bow +1", 19, 19, 4, 4)
        assert (fight.hp("Ogre"), item("Arrow").quantity) == ([30 - 7 - 5], 0)

    def test_g2_magic_arrows_are_saved_until_they_are_readied(self, player, hero):
        player.tap("gain", hero, things="short bow, 5 arrows +2, 20 arrows")
        player.tap("attack", hero, weapon=weapon(hero, "Short bow").key)
        player.tap("wear-item", item("Arrows", bonus=2), worn="yes")
        assert "Short bow +2 to hit, 1d6+2 5 × Arrows +2" in player.read("sheet", hero)
        assert item("Arrows", bonus=0).quantity == 19

    def test_g2_one_dagger_is_thrown_once_and_kept(self, shoot):
        fight = shoot("dagger", "Dagger, thrown", 19, 3)
        assert (fight.hp("Ogre"), item("Dagger").quantity) == ([27], 1)

    def test_g2_k4_a_thrown_weapon_is_a_missile(self, player):
        halfling = character(player.member, character_class="halfling", strength=18, dexterity=13)
        player.tap("gain", halfling, things="hand axe")
        (swing,) = weapon(halfling, "Hand axe, thrown").swings
        assert (swing.bonus, swing.damage_bonus) == (2, 0)

    def test_g2_oil_burns_for_two_rounds(self, gm, shoot):
        fight = shoot("oil", "Oil, thrown", 19, 5)
        assert (fight.hp("Ogre"), item("Oil").quantity) == ([25], 0)
        fight.go_to("Missiles")
        (after_two,) = fight.hp("Ogre")
        fight.go_to("Missiles")
        assert 17 <= after_two <= 24
        assert (fight.hp("Ogre"), fight.conditions("Ogre")) == ([after_two], [])

    @pytest.mark.parametrize(("at", "hp"), [("Ogre", 30), ("Zombie", 25)])
    def test_g2_holy_water_hurts_only_the_undead(self, shoot, at, hp):
        assert shoot("holy water", "Holy water, thrown", 19, 5, at=at).hp(at) == [hp]

    def test_g2_whoever_throws_their_last_flask_declares_again(self, shoot):
        fight = shoot("short bow, 5 arrows +2, oil", "Oil, thrown", 2)
        fight.go_to("Melee")
        assert fresh(fight.group("Ysolde")).intent["action"] == ""

    @pytest.mark.parametrize(
        ("action", "chosen", "used"),
        [("melee", "Oil, thrown", "Oil, thrown"), ("shoot", "Dagger", "Dagger, thrown")],
    )
    def test_g2_a_declaration_follows_its_weapon(self, gm, player, hero, action, chosen, used):
        player.tap("gain", hero, things="dagger, oil")
        fight = Tracker(gm, "ogre").start(6, 1)
        fight.declare("Ysolde", action, "Ogre", weapon=weapon(hero, chosen).key)
        intent = fresh(fight.group("Ysolde")).intent
        assert (intent["action"], intent["weapon"]) == ("shoot", weapon(hero, used).key)

    def test_nobody_throws_anything_unasked(self, gm, player, hero):
        player.tap("gain", hero, things="dagger, oil")
        put(hero, keeps_back=True)
        character(player.member, name="Brannoc")
        fight = Tracker(gm, "ogre").start(6, 1)
        gm.tap("charge", fight.pk)
        assert fresh(fight.group("Ysolde")).intent["action"] == "wait"

    def test_g5_the_bonus_against_a_foe_is_offered(self, gm, player, hero):
        player.tap("gain", hero, things="sword +1/+3 vs undead")
        fight = Tracker(gm, "zombie").start(6, 1)
        offered = gm.read("declare", fight.pk, actors=hero.pk)
        assert "Sword +1: +1 to hit, 1d8+1" in offered
        assert "Sword +1 against undead: +3 to hit, 1d8+3" in offered


class TestPurposes:
    def test_x12_a_hooded_lantern_burns_lamp_oil_only(self, player, hero):
        player.tap("gain", hero, things="Lantern (hooded), oil of slipperiness, 2 flasks of oil")
        player.tap("light-item", item("Lantern (hooded)"))
        left = item("Oil of slipperiness").quantity, item("Flasks of oil").quantity
        assert (Light.objects.get().kind, left) == ("lantern", (1, 1))

    def test_a_new_name_changes_nothing(self, player, hero):
        player.tap("gain", hero, things="3 torches")
        player.edit("edit-item", item("Torches"), name="Fackeln")
        player.tap("light-item", item("Fackeln"))
        assert item("Fackeln").quantity == 2

    def test_two_wands_have_a_count_each(self, player, hero):
        player.tap("gain", hero, things="2 wands of fear (7 charges)")
        player.tap("use-item", Item.objects.first())
        assert sorted(Item.objects.values_list("quantity", "charges")) == [(1, 6), (1, 7)]

    def test_two_that_were_stored_on_one_line_part_when_one_is_used(self, player, hero):
        player.tap("use-item", ItemFactory(owner=hero, name="Wands", quantity=2, charges=7))
        assert sorted(Item.objects.values_list("quantity", "charges")) == [(1, 6), (1, 7)]

    def test_the_preview_says_what_was_understood_and_writes_nothing(self, player):
        shown = player.read(
            "preview-gear", things="2-handed sword, hide armour, <b>x</b>, 3 gp 5 sp"
        )
        assert "2-handed sword Weapon · 1d10 · two hands 15 gp" in shown
        assert "Taken as good as leather" in shown
        assert "<b>x</b>" in shown
        assert "is negative" in player.read("preview-gear", things="rope -1 gp")
        assert not Item.objects.exists()

    def test_a_kind_picked_in_the_preview_is_stored(self, player, hero):
        picked = fields(player.get("preview-gear", things="frying pan, rope"))
        assert picked == {"sort of frying pan": ["gear"], "sort of rope": ["gear"]}
        player.tap(
            "gain", hero, things="frying pan, rope", **picked | {"sort of frying pan": "melee"}
        )
        assert (item("Frying pan").damage, item("Rope").kind) == ("1d6", "gear")

    def test_one_tap_gives_a_stored_thing_the_figures_of_its_name(self, player, hero):
        player.edit("edit-item", ItemFactory(owner=hero, name="Halberd"), sort="melee")
        assert weapon(hero, "Halberd").swings[0].damage == "1d10"

    def test_a_guess_is_said_in_the_log(self, player, hero):
        player.tap("gain", hero, things="3 gems (50 gp)")
        assert "Gems: Taken as 50 gp each" in player.said


class TestPlaces:
    def test_g3_the_party_moves_as_its_slowest(self, gm, player, hero):
        character(player.member, name="Fenn")
        player.tap("gain", hero, things="plate, shield, sword")
        assert "60 (20) feet, by load" in player.read("sheet", hero)
        assert "party moves 60 (20) ft" in gm.read("table")
        assert "The pace is set by Ysolde" in gm.read("table")
        put(hero, move="90' (30')")
        assert "party moves 90 (30) ft" in gm.read("table")
        put(gm.campaign, load="off")
        assert "party moves" not in gm.read("table")

    def test_g6_what_is_left_weighs_nothing_and_cant_be_used(self, player, hero):
        player.tap("gain", hero, things="plate, 400 gp, 3 torches")
        for name, quantity in [("Plate", 1), ("gp", 395), ("Torches", 3)]:
            player.tap("hand-over", item(name), quantity=quantity, to="place", place="the inn")
        assert (figures(hero).ac, figures(hero).load.carried) == (10, 5)
        assert "Left at the inn: Plate 395 gp 3 × Torches" in player.read("gear", hero)
        assert "only 5 gp" in player.refused("gain", hero, things="sword", buy="yes")
        assert "can't be lit" in player.refused("light-item", item("Torches"))
        assert "left at the inn" in player.refused("wear-item", item("Plate"), worn="yes")
        player.tap("hand-over", item("Plate"), quantity=1, to=hero.pk)
        assert figures(hero).ac == 16

    def test_a_place_needs_a_name(self, player, hero):
        refusal = player.refused("hand-over", ItemFactory(owner=hero), quantity=1, to="place")
        assert "Say where" in refusal

    def test_g6_anyone_loads_and_unloads_a_mule(self, gm, player, other_player, hero):
        fenn = character(other_player.member, name="Fenn")
        player.tap("gain", hero, things="3030 gp")
        player.tap("gain", hero, things="mule", buy="yes")
        mule = Creature.objects.get(name="Mule")
        player.tap("hand-over", item("gp"), quantity=3000, to=mule.pk)
        assert "The pace is set by Mule" in gm.read("table")
        assert "On Mule, 3,000 of 2,000: 3,000 gp" in other_player.read("gear", fenn)
        other_player.tap("hand-over", item("gp", owner=mule), quantity=1000, to=fenn.pk)
        assert (figures(mule).feet, figures(fenn).feet) == (120, 30)


class TestUnidentified:
    FOUND = "flame sword +2/+3 vs trolls, ring of protection +1, wand of fear (7 charges)"
    TRUTHS = ("lame", "+2", "trolls", "of protection", "fear", "7 charges", "4,321", "Cursed")

    def test_g5_the_truth_reaches_no_players_page_or_export(self, gm, player, hero):
        gm.tap("gain", hero, things=f"{self.FOUND}, ruby (4321 gp)", unidentified="on")
        gm.edit("edit-item", item("Ring"), gm_note="Cursed")
        pages = [player.get(route, hero) for route in ("sheet", "gear", "shop", "print-sheet")]
        for each in Item.objects.all():
            pages += [player.get(route, each) for route in ("edit-item", "sell", "hand-over")]
        pages += [player.get("log"), player.get("table"), gm.get("print-sheet", hero)]
        exported = player.get("export-character", "sheet", hero).getvalue().decode()
        assert '"Ruby"' in exported
        shown = " ".join([*map(text, pages), *(str(fields(page)) for page in pages), exported])
        assert [truth for truth in (*self.TRUTHS, "432100") if truth in shown] == []
        assert all(truth in gm.read("gear", hero) for truth in self.TRUTHS)

    def test_g5_once_identified_it_is_what_was_written(self, gm, player, hero):
        gm.tap("gain", hero, things=self.FOUND, unidentified="on")
        assert figures(hero).ac == 10
        for each in Item.objects.all():
            gm.edit("edit-item", each, identify="yes")
        assert weapon(hero, "Flame sword +2 against trolls").swings[0].bonus == 3
        assert (figures(hero).ac, item("Wand of fear").charges) == (11, 7)

    def test_g5_identifying_by_mistake_can_be_undone(self, gm, player, hero):
        gm.tap("gain", hero, things="elven cloak", unidentified="on")
        gm.edit("edit-item", item("Cloak"), identify="yes")
        gm.undo()
        assert "Elven" not in player.read("log") + player.read("gear", hero)

    def test_g5_buying_it_would_name_it(self, gm, hero):
        secretly = {"things": "sword +2 for 0 gp", "buy": "yes", "unidentified": "on"}
        assert "What is bought is known" in gm.refused("gain", hero, **secretly)

    def test_g5_a_player_can_neither_identify_nor_overwrite_it(self, gm, player, hero):
        sword = ItemFactory(owner=hero, name="Sword", gm_name="Orcbane", gm_bonus=2)
        player.edit("edit-item", sword, note="warm", identify="yes", gm_name="", gm_bonus=9)
        assert (fresh(sword).name, fresh(sword).gm_bonus) == ("Sword", 2)

    def test_g5_it_keeps_its_truth_apart_when_handed_over(self, gm, player, hero):
        player.tap("stash-gain", things="sword")
        gm.tap("gain", hero, things="sword +1", unidentified="on")
        player.tap("hand-over", item("Sword", owner=hero), quantity=1, to="stash")
        assert {each.gm_bonus for each in Item.objects.filter(owner=None)} == {None, 1}
