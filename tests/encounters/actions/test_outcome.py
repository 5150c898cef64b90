"""A fact outlives the row that showed it: the removed, the routed, and XP already shared."""

from pathlib import Path

import pytest

from encounters.actions import experience
from encounters.models import Fight
from sheets.models import Adventurer, Creature, Effect
from tests.campaigns.exports.carrying import exported, imported, tracker_of
from tests.factories import CreatureFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database


def goblins(*numbers):
    return [f"Goblin {number}" for number in numbers]


@pytest.fixture
def fight(gm, hero):
    return Tracker(gm, "8 gob hp4").start(6, 1)


def kill(fight, *names):
    fight.gm.tap("kill", who=fight.ids(*names))


def end(fight):
    fight.gm.tap("end-fight", fight.pk)
    return fight.gm.read("tracker", fight.pk)


def xp_offered(fight):
    return fields(fight.gm.get("share-fight", fight.pk))["xp"]


class TestTheRemoved:
    def test_x7_the_dead_still_count_for_morale(self, fight):
        kill(fight, *goblins(1, 2, 3, 4))
        fight.remove(*goblins(1, 2, 3, 4))
        fight.go_to("Morale")
        assert fight.hints[0].startswith("morale at half strength")

    def test_x7_so_does_a_dead_hireling(self, gm, hero):
        for name in ("Dob", "Nan", "Wat"):
            CreatureFactory(campaign=gm.campaign, name=name, kind="hireling")
        fight = Tracker(gm, "ogre").start(6, 1)
        kill(fight, "Dob")
        fight.remove("Dob")
        assert fight.order == ["Nan", "Wat"]

    def test_x8_the_beaten_still_give_xp_and_one_added_by_mistake_gives_none(self, fight, gm):
        kill(fight, *goblins(1, 2, 3, 4, 5, 6))
        gm.tap("add-condition", who=fight.ids("Goblin 7"), name="Asleep", count=1)
        fight.remove(*goblins(1, 2, 3, 4, 7, 8))
        fight.add("ogre")
        gm.undo()
        fight.next(10)
        assert "Goblins: 6 slain, 1 asleep" in end(fight)
        assert xp_offered(fight) == ["35"]

    def test_x8_a_whole_side_too_and_the_fight_is_still_seen_to_be_won(self, fight, gm):
        kill(fight, *goblins(*range(1, 9)))
        gm.tap("remove-side", fight.pk, fight.side("Foes"))
        assert "Only one side is left standing" in gm.read("tracker", fight.pk)
        end(fight)
        assert xp_offered(fight) == ["40"]

    def test_x8_undoing_the_death_takes_the_xp_back(self, fight, gm):
        kill(fight, "Goblin 1")
        death = gm.last
        fight.remove("Goblin 1")
        gm.undo(death, and_later="yes")
        assert "No foe was beaten" in end(fight)

    def test_the_hidden_dead_stay_hidden(self, fight, gm, player):
        fight.add("hidden troll")
        kill(fight, "Troll")
        fight.remove("Troll")
        assert "Troll: slain" in end(fight)
        assert "troll" not in player.read("log").lower()

    @pytest.mark.parametrize("dead", [True, False])
    def test_a_target_has_a_successor(self, fight, dead):
        fight.declare("Goblins", "wait")
        fight.declare("Ysolde", "melee", "Goblin 2")
        if dead:
            kill(fight, "Goblin 2")
        fight.remove("Goblin 2")
        fight.go_to("Melee")
        assert fight.hints[0].endswith("at Goblin 3")


