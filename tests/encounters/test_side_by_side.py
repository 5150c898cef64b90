"""B/X's sequence, from the tracker and from a phone."""

import pytest

from encounters import forecasts
from encounters.display import gm_tracker, now_list
from rules.forecast.tally import tallies
from spellbooks.models import Casting, Word
from tests.campaigns.exports.carrying import assert_same, exported, imported, tracker_of
from tests.factories import character, fresh, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database

WE_WIN, THEY_WIN = (6, 1), (1, 6)
MISS = 2


@pytest.fixture(autouse=True)
def _bx(gm):
    gm.tap("use-preset", preset="B/X")


def arm(gm, player, name, things, **sheet):
    hero = character(player.member, name=name, hp=20, max_hp=20, **sheet)
    gm.tap("gain", hero, things=things)
    return hero


def give_words(gm, caster):
    gm.edit("edit-book", caster, given="on", way="words")
    gm.tap("learn-words", caster, words="Fire")
    gm.tap("memorise", caster, word=Word.objects.get(creature=caster).pk)


def cast(gm, caster):
    gm.tap("cast", caster, word=Word.objects.get(creature=caster).pk)


def roll_initiative(fight, faces):
    fight.gm.roll(faces, "next", fight.pk, seen=fight.roster.token)


def kinds(fight):
    return [line.kind for line in fight.lines]


def spell():
    return Casting.objects.earliest("pk").state


@pytest.fixture
def fight(gm, player):
    arm(gm, player, "Brannoc", "sword", level=4)
    fight = Tracker(gm, "4 gob hp4").start()
    fight.declare("Brannoc", "melee", "Goblin 1")
    fight.declare("Goblins", "melee", "Brannoc", reach=1)
    return fight


