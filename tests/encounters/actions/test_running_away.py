"""Withdrawing, retreating, a side's flight and the chase (F3, E5)."""

import pytest

from encounters import forecasts
from encounters.models import Fight
from rules.combat import attack_rolls
from rules.combat.declarations import DeclaredAction, Intent
from rules.forecast.tally import tallies
from rules.sequences import SEQUENCES
from sheets.models import Effect
from spellbooks.models import Casting
from tests.campaigns.exports.carrying import assert_same, exported, imported
from tests.factories import EffectFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields
from tests.word_spells import word

pytestmark = pytest.mark.same_on_any_database

every_sequence = pytest.mark.parametrize("sequence", SEQUENCES)


@pytest.fixture
def sequence():
    return "phases"


@pytest.fixture
def fight(gm, player, sequence):
    """The party goes first. Ysolde is AC 11 with her shield. All move 40′, but goblins 20′."""
    put(gm.campaign, sequence=sequence, place="dungeon")
    for name, gear in [("Ysolde", "sword, shield"), ("Fenn", "short bow")]:
        player.tap("gain", character(player.member, name=name, hp=90, max_hp=90), things=gear)
    fight = Tracker(gm, "2 gob hp40", "hidden Lurker hd3")
    if sequence == "turns":
        return fight.start(20, 15, 10, 5)
    for name, roll in (("The party", 6), ("Foes", 1)):
        gm.edit("edit-side", fight.pk, fight.side(name), initiative=roll)
    return fight.start()


def line(fight, kind):
    return next((each for each in fight.lines if each.kind == kind), None)


def next_until(fight, reached):
    for _ in range(20):
        if reached():
            return
        fight.next()
    raise AssertionError("It never came.")


def to_round(fight, number):
    next_until(fight, lambda: fight.roster.fight.round == number)


def retreat(fight, who):
    """As far as the top of round 2."""
    fight.declare(who, "retreat")
    to_round(fight, 2)


def needed_against(fight, name):
    pair = tuple(fight.ids("Goblin 1", name))
    (aimed,) = attack_rolls.aim(fight.roster.battle, Intent(DeclaredAction.MELEE), [pair])
    return aimed.ac - aimed.bonus


def flee(fight, side="The party"):
    fight.gm.tap("flee", fight.pk, fight.side(side))


def chase(fight, step, *faces, side="The party"):
    fight.gm.roll(faces, "chase", fight.pk, fight.side(side), step=step)


def tracker(fight):
    return fight.gm.read("tracker", fight.pk)


def end(fight):
    fight.gm.tap("end-fight", fight.pk)
    return tracker(fight)


def begin_a_spell(fight, name):
    caster = fight.creature(name)
    fight.gm.edit("edit-book", caster, given="on", way="words", level=3)
    fight.gm.tap("cast", caster, word=word(caster, "Ash"))
    fight.go_to("Melee")


class TestWithdrawing:
    @every_sequence
    def test_f3_half_a_move_and_an_attack_with_no_penalty(self, fight, player):
        fight.declare("Ysolde", "withdraw", "Goblin 1", seat=player)
        next_until(fight, lambda: line(fight, "withdraw"))
        assert "Withdraws 20′" in player.read("fight")
        player.tap("do", fight.pk, line=line(fight, "withdraw").key)
        assert player.said == "Ysolde makes a fighting withdrawal."
        assert needed_against(fight, "Ysolde") == 11
        next_until(fight, lambda: line(fight, "melee"))
        player.roll([19, 3], "do", fight.pk, line=line(fight, "melee").key)
        assert fight.hp("Goblin 1") == [37]
        assert "Withdrew: Ysolde." in end(fight)

    def test_f3_with_nobody_ticked_there_is_no_attack(self, fight, gm):
        fight.declare("Ysolde", "withdraw")
        fight.go_to("Melee")
        assert "Ysolde makes a fighting withdrawal." in gm.said
        assert "Ysolde" not in fight.order

    def test_f3_p6_a_shot_is_on_the_move_and_the_form_opens_as_it_was_sent(self, fight, gm):
        bow = fight.roster.everyone[fight.creature("Fenn").pk].weapons[0].key
        fight.declare("Fenn", "withdraw", "Goblin 1", weapon=bow)
        fight.go_to("Missiles")
        (shot,) = attack_rolls.aim(
            fight.roster.battle, line(fight, "shoot").squad.intent, line(fight, "shoot").pairs
        )
        assert shot.bonus == -2
        shown = fields(gm.get("declare", fight.pk, who=fight.ids("Fenn")))
        assert (shown["action"], shown["weapon"]) == (["withdraw"], [bow])