class TestReinforcements:
    def test_x7_after_a_rout_they_have_checks_of_their_own(self, fight):
        kill(fight, "Goblin 1")
        fight.do(6, 6)
        fight.add("4 gob hp4")
        fight.go_to("Morale")
        assert fight.order == []
        for fallen, reason in [(9, "first death"), (10, "half strength")]:
            kill(fight, *goblins(fallen))
            fight.go_to("Morale")
            assert [hint.partition(":")[0] for hint in fight.hints] == [f"morale at {reason}"]
            fight.do(1, 1)

    def test_x7_they_take_no_passes_from_others_and_cancel_no_check(self, fight):
        kill(fight, "Goblin 1")
        fight.do(1, 1)
        kill(fight, *goblins(2, 3, 4))
        fight.add("8 gob hp4")
        fight.go_to("Morale")
        assert fight.order == ["Goblins 1–8"]
        fight.do(1, 1)
        kill(fight, "Goblin 9")
        fight.go_to("Morale")
        assert fight.order == ["Goblins 9–16"]

    def test_x7_one_who_comes_alone_checks_when_half_of_those_he_found_are_out(self, fight):
        kill(fight, "Goblin 1")
        fight.add("ogre")
        kill(fight, *goblins(2, 3, 4))
        assert "Ogre" not in fight.order
        kill(fight, "Goblin 5")
        assert "Ogre" in fight.order

    def test_the_gm_can_tell_them_from_the_first_comers(self, fight, gm, player):
        cleric = character(player.member, name="Ula", character_class="cleric")
        kill(fight, "Goblin 1")
        fight.add("4 gob hp4")
        for page in (gm.read("powers", who=cleric.pk), gm.read("forecast", fight.pk)):
            assert "Goblins 9–12" in page

    def test_before_any_loss_they_join_their_kind(self, fight):
        fight.add("2 gob hp4")
        assert len(fight.roster.units_of(fight.side("Foes"))) == 1


class TestSharing:
    def test_x8_one_revived_after_the_end_was_not_slain(self, fight, gm):
        kill(fight, *goblins(1, 2))
        end(fight)
        gm.tap("kill", who=fight.ids("Goblin 1"), revive="yes")
        assert xp_offered(fight) == ["5"]

    def test_x8_sleepers_still_give_xp_when_they_have_woken_after_the_fight(self, fight, gm):
        gm.tap("add-condition", who=fight.ids(*goblins(1, 2)), name="Asleep", count=2, unit="turn")
        end(fight)
        gm.tap("pass-time", unit="hour")
        assert xp_offered(fight) == ["10"]

    @pytest.mark.parametrize("amount_is_stored", [True, False])
    def test_x8_a_fight_taken_up_again_owes_only_the_rest(self, fight, gm, amount_is_stored):
        kill(fight, *goblins(1, 2))
        end(fight)
        gm.edit("share-fight", fight.pk)
        if not amount_is_stored:  # As release 0.1.0 left it.
            put(Fight.objects.get(), xp_shared=None)
        assert "10 XP, shared" in gm.read("tracker", fight.pk)
        fight.start()
        kill(fight, *goblins(3, 4, 5, 6, 7, 8))
        assert "30 XP to share, after 10" in end(fight)
        assert "Over, XP unshared" in gm.read("table")
        gm.edit("share-out")
        assert Adventurer.objects.get().xp == 40
        assert "40 XP, shared" in gm.read("tracker", fight.pk)

    def test_x8_sharing_coins_alone_leaves_the_xp_owed(self, fight, gm):
        kill(fight, *goblins(1, 2))
        end(fight)
        gm.edit("share-fight", fight.pk, xp="", gp=5)
        assert xp_offered(fight) == fields(gm.get("share-out"))["xp"] == ["10"]

    def test_x8_a_share_of_0_is_kept_but_being_away_costs_nobody_theirs(self, gm, player, hero):
        mule, absent = (character(player.member, name=name) for name in ("Mule", "Ula"))
        put(absent, away=True)
        gm.edit("share-out", xp=10, **{f"share_{mule.pk}": "0"})
        assert fields(gm.get("share-out"))[f"share_{mule.pk}"] == ["0"]
        assert [c.share for c in Creature.objects.order_by("pk")] == ["1", "0", "1"]