class TestTheRound:
    def test_s1_h2_nobody_knows_the_order_until_spells_are_declared_each_round(self, fight):
        for round_, faces, first in ((1, WE_WIN, "The party"), (2, THEY_WIN, "Foes")):
            assert (fight.at, fight.roster.initiative) == ((round_, "Declarations"), {})
            roll_initiative(fight, faces)
            assert fight.acting == first
            fight.next(2)

    def test_s1_tied_sides_roll_again(self, fight):
        roll_initiative(fight, (3, 3, 2, 5))
        assert fight.acting == "Foes"

    def test_h2_a_table_can_keep_its_first_roll(self, gm, fight):
        put(gm.campaign, side_initiative="fight")
        roll_initiative(fight, THEY_WIN)
        fight.next(2)
        assert "Next: Initiative" not in gm.read("tracker", fight.pk)
        roll_initiative(fight, ())
        assert (fight.at, fight.acting) == ((2, "Sides in turn"), "Foes")

    def test_s1_a_number_that_the_gm_types_stands(self, gm, fight):
        gm.edit("edit-side", fight.pk, fight.side("Foes"), initiative=6)
        assert not fight.side("The party").initiative
        roll_initiative(fight, (5,))
        assert fight.acting == "Foes"

    def test_s1_a_side_takes_its_whole_turn_in_order(self, gm, player):
        arm(gm, player, "Brannoc", "sword")
        mage = arm(gm, player, "Ysolde", "dagger", character_class="magic-user")
        arm(gm, player, "Fenn", "short bow")
        arm(gm, player, "Ula", "mace")
        give_words(gm, mage)
        fight = Tracker(gm, "ogre").start()
        fight.declare("Brannoc", "melee", "Ogre")
        fight.declare("Fenn", "shoot", "Ogre")
        fight.declare("Ula", "move")
        fight.declare("Ogre", "melee", "Brannoc")
        cast(gm, mage)
        roll_initiative(fight, WE_WIN)
        assert kinds(fight) == ["move", "shoot", "spell", "melee"]
        fight.next()
        assert fight.order == ["Ogre"]

    def test_s1_one_shot_and_one_blow_each_whatever_the_weapon(self, gm, player):
        arm(gm, player, "Brannoc", "dagger", level=5)
        arm(gm, player, "Hask", "spear", level=5)
        arm(gm, player, "Fenn", "short bow")
        fight = Tracker(gm, "4 gob hp4").start()
        gm.tap("charge", fight.pk)
        roll_initiative(fight, WE_WIN)
        assert fight.order == ["Fenn", "Brannoc", "Hask"]
        fight.resolve(MISS, MISS, MISS)

    def test_s1_roll_all_rolls_a_side_and_hands_on(self, gm, fight):
        fight.resolve(*WE_WIN)
        fight.resolve(MISS)
        assert fight.acting == "Foes"
        assert gm.said.startswith("Rolling for The party.")
        fight.resolve(MISS)
        assert fight.at == (2, "Declarations")
        gm.undo()
        assert (fight.at, fight.acting) == ((1, "Sides in turn"), "Foes")

    def test_s1_x7_morale_opens_the_turn_of_the_side_that_was_hurt(self, fight):
        roll_initiative(fight, WE_WIN)
        fight.resolve(19, 8)
        assert kinds(fight) == ["morale", "melee"]
        fight.resolve(6, 6)
        assert fight.conditions("Goblin 2") == ["Fled"]
        assert "Surrender instead" in fight.gm.read("tracker", fight.pk)

    def test_s1_x7_a_check_that_falls_due_in_mid_turn_waits(self, gm, fight):
        fight.add("orc")
        fight.declare("Orc", "melee", "Brannoc")
        roll_initiative(fight, THEY_WIN)
        fight.do(MISS)
        fight.hurt("Goblin 4", 9)
        assert kinds(fight) == ["melee"]

    def test_s1_newcomers_act_once_and_take_nobodys_turn(self, fight):
        roll_initiative(fight, THEY_WIN)
        fight.next()
        fight.add("orc")
        assert fight.acting == "The party"
        fight.next()
        assert fight.order == ["Orc"]
        fight.next()
        assert fight.at == (2, "Declarations")

    def test_s1_a_side_keeps_its_turn_when_its_first_group_falls(self, fight):
        fight.add("orc")
        roll_initiative(fight, THEY_WIN)
        token = fight.roster.token
        fight.remove("Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4")
        assert (fight.acting, fight.roster.token) == ("Foes", token)

    def test_s1_x10_a_surprised_side_has_no_turn_in_the_first_round(self, gm, fight):
        gm.roll([1], "surprise", fight.pk, unaware=fight.side("The party").pk)
        for acting in ("Foes", "The party"):
            roll_initiative(fight, WE_WIN)
            assert fight.acting == acting
            fight.next()

    def test_the_tracker_shows_only_the_side_that_is_acting(self, gm, fight):
        assert "Next: Initiative" in gm.read("tracker", fight.pk)
        roll_initiative(fight, WE_WIN)
        fight.resolve(MISS)
        roster = fight.roster
        assert [row.name for row in now_list.rows(roster)] == ["Goblin 1"]
        assert [side.acts for side in gm_tracker.sides(roster)] == ["acts first", "acting now"]

    def test_t2_an_effect_ends_at_the_same_point_of_a_later_round(self, gm, fight):
        roll_initiative(fight, WE_WIN)
        fight.next()
        gm.tap("add-condition", who=fight.ids("Brannoc"), name="Blessed", count=1, unit="round")
        fight.next()
        roll_initiative(fight, THEY_WIN)
        assert fight.conditions("Brannoc") == ["Blessed"]
        fight.next()
        assert fight.conditions("Brannoc") == []

    def test_h5_a_miss_never_strikes_a_friend(self, gm, player, fight):
        gm.tap("bring-in", fight.pk, arm(gm, player, "Fenn", "short bow"))
        fight.declare("Fenn", "shoot", "Goblin 1")
        roll_initiative(fight, THEY_WIN)
        fight.resolve(MISS)
        fight.do(1)
        assert fight.hp("Brannoc") == [20]