class TestRetreating:
    @every_sequence
    def test_f3_plus_2_and_no_shield_for_the_round_then_out_then_back(self, fight, player):
        ysolde = fight.creature("Ysolde")
        fight.declare("Goblins", "melee", "Ysolde")
        fight.declare("Ysolde", "retreat", seat=player)
        assert needed_against(fight, "Ysolde") == 11
        next_until(fight, lambda: needed_against(fight, "Ysolde") != 11)
        assert (fight.at[0], needed_against(fight, "Ysolde")) == (1, 8)
        assert "Ysolde retreats." in player.said
        to_round(fight, 2)
        assert (fight.lines[0].kind, needed_against(fight, "Ysolde")) == ("get-away", 11)
        fight.next()
        assert fight.conditions("Ysolde") == ["Retreated"]
        assert "Ysolde is out of the fight." in player.said
        assert "Come back" in player.read("fight")
        player.tap("rejoin", fight.pk, ysolde)
        assert "already back" in player.refused("rejoin", fight.pk, ysolde, status=409)
        to_round(fight, 4)
        assert fight.conditions("Ysolde") == []
        assert "Retreated: Ysolde." in end(fight)

    def test_f3_the_penalty_lasts_through_a_roll_all(self, fight):
        fight.add("kobold")
        fight.declare("Ysolde", "retreat")
        for name in ("Goblins", "Kobold"):
            fight.declare(name, "melee", "Ysolde")
        fight.gm.tap("jump", fight.pk, phase=3, seen=fight.roster.token)
        fight.resolve(8, 7, 1, 8, 1)
        assert fight.hp("Ysolde") == [88]

    @pytest.mark.parametrize(("floor", "needed"), [(15, 13), (None, 8)])
    def test_f3_m3_a_shield_that_magic_had_bettered_is_no_loss(self, fight, floor, needed):
        EffectFactory(creature=fight.creature("Ysolde"), least_ac=floor)
        fight.declare("Ysolde", "retreat")
        fight.go_to("Melee")
        assert needed_against(fight, "Ysolde") == needed

    @pytest.mark.parametrize("sequence", ["sides"])
    def test_f3_s1_a_side_that_wins_the_roll_strikes_at_their_backs(self, fight):
        fight.declare("Goblins", "retreat")
        fight.next()
        assert fight.acting == "The party"
        assert fight.roster.battle.fighters[fight.ids("Goblin 1")[0]].ac_against(missile=True) == 11

    @pytest.mark.parametrize("sequence", ["sides"])
    def test_f3_x7_one_who_runs_does_not_put_off_their_sides_morale(self, fight):
        fight.hurt("Goblin 1", 40)
        fight.declare("Lurker", "retreat")
        fight.next(2)
        assert line(fight, "morale")

    @pytest.mark.parametrize("sequence", ["turns"])
    def test_f3_c1_getting_away_costs_the_next_one_no_turn(self, fight):
        retreat(fight, "Ysolde")
        fight.next()
        assert (fight.at[0], fight.acting) == (2, "Fenn")

    @every_sequence
    def test_f3_one_tap_says_that_they_are_followed_and_they_run_on(self, fight, gm, player):
        retreat(fight, "Ysolde")
        key = line(fight, "get-away").key
        player.refused("do", fight.pk, line=key, status=409)
        gm.tap("do", fight.pk, line=key, sure="yes")
        assert player.said == "Ysolde is followed, and still in the fight."
        to_round(fight, 3)
        assert (fight.conditions("Ysolde"), fight.lines[0].kind) == ([], "get-away")

    @pytest.mark.parametrize("stopped", ["declares", "Paralysed", "falls"])
    def test_f3_one_who_is_stopped_or_turns_back_stays(self, fight, gm, stopped):
        fight.declare("Ysolde", "retreat")
        fight.go_to("Melee")
        if stopped == "declares":
            fight.declare("Ysolde", "melee", "Goblin 1")
            assert "Ysolde" not in fight.order
        elif stopped == "falls":
            fight.hurt("Ysolde", 90)
        else:
            gm.tap("add-condition", who=fight.ids("Ysolde"), name=stopped)
        to_round(fight, 3)
        assert "Retreated" not in fight.conditions("Ysolde")

    def test_f3_one_who_has_attacked_runs_next_round(self, fight):
        fight.declare("Ysolde", "melee", "Goblin 1", sure="yes")
        retreat(fight, "Ysolde")
        assert not line(fight, "get-away")
        to_round(fight, 3)
        assert line(fight, "get-away")

    def test_f3_f5_a_holder_who_runs_lets_go(self, fight):
        fight.declare("Goblin 1", "grapple", "Ysolde", sure="yes")
        to_round(fight, 2)
        fight.declare("Goblin 1", "retreat")
        assert fight.conditions("Ysolde") == ["Held"]
        fight.go_to("Melee")
        assert fight.conditions("Ysolde") == []

    @pytest.mark.parametrize("rounds", [1, 3])
    def test_f3_x8_foes_who_retreat_are_routed(self, fight, rounds):
        fight.declare("Goblin 2", "retreat")
        fight.go_to("Melee")
        to_round(fight, rounds)
        page = end(fight)
        assert "Goblin 2: retreated" in page
        assert "5 XP" in page

    def test_f3_players_get_no_monsters_speed_and_nothing_of_the_hidden(self, fight, player):
        assert "ML 7 · MV 20′" in tracker(fight)
        assert "Sword · MV 40′" in tracker(fight)
        for name in ("Goblins", "Lurker"):
            fight.declare(name, "retreat")
        to_round(fight, 3)
        seen = player.read("fight") + player.read("log")
        assert "Goblins retreat." in seen
        assert not [each for each in ("20′", "Lurker", "Something") if each in seen]

    @every_sequence
    def test_f3_a_forecast_lets_those_who_retreat_go(self, fight):
        put(fight.creature("Lurker"), hp=900, max_hp=900, morale=12, attacks="bite 3d10")
        fight.declare("Ysolde", "retreat")
        fight.declare("Fenn", "withdraw", "Goblin 1")
        *_, tally = tallies(forecasts.scene_of(fight.roster), seed=1, runs=5)
        assert tally.deaths == {fight.creature("Fenn").pk: 5}