class TestHolds:
    @pytest.fixture
    def fight(self, gm, hero):
        fight = Tracker(gm, "2 gob hp4", "ogre").start(6, 1)
        fight.declare("Goblins", "grapple", "Ysolde", sure="yes")
        assert fight.conditions("Ysolde") == ["Held"]
        return fight

    @pytest.mark.parametrize(
        ("route", "data"),
        [
            ("kill", {}),
            ("hit-points", {"amount": 9}),
            ("add-condition", {"name": "Asleep"}),
            ("remove-picked", {}),
        ],
    )
    def test_p11_f5_it_ends_with_the_last_holder_and_undo_restores_it(self, fight, gm, route, data):
        args = [fight.pk] if route == "remove-picked" else []
        gm.tap(route, *args, who=fight.ids("Goblin 1"), **data)
        assert fight.conditions("Ysolde") == ["Held"]
        gm.tap(route, *args, who=fight.ids("Goblin 2"), **data)
        assert fight.conditions("Ysolde") == []
        assert "Held ends on Ysolde" in gm.said
        gm.undo()
        assert fight.conditions("Ysolde") == ["Held"]

    def test_p11_one_freed_in_mid_phase_strikes_instead_of_struggling(self, fight, gm, player):
        gm.tap("bring-in", fight.pk, character(player.member, name="Fenn"))
        kill(fight, "Goblin 1")
        fight.declare("Ysolde", "melee", "Ogre")
        fight.declare("Fenn", "melee", "Goblin 2")
        fight.hurt("Goblin 2", 3)
        fight.go_to("Melee")
        fight.resolve(20, 2, 2)
        assert "Ysolde misses Ogre" in gm.said

    def test_p11_f5_it_ends_with_the_fight_and_a_captive_gives_xp(self, fight, gm):
        kill(fight, *goblins(1, 2))
        fight.declare("Ysolde", "grapple", "Ogre", sure="yes")
        assert "Ogre: held" in end(fight)
        assert (fight.conditions("Ogre"), xp_offered(fight)) == ([], ["135"])

    @pytest.mark.parametrize("then", ["night", "another fight", "deletion"])
    def test_p11_a_fight_left_for_later_keeps_it_until_play_moves_on(self, fight, gm, then):
        gm.tap("pause-fight", fight.pk)
        assert fight.conditions("Ysolde") == ["Held"]
        if then == "night":
            gm.tap("pass-time", unit="night")
        elif then == "deletion":
            gm.tap("discard-fight", fight.pk)
        else:
            Tracker(gm, "orc").start()
        assert fight.conditions("Ysolde") == []

    @pytest.mark.parametrize("state", ["running", "over"])
    def test_p11_one_that_outlived_its_holders_in_0_1_0_ends_as_time_moves(self, fight, gm, state):
        for name in goblins(1, 2):
            put(fight.creature(name), hp=0, dead=True)
        if state == "running":
            fight.next()
        else:
            put(Fight.objects.get(), state=state)
            put(fresh(gm.campaign), round=0, phase="", step=None)
            gm.tap("pass-time", unit="turn")
        assert fight.conditions("Ysolde") == []

    def test_a_hold_with_no_holder_is_the_gms_to_end(self, fight, gm):
        gm.tap("add-condition", who=fight.ids("Ogre"), name="Held")
        kill(fight, *goblins(1, 2))
        end(fight)
        assert fight.conditions("Ogre") == ["Held"]


class TestLeftOverBlows:
    @pytest.fixture
    def fight(self, gm, hero):
        """Three attacks at +0. Goblins are AC 13."""
        put(hero.adventurer, level=3)
        return Tracker(gm, "2 gob hp1", "kobold hp1", "ogre hp20").start(6, 1)

    def strike(self, fight, targets, *faces):
        for name in ("Goblins", "Kobold", "Ogre"):
            fight.declare(name, "wait")
        fight.declare("Ysolde", "melee", *targets)
        fight.go_to("Melee")
        fight.do(*faces)

    @pytest.mark.parametrize(
        ("ac", "faces", "hp"),
        [(15, (13, 15, 2, 1, 1), 0), (15, (13, 14, 2, 1, 1), 1), (11, (13, 11, 2, 1, 1), 0)],
    )
    def test_p9_each_roll_is_judged_against_the_next_ones_own_ac(self, fight, ac, faces, hp):
        put(fight.creature("Goblin 2"), ac=ac)
        self.strike(fight, ["Goblin 1"], *faces)
        assert fight.hp(*goblins(1, 2)) == [0, hp]

    def test_p9_they_go_on_to_another_declared_target(self, fight):
        self.strike(fight, ["Kobold", "Goblin 1"], 19, 2, 19, 1, 1)
        assert fight.hp("Kobold", "Goblin 1") == [0, 0]

    def test_p9_but_attacks_on_the_weak_never_fall_on_the_strong(self, fight):
        self.strike(fight, ["Kobold", "Ogre"], 19, 19, 19, 1, 1, 1)
        assert fight.hp("Kobold", "Ogre") == [0, 20]