class TestSpells:
    @pytest.fixture
    def fight(self, gm, player):
        """Ysolde has declared a spell, and a goblin is after her."""
        mage = arm(gm, player, "Ysolde", "dagger", character_class="magic-user", level=3)
        fight = Tracker(gm, "gob hp6", "shaman hd3 hp20").start()
        give_words(gm, mage)
        give_words(gm, fight.creature("Shaman"))
        fight.declare("Goblin", "melee", "Ysolde")
        fight.declare("Shaman", "wait")
        cast(gm, mage)
        return fight

    def test_s2_it_is_begun_as_the_sides_roll_and_goes_off_after_a_miss(self, gm, fight):
        assert spell() == "declared"
        roll_initiative(fight, THEY_WIN)
        assert spell() == "begun"
        fight.resolve(MISS)
        gm.edit("release-spell", fight.pk, Casting.objects.get(), plain="yes")
        assert spell() == "cast"

    def test_s2_a_hit_loses_it_with_no_save_and_the_caster_does_nothing_else(self, gm, fight):
        fight.declare("Ysolde", "melee", "Goblin")
        cast(gm, fight.creature("Ysolde"))
        roll_initiative(fight, THEY_WIN)
        fight.resolve(19, 1)
        assert "Ysolde is hit: Fire is lost." in gm.said
        assert (fight.acting, kinds(fight)) == ("The party", [])
        gm.undo()
        assert Casting.objects.get().state == "begun"

    def test_s2_so_does_a_hit_that_does_no_damage(self, fight):
        fight.declare("Goblin", "melee", "Ysolde", harm=0)
        roll_initiative(fight, THEY_WIN)
        fight.do(19, 3)
        assert (spell(), fight.hp("Ysolde")) == ("lost", [20])

    def test_s2_and_damage_typed_by_hand(self, fight):
        roll_initiative(fight, THEY_WIN)
        fight.hurt("Ysolde", 1)
        assert spell() == "lost"

    @pytest.mark.parametrize(("face", "state"), [(1, "lost"), (20, "begun")])
    def test_s2_a_failed_save_loses_it(self, player, fight, face, state):
        roll_initiative(fight, THEY_WIN)
        player.roll([face], "save", who=fight.ids("Ysolde"), against="death")
        assert spell() == state

    def test_s2_one_declared_after_the_roll_is_for_the_next_round(self, gm, fight):
        roll_initiative(fight, THEY_WIN)
        cast(gm, fight.creature("Shaman"))
        assert "spell" not in kinds(fight)
        fight.next(2)
        roll_initiative(fight, THEY_WIN)
        assert fight.order[0] == "Shaman casts Fire"

    def test_s2_a_caster_is_warned_against_moving(self, player, fight):
        roll_initiative(fight, THEY_WIN)
        form = player.get("declare", fight.pk, who=fight.ids("Ysolde"), action="move").text
        assert "Moving loses the spell" in form
        assert "#S2" in form

    def test_s2_a_prone_caster_is_not_made_to_get_up(self, gm, fight):
        gm.tap("add-condition", who=fight.ids("Ysolde"), name="Prone")
        roll_initiative(fight, WE_WIN)
        assert kinds(fight) == ["spell"]

    def test_s2_d1_a_duel_is_rolled_when_the_spell_would_go_off(self, fight):
        fight.declare("Shaman", "counter")
        roll_initiative(fight, THEY_WIN)
        assert kinds(fight) == ["melee"]
        fight.next()
        assert kinds(fight) == ["duel"]
        fight.do(1, 6)
        assert spell() == "lost"

    def test_s2_d5_a_lock_is_rolled_again_on_the_casters_next_turn(self, fight):
        fight.declare("Shaman", "counter")
        roll_initiative(fight, WE_WIN)
        fight.do(3, 3)
        fight.next(2)
        roll_initiative(fight, WE_WIN)
        assert kinds(fight) == ["duel"]

    def test_p12_in_phases_a_failed_save_loses_nothing(self, gm, player):
        gm.tap("use-preset", preset="Phased")
        mage = arm(gm, player, "Ysolde", "dagger", character_class="magic-user")
        give_words(gm, mage)
        fight = Tracker(gm, "gob").start()
        cast(gm, mage)
        fight.go_to("Melee")
        player.roll([1], "save", who=mage.pk, against="death")
        assert spell() == "begun"