class TestFlight:
    @every_sequence
    def test_f3_e5_the_party_flees_and_gets_away_in_two_taps(self, fight, gm, player):
        flee(fight)
        assert player.said == "The party: all who can, flee."
        assert needed_against(fight, "Ysolde") == 8
        assert "The party in flight, 40′ against 20′: too fast to catch." in tracker(fight)
        assert_same(exported(gm), exported(imported(gm, exported(gm))))
        chase(fight, "away")
        assert "The fight is over. The party fled." in player.said
        assert not Effect.objects.filter(campaign=gm.campaign).exists()
        page = tracker(fight)
        assert "The party fled." in page
        assert "The whole party is standing" not in page
        gm.undo()
        assert "in flight" in tracker(fight)

    @every_sequence
    def test_f3_next_alone_takes_them_out_and_fled_does_not_cling(self, fight):
        flee(fight)
        to_round(fight, 2)
        assert [each.kind for each in fight.lines].count("get-away") == 1
        fight.next()
        assert fight.conditions("Fenn") == ["Fled"]
        assert "The party fled." in end(fight)
        assert fight.conditions("Fenn") == []

    @pytest.mark.parametrize("condition", ["Paralysed", "Held", "Stunned"])
    def test_f3_the_helpless_are_left_behind(self, fight, gm, condition):
        gm.tap("add-condition", who=fight.ids("Fenn"), name=condition)
        flee(fight)
        assert "Left behind: Fenn." in gm.said
        chase(fight, "away")
        plight = "" if condition == "Stunned" else f"{condition.lower()}, "
        assert f"Fenn ({plight}left behind)" in tracker(fight)

    def test_f3_x8_sleepers_are_not_beaten_by_a_party_that_ran(self, fight, gm):
        fight.hurt("Goblin 1", 40)
        gm.tap("add-condition", who=fight.ids("Goblin 2"), name="Asleep")
        flee(fight)
        page = end(fight)
        assert "Goblin 1: slain · 2 still standing" in page
        assert "5 XP" in page

    def test_f3_p8_a_spell_under_way_is_lost(self, fight, gm):
        begin_a_spell(fight, "Ysolde")
        flee(fight)
        assert Casting.objects.get().state == "lost"

    def test_f3_d5_running_from_a_locked_duel_costs_an_effect(self, fight, gm):
        begin_a_spell(fight, "Goblin 1")
        gm.edit("edit-book", fight.creature("Ysolde"), given="on", way="words", level=3)
        gm.tap("counter", fight.pk, Casting.objects.get(), who=fight.creature("Ysolde").pk)
        fight.go_to("Magic")
        fight.do(3, 3)
        gm.roll([2, 1, 1], "flee", fight.pk, fight.side("The party"))
        assert "The duel breaks." in gm.said
        assert "Left behind: Ysolde." in gm.said

    def test_f3_a_player_runs_with_their_own_and_asks_for_the_rest(self, fight, gm, player):
        fight.declare("Ysolde", "flee", seat=player)
        assert "Ysolde calls on everyone to flee." in player.said
        assert "They all flee" in tracker(fight)
        player.refused("flee", fight.pk, fight.side("The party"), status=403)
        flee(fight)
        assert "They all flee" not in tracker(fight)
        assert "already in flight" in gm.refused(
            "flee", fight.pk, fight.side("The party"), status=409
        )

    def test_f3_foes_who_flee_are_routed_and_the_hidden_stay(self, fight, player):
        flee(fight, "Foes")
        assert "Drop" not in tracker(fight)
        chase(fight, "away", side="Foes")
        assert fight.names == ["Ysolde", "Fenn", "Lurker"]
        assert "Goblins: 2 fled" in end(fight)

    def test_f3_x7_a_side_whose_morale_breaks_can_be_chased_too(self, fight, gm):
        gm.tap("morale", fight.pk, fight.group("Goblins"), outcome="breaks")
        assert "Foes in flight, 20′ against 40′: a chase." in tracker(fight)
        chase(fight, "caught", side="Foes")
        assert fight.conditions("Goblin 1") == []

    @pytest.mark.parametrize("how", ["pause-fight", "discard-fight", "remove", "another"])
    def test_f3_having_run_belongs_to_that_fight_alone(self, fight, gm, how):
        ysolde = fight.creature("Ysolde")
        retreat(fight, "Ysolde")
        fight.next()
        if how == "remove":
            fight.remove("Ysolde")
        elif how == "another":
            Tracker(gm, "orc").start()
        else:
            gm.tap(how, fight.pk)
        assert not Effect.objects.filter(creature=ysolde).exists()
        if how in ("pause-fight", "another"):
            assert fight.start().conditions("Ysolde") == ["Retreated"]

    def test_f3_a_spells_fear_runs_its_course(self, fight, gm):
        ends = fresh(gm.campaign).clock + 900
        EffectFactory(creature=fight.creature("Fenn"), name="Fled", ends_at=ends)
        end(fight)
        assert fight.conditions("Fenn") == ["Fled"]


