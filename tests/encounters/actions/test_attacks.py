"""Declarations, shots and blows."""

import pytest

from sheets.models import Effect
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database

BEAR = "Bear (AC 6; HD 4; hp 20; Att 2 claws (1d3), bite (1d6); ML 7)"


@pytest.fixture
def fight(gm, player):
    """The party is the faster. Goblins are AC 13, and the party AC 10."""
    for name, gear in [("Ysolde", "sword, spear, dagger"), ("Fenn", "short bow, crossbow")]:
        player.tap(
            "gain", character(player.member, name=name, level=4, hp=20, max_hp=20), things=gear
        )
    return Tracker(gm, "4 gob hp4", BEAR).start(6, 1)


def weapon(fight, who, name):
    return next(
        w.key for w in fight.roster.everyone[fight.creature(who).pk].weapons if w.name == name
    )


class TestDeclarations:
    def test_they_carry_over_and_a_dead_target_gives_way_to_the_next(self, fight):
        fight.declare("Fenn", "shoot", "Goblin 2")
        fight.go_to("Missiles")
        fight.do(15, 2, 4)
        fight.go_to("Missiles")
        assert fight.hints == ["50% · Short bow × 2 at Goblin 3"]

    def test_some_of_a_group_can_declare_apart(self, fight):
        fight.declare("Goblins", "melee", "Ysolde")
        fight.declare("Goblin 4", "move", note="runs for help")
        fight.go_to("Missiles")
        assert (fight.order, fight.hints) == (["Goblin 4"], ["runs for help"])
        fight.next()
        assert "Goblins 1–3" in fight.order

    def test_p4_a_slower_sides_are_revealed_and_a_faster_ones_never(self, fight, gm, player):
        fight.declare("Bear", "other", note="rears up")
        assert "rears up" not in player.read("fight")
        fight.next()
        assert "rears up" in player.read("fight")
        gm.edit("edit-side", fight.pk, fight.side("Foes"), initiative=7)
        before = fresh(gm.campaign).player_revision
        fight.declare("Bear", "other", note="sits down")
        assert "sits down" not in "".join(player.read(page) for page in ("fight", "log", "screen"))
        assert fresh(gm.campaign).player_revision == before

    def test_a_player_declares_and_rolls_their_own_and_nobody_elses(
        self, fight, player, other_player
    ):
        fight.declare("Ysolde", "melee", "Bear", seat=player)
        fight.declare("Goblins", "melee", "Fenn")
        fight.go_to("Melee")
        mine = next(line for line in fight.lines if line.who == tuple(fight.ids("Ysolde")))
        other_player.refused("do", fight.pk, line=mine.key, status=409)
        player.refused(
            "do", fight.pk, line=fight.lines[fight.order.index("Goblins 1–3")].key, status=409
        )
        assert "% ·" not in player.read("fight")
        player.roll([11, 3], "do", fight.pk, line=mine.key, sure="yes")
        assert fight.hp("Bear") == [17]

    def test_a_standing_declaration_opens_as_it_was_made(self, fight, gm):
        fight.declare("Goblins", "melee", "Fenn", reach=2, cover=50)
        opened = fields(gm.get("declare", fight.pk, squad=f"g{fight.group('Goblins').pk}"))
        assert (opened["targets"], opened["reach"], opened["cover"]) == (
            [str(fight.ids("Fenn")[0])],
            ["2"],
            ["50"],
        )

    def test_a_grapple_needs_a_target(self, fight, gm):
        data = {"actors": fight.ids("Bear"), "action": "grapple"}
        assert "Pick a target" in gm.refused("declare", fight.pk, **data)

    def test_charge_gives_plain_orders_to_the_undeclared_only(self, fight, gm):
        fight.declare("Bear", "wait")
        gm.tap("charge", fight.pk)
        fight.go_to("Melee")
        assert fight.order == ["Ysolde", "4 Goblins"]