class TestSlowWeapons:
    @pytest.mark.parametrize(
        "weapon", ["battle axe", "heavy crossbow", "polearm", "quarterstaff", "two-handed sword +1"]
    )
    def test_s3_they_strike_after_every_side(self, gm, player, weapon):
        hask = arm(gm, player, "Hask", "sword")
        put(fresh(hask), attacks=f"{weapon.removesuffix(' +1')} 1d8")
        fight = Tracker(gm, "ogre").start()
        gm.tap("charge", fight.pk)
        assert "(slow) at Ogre" in player.read("fight")
        roll_initiative(fight, WE_WIN)
        turns = []
        while fight.at[0] == 1:
            turns.append((fight.at[1], fight.order))
            fight.next()
        assert turns == [
            ("Sides in turn", []),
            ("Sides in turn", ["Ogre"]),
            ("Slow weapons", ["Hask"]),
        ]

    def test_s3_one_who_falls_first_never_strikes(self, gm, player):
        put(arm(gm, player, "Hask", "battle axe"), hp=1)
        fight = Tracker(gm, "ogre").start()
        gm.tap("charge", fight.pk)
        roll_initiative(fight, WE_WIN)
        fight.next()
        fight.resolve(19, 5)
        assert fight.at == (2, "Declarations")

    def test_s3_the_round_does_not_stop_for_one_that_lies_hidden(self, fight):
        fight.add("hidden Lurker (AC 6 [13]; HD 5; Att battle axe (1d8))")
        roll_initiative(fight, WE_WIN)
        fight.next(2)
        assert fight.at == (2, "Declarations")


class TestOnAPhone:
    def test_a_player_rolls_only_on_their_sides_turn(self, player, fight):
        roll_initiative(fight, THEY_WIN)
        assert "Your turn" not in player.read("fight")
        fight.next()
        assert "Your turn" in player.read("fight")
        key = fight.lines[0].key
        fight.gm.undo()
        player.refused("do", fight.pk, line=key, status=409)
        fight.next()
        fight.do(19, 1, seat=player)
        assert fight.hp("Goblin 1") == [3]

    def test_the_other_sides_plans_and_a_hidden_side_stay_secret(self, gm, player, fight):
        fight.add("hidden Lurker hd5", side="new")
        fight.declare("Lurker", "melee", "Brannoc")
        roll_initiative(fight, (2, 1, 6))
        assert fight.roster.acting[0].name == "Lurker"
        fight.resolve(MISS)
        gm.undo()
        seen = player.read("fight") + player.read("log")
        assert "In order: The party › Foes" in seen
        assert not any(word in seen for word in ("Lurker", "Side 3", "at Brannoc", "Rolling"))


def test_a_fight_in_mid_turn_is_exported_and_plays_on(gm, fight):
    roll_initiative(fight, WE_WIN)
    fight.resolve(MISS)
    original = exported(gm)
    copy = tracker_of(imported(gm, original))
    assert_same(original, exported(copy.gm))
    assert (copy.acting, copy.hints) == ("Foes", fight.hints)


def test_the_forecast_starts_from_whoever_is_acting(gm, fight):
    put(fight.creature("Brannoc"), hp=1, ac=-5)
    roll_initiative(fight, THEY_WIN)
    *_, tally = tallies(forecasts.scene_of(fight.roster), seed=1, runs=50)
    assert tally.rounds[1] > 45