class TestTheChase:
    @pytest.fixture
    def fight(self, fight):
        fight.add("wolf")
        flee(fight)
        return fight

    def test_e5_the_fastest_pursuer_counts_and_bait_may_stop_them(self, fight, gm):
        assert "40′ against 60′: a chase." in tracker(fight)
        chase(fight, "treasure", 4)
        assert "The chase goes on." in gm.said
        chase(fight, "food", 3)
        assert Fight.objects.get().state == "over"

    def test_e5_those_who_are_caught_are_back_with_nothing_declared(self, fight, gm):
        chase(fight, "caught")
        to_round(fight, 3)
        assert fight.conditions("Ysolde") == []
        side = fight.side("The party")
        assert "no longer in flight" in gm.refused("chase", fight.pk, side, step="away", status=409)
        assert "Say how the chase goes." in gm.refused("chase", fight.pk, side, step="fly")

    @pytest.mark.parametrize(
        ("faces", "told"),
        [([70], "The party fled."), ([71, 50], "caught."), ([71, 51], "may try again")],
    )
    def test_e5_outdoors_it_is_rolled_and_players_get_no_figures(self, fight, player, faces, told):
        put(fresh(player.campaign), place="wilderness")
        assert "Evade in the open, 70% Evade in woods, 95%" in tracker(fight)
        chase(fight, "the open", *faces)
        assert told in player.said
        assert "%" not in player.said


@pytest.mark.parametrize(
    ("block", "shown"),
    [
        ("Cur: AC 13, HD 2, #At 1 bite, Dam 1d6, Mv 60', Sv F2, ML 8", "MV 60′"),
        ("Cur: AC 6 [13], HD 2, Att 1 × bite (1d6), MV 60' (20'), ML 8", "MV 20′"),
        ("Cur (HD 2 AC 6 bite 1d6 MV 12 ML 8)", "MV 40′"),
    ],
)
def test_f3_a_pasted_monsters_speed_is_shown_by_the_round(gm, block, shown):
    assert shown in tracker(Tracker(gm, block))