def test_the_sample_fight_that_0_1_0_exported_remembers_too(gm):
    released = Path(__file__).parents[2] / "releases" / "export-0.1.0.json"
    fight = tracker_of(imported(gm, released.read_bytes()))
    kill(fight, *goblins(*range(1, 21)))
    fight.remove(*goblins(*range(1, 21)))
    fight.go_to("Morale")
    assert fight.hints[0].startswith("morale at half strength")
    fight.add("4 goblins")
    assert "Goblins: 20 slain" in end(fight)
    fight.gm.edit("share-fight", fight.pk, xp=60)
    copy = tracker_of(imported(fight.gm, exported(fight.gm)))
    assert "40 XP to share, after 60" in copy.gm.read("tracker", copy.pk)


def test_the_tracker_still_shows_who_was_beaten_once_that_has_worn_off(gm, hero):
    fight = Tracker(gm, "6 skeletons", "ogre").start(6, 1)
    gm.tap("add-condition", who=fight.ids("Skeleton 1", "Skeleton 2"), name="Turned")
    gm.tap("add-condition", who=fight.ids("Ogre"), name="Asleep")
    gm.tap("end-fight", fight.pk)
    gm.tap("end-condition", effect=[effect.pk for effect in Effect.objects.all()])
    page = gm.read("tracker", fight.pk)
    for said in (
        "2 turned",
        "4 still standing",
        "Skeletons 4 of 6",
        "turned (1, 2)",
        "Ogre asleep",
    ):
        assert said in page


class TestTies:
    def test_p1_players_see_the_tie_break(self, gm, player, hero):
        Tracker(gm, "ogre").start(5, 5, 3, 3, 2, 6)
        assert "Foes: initiative [5], tie-break [3][6]" in player.said
        assert "The party: initiative [5], tie-break [3][2]" in player.said

    def test_p1_but_not_one_against_a_side_that_is_hidden(self, gm, player, hero):
        Tracker(gm, "hidden ogre").start(5, 5, 2, 6)
        assert "The party: initiative [5], tie-break [2]" in gm.said
        assert "The party: initiative [5]" in player.said
        assert "tie-break" not in player.said
        assert "[2]" not in player.said

    def test_p1_an_edit_that_makes_a_tie_brings_a_tie_break(self, fight, gm, player):
        foes = fight.side("Foes")
        edit = fields(gm.get("edit-side", fight.pk, foes)) | {"initiative": 6}
        gm.roll([2, 5], "edit-side", fight.pk, foes, **edit)
        assert (fight.side("The party").initiative, fresh(foes).initiative) == ([6, 2], [6, 5])
        assert "Foes: tie-break [5]" in gm.said
        assert "Foes: tie-break [5]" in player.said

    def test_c1_an_edit_takes_no_old_win_into_a_new_tie(self, gm, hero):
        gm.tap("use-preset", preset="BCPRPG")
        fight = Tracker(gm, "ogre", "troll").start(9, 9, 3)
        gm.tap("win-tie", fight.pk, fight.group("Ogre"))
        gm.edit("edit-group", fight.pk, fight.group("Ogre"), initiative=3)
        assert "Rock-paper-scissors goes to" in gm.read("tracker", fight.pk)


def test_x8_one_that_slips_away_unseen_gives_no_xp(gm, hero):
    fight = Tracker(gm, "orc", "hidden wolf").start()
    fight.hurt("Orc", 20)
    gm.edit("morale", fight.pk, fight.group("Wolf"), outcome="breaks")
    assert fight.conditions("Wolf") == ["Fled"]
    assert experience.xp_earned(fight.roster) == 10