class TestShooting:
    def shoot(self, fight, *faces, bow="Short bow", **choices):
        fight.declare("Fenn", "shoot", "Bear", weapon=weapon(fight, "Fenn", bow), **choices)
        fight.go_to("Missiles")
        fight.do(*faces)

    def test_p6_two_shots_standing_and_no_melee_afterwards(self, fight):
        self.shoot(fight, 11, 11, 1, 2)
        fight.declare("Fenn", "melee", "Bear")
        fight.next()
        assert (fight.hp("Bear"), "Fenn" in fight.order) == ([17], False)

    def test_p6_one_shot_at_minus_2_on_the_move_but_not_for_an_elf(self, fight):
        self.shoot(fight, 12, moving="on")
        put(fight.creature("Fenn").adventurer, ancestry="Wood elf")
        self.shoot(fight, 11, 3, moving="on")
        assert fight.hp("Bear") == [17]

    def test_p6_a_crossbow_shot_on_the_move_stays_empty_until_a_still_phase(self, fight, gm):
        self.shoot(fight, 2, bow="Crossbow")
        self.shoot(fight, 2, bow="Crossbow", moving="on")
        self.shoot(fight, bow="Crossbow", moving="on")
        self.shoot(fight, bow="Crossbow")
        assert gm.said == "Fenn reloads."
        self.shoot(fight, 2, bow="Crossbow")

    def test_x4_c4_c5_range_behind_and_the_worse_of_cover_and_concealment(self, fight, gm):
        self.shoot(fight, 2, 2, range="long", behind="on", cover=25, concealment=75)
        assert "[2] against" in gm.said  # +2 for the level, -1, +2 and -3.

    def engage(self, fight):
        fight.declare("Ysolde", "melee", "Bear")
        fight.go_to("Melee")
        fight.do(2)

    def test_p7_h5_a_miss_into_melee_is_checked_against_the_friend(self, fight, gm):
        self.engage(fight)
        self.shoot(fight, 8, 1, 5)
        assert (fight.hp("Ysolde"), gm.said.count("It strikes Ysolde")) == ([15], 1)

    def test_p7_the_gm_can_say_who_is_in_the_way(self, fight):
        self.engage(fight)
        self.shoot(fight, 8, 8, friend=0)
        assert fight.hp("Ysolde") == [20]

    def test_c6_only_a_natural_1_hits_the_friend_in_place_of_a_mishap(self, fight, gm):
        put(gm.campaign, stray_shots="natural-1", naturals="dramatic")
        self.engage(fight)
        self.shoot(fight, 8, 1, 5)
        assert (fight.hp("Ysolde"), Effect.objects.count()) == ([15], 0)


class TestMelee:
    def test_a_group_spreads_over_the_front_rank_limited_to_those_who_can_reach(self, fight, gm):
        fight.declare("Goblins", "melee", "Ysolde", "Fenn", reach=3)
        fight.go_to("Melee")
        fight.resolve(10, 10, 9, 2, 3)
        assert fight.hp("Ysolde", "Fenn") == [18, 17]
        assert "2 of 3 attacks hit" in gm.said
        assert not [line for line in fight.lines if not line.idle]

    def test_p9_a_fighter_attacks_weak_foes_once_per_level_moving_on_as_they_fall(self, fight):
        fight.declare("Ysolde", "melee", "Goblin 1")
        fight.go_to("Melee")
        fight.do(11, 11, 11, 2, 4, 1, 8)
        assert fight.hp("Goblin 1", "Goblin 2", "Goblin 3") == [0, 0, 4]

    def test_p9_other_classes_count_only_if_the_gm_ticks_the_box(self, fight, gm):
        ysolde = fight.creature("Ysolde")
        put(ysolde.adventurer, character_class="thief")
        fight.declare("Ysolde", "melee", "Goblin 1")
        fight.go_to("Melee")
        assert "×" not in fight.hints[0]
        gm.edit("edit-sheet", ysolde, "attacks", cleaves="on")
        assert "× 4" in fight.hints[0]

    def test_p9_h8_a_monster_makes_its_deadliest_attack_or_its_whole_routine(self, fight, gm):
        fight.declare("Bear", "melee", "Ysolde")
        fight.go_to("Melee")
        assert "70% · Bite at Ysolde" in fight.hints
        put(gm.campaign, routines="all")
        assert "70% · Claws, bite × 3 at Ysolde" in fight.hints
        put(fight.creature("Ysolde").adventurer, level=1)
        assert "70% · Claws, bite × 4 at Ysolde" in fight.hints

    def test_p10_the_long_weapon_strikes_first_as_they_close_and_last_afterwards(self, fight):
        fight.declare("Fenn", "wait")
        fight.declare("Goblins", "melee", "Ysolde", reach=1)
        fight.declare("Bear", "melee", "Ysolde")
        fight.declare("Ysolde", "melee", "Bear", weapon=weapon(fight, "Ysolde", "Spear"))
        fight.go_to("Melee")
        assert fight.order == ["Ysolde", "Goblin 1", "Bear"]
        fight.resolve(2, 2, 2)
        fight.go_to("Melee")
        assert fight.order == ["Bear", "Goblin 1", "Ysolde"]

    def test_with_the_target_gone_a_fighter_turns_on_whoever_is_engaged(self, fight):
        fight.declare("Goblin 2", "melee", "Ysolde", sure="yes")
        fight.declare("Ysolde", "melee", "Bear", single="on")
        fight.hurt("Bear", 99)
        fight.go_to("Melee")
        assert fight.hints[0] == "50% · Sword at Goblin 2"

    def test_resolving_stops_at_a_decision(self, fight, gm):
        fight.declare("Ysolde", "melee", "Bear")
        fight.declare("Goblins", "melee", "Fenn")
        fight.go_to("Melee")
        fight.hurt("Bear", 99)
        assert "Ysolde needs a choice" in gm.refused(
            "resolve", fight.pk, seen=fight.roster.token, status=409
        )

    def test_the_gm_can_attack_in_any_phase_or_just_say_that_it_hits(self, fight, gm):
        gm.roll(
            [2],
            "declare",
            fight.pk,
            actors=fight.ids("Fenn"),
            action="melee",
            targets=fight.ids("Bear"),
            sure="yes",
            weapon="item:0",
        )
        assert (fight.at, fight.hp("Bear")) == ((1, "Morale"), [18])

    def test_a_foe_that_resists_is_one_tap_from_half_or_no_damage(self, fight, gm):
        put(fight.creature("Bear"), special="Only silver bites.")
        fight.declare("Ysolde", "melee", "Bear")
        fight.go_to("Melee")
        assert "Only silver bites." in gm.read("tracker", fight.pk)
        fight.do(15, 7)
        (blow,) = gm.get("tracker", fight.pk).context["last_blows"]
        gm.tap("resist", fight.pk, blow["id"], batch=blow["batch"], percent=50)
        assert fight.hp("Bear") == [17]

    def test_c3_a_mishap_is_suggested_and_the_gm_can_replace_it(self, fight, gm):
        put(gm.campaign, naturals="dramatic")
        fight.declare("Ysolde", "melee", "Bear")
        fight.go_to("Melee")
        fight.do(1, 3)
        assert fight.conditions("Ysolde") == ["Mishap: weapon stuck fast"]
        gm.edit("rename-condition", Effect.objects.get(), name="Falls in the well")
        assert fight.conditions("Ysolde") == ["Falls in the well"]

    def test_x14_a_backstab_is_plus_4_and_double_damage(self, fight):
        put(fight.creature("Ysolde").adventurer, character_class="thief")
        fight.declare("Ysolde", "melee", "Bear", weapon=weapon(fight, "Ysolde", "Backstab"))
        fight.go_to("Melee")
        fight.do(9, 5)
        assert fight.hp("Bear") == [10]


class TestGrappling:
    @pytest.fixture(autouse=True)
    def _only_goblins_act(self, fight):
        for name in ("Ysolde", "Fenn", "Bear"):
            fight.declare(name, "wait")
        fight.declare("Goblins", "grapple", "Ysolde", reach=2)
        fight.go_to("Melee")

    def test_p11_allies_add_their_rolls_and_a_tie_changes_nothing(self, fight):
        fight.do(5, 5, 2, 2, 2, 2)
        assert fight.conditions("Ysolde") == []

    def test_p11_the_held_can_be_choked_or_break_free(self, fight):
        fight.do(6, 5, 2, 2, 2, 2)
        assert fight.conditions("Ysolde") == ["Held"]
        fight.do(2, 2, 2, 2, 5, 5)
        fight.declare("Goblins", "choke", "Ysolde", reach=1)
        fight.go_to("Melee")
        fight.do(11)
        assert (fight.conditions("Ysolde"), fight.order) == (["Held", "Unconscious"], [])

    def test_p11_breaking_free_is_the_same_contest(self, fight):
        fight.do(6, 5, 2, 2, 2, 2)
        fight.do(8, 8, 1, 1, 5, 5)
        assert fight.conditions("Ysolde") == []


class TestTurnByTurn:
    @pytest.fixture
    def fight(self, gm, player, hero):
        gm.tap("use-preset", preset="BCPRPG")
        put(hero.adventurer, level=5, wisdom=16, strength=13)
        player.tap("gain", hero, things="short bow")
        return Tracker(gm, "2 gob hp9").start(15, 3)

    def test_c2_h3_h11_one_shot_adding_wis_and_no_class_bonus(self, fight, gm):
        fight.declare("Ysolde", "shoot", "Goblin 1", moving="on")
        fight.resolve(11, 4)
        assert (fight.hp("Goblin 1"), fight.acting) == ([5], "Goblins")

    def test_c2_h16_no_attacks_per_level_and_no_str_on_damage(self, fight):
        fight.declare("Ysolde", "melee", "Goblin 1")
        fight.resolve(12, 1)
        assert fight.hp("Goblin 1") == [8]

    @pytest.mark.parametrize(("defence", "conditions"), [(10, ["Prone"]), (11, [])])
    def test_c7_a_manoeuvre_is_an_attack_and_an_opposed_roll_that_the_defender_wins_on_a_tie(
        self, fight, defence, conditions
    ):
        fight.declare("Ysolde", "manoeuvre", "Goblin 1", manoeuvre="trip")
        fight.resolve(15, 10, defence)
        assert (fight.conditions("Goblin 1"), fight.hp("Goblin 1")) == (conditions, [9])


def test_damage_to_many_is_one_action(fight, gm):
    assert "2 of 4" in text(gm.tap("hit-points", who=fight.ids("Goblin 1", "Goblin 2"), amount=4))
    assert "4 of 4" in text(gm.undo())
