import pytest

from sheets.models import Effect
from tests.factories import character, fresh, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def fight(gm, player, hero):
    """The party rolls 5, the foes 3 and the wolves 1."""
    character(player.member, name="Fenn")
    fight = Tracker(gm, "3 goblins", "ogre")
    fight.add("2 wolves", side="new")
    return fight.start(5, 3, 1)


def test_p1_tied_sides_roll_again(gm, hero):
    fight = Tracker(gm, "orc").start(4, 4, 2, 6)
    fight.go_to("Melee")
    assert fight.order == ["Orc", "Ysolde"]


def test_p2_t1_five_phases_make_a_round_of_the_clock(fight, gm):
    clock, seen = fresh(gm.campaign).clock, []
    for _ in range(6):
        seen.append(fight.at[1])
        fight.next()
    assert seen == ["Morale", "Declarations", "Missiles & Movement", "Melee", "Magic", "Morale"]
    assert (fight.at[0], fresh(gm.campaign).clock) == (2, clock + 1)


def test_p4_the_slowest_side_declares_first(fight):
    fight.next()
    assert fight.order == ["Wolves 1, 2", "Goblins 1–3", "Ogre", "Ysolde", "Fenn"]


def test_p5_sides_act_in_initiative_order_and_the_gm_can_reorder(fight, gm):
    for name in ("Wolves", "Ogre", "Fenn"):
        fight.declare(name, "move")
    fight.go_to("Missiles")
    assert fight.order == ["Fenn", "Ogre", "Wolves 1, 2"]
    gm.edit("edit-side", fight.pk, fight.side("Wolves"), initiative=6)
    assert fight.order == ["Wolves 1, 2", "Fenn", "Ogre"]
    gm.tap("move-up", fight.pk, line=fight.lines[2].key)
    assert fight.order == ["Wolves 1, 2", "Ogre", "Fenn"]


def test_h2_sides_can_roll_every_round(fight, gm):
    put(gm.campaign, side_initiative="round")
    fight.go_to("Magic")
    gm.roll([1, 2, 6], "next", fight.pk, seen=fight.roster.token)
    fight.next()
    assert fight.acting == "Ysolde"


def test_a_stale_next_is_refused_and_says_where_the_fight_is(fight, gm):
    seen = fight.roster.token
    fight.next()
    assert "round 1, Declarations" in gm.refused("next", fight.pk, seen=seen, status=409)


def test_the_log_knows_the_round_and_phase(fight, gm):
    fight.go_to("Melee")
    fight.hurt("Ogre", 1)
    assert (gm.last.round, gm.last.phase) == (1, "Melee")


def rest_of_phase(fight):
    acted = []
    while fight.acting:
        acted.append(fight.acting.split()[0])
        fight.done()
    return acted


class TestComingAndGoing:
    @pytest.fixture(autouse=True)
    def _goblins_are_acting(self, fight):
        for name in ("Ysolde", "Fenn", "Goblins", "Ogre", "Wolves"):
            fight.declare(name, "move")
        fight.go_to("Missiles")
        fight.done()
        fight.done()

    def test_removing_the_acting_group_skips_and_repeats_nothing(self, fight):
        fight.remove("Goblin 1", "Goblin 2", "Goblin 3")
        assert rest_of_phase(fight) == ["Ogre", "Wolves"]

    def test_removing_one_who_has_acted_skips_and_repeats_nothing(self, fight):
        fight.remove("Ysolde")
        assert rest_of_phase(fight) == ["Goblins", "Ogre", "Wolves"]

    def test_removing_the_acting_side_skips_and_repeats_nothing(self, fight, gm):
        gm.tap("remove-side", fight.pk, fight.side("Foes"))
        assert (fight.at, rest_of_phase(fight)) == ((1, "Missiles & Movement"), ["Wolves"])

    def test_undoing_a_removal_gives_the_go_back(self, fight, gm):
        gm.tap("remove-side", fight.pk, fight.side("Foes"))
        gm.undo()
        assert rest_of_phase(fight) == ["Goblins", "Ogre", "Wolves"]

    def test_a_faster_newcomer_gets_a_go_and_nobody_gets_two(self, fight, gm):
        gm.roll([6], "add-foes", fight.pk, text="troll hp20", side="new")
        fight.declare("Troll", "move")
        assert rest_of_phase(fight) == ["Troll", "Goblins", "Ogre", "Wolves"]

    def test_the_slain_lose_their_go(self, fight):
        fight.hurt("Ogre", 99)
        assert rest_of_phase(fight) == ["Goblins", "Wolves"]


def test_t2_an_effect_ends_on_reaching_its_phase_even_if_its_source_is_gone(fight, gm, hero):
    fight.go_to("Melee")
    gm.tap("add-condition", who=hero.pk, name="Held", count=1)
    fight.remove("Ogre")
    fight.go_to("Missiles")
    assert Effect.objects.exists()
    fight.next()
    assert not Effect.objects.exists()


def test_t1_only_the_fight_moves_the_clock_until_it_is_left(fight, gm):
    fight.go_to("Melee")
    fight.done()
    gm.refused("pass-time", unit="turn")
    gm.tap("pause-fight", fight.pk)
    gm.tap("pass-time", unit="turn")
    fight.start()
    assert (fight.at, fight.acting) == ((1, "Melee"), "Fenn")


def test_t2_leaving_a_fight_for_later_ends_nothing_early(fight, gm, hero):
    fight.go_to("Melee")
    gm.tap("add-condition", who=hero.pk, name="Slowed", count=1)
    fight.go_to("Morale")
    gm.tap("pause-fight", fight.pk)
    assert Effect.objects.exists()


def test_starting_a_second_fight_leaves_the_first_for_later(fight, gm):
    Tracker(gm, "orc").start()
    assert fight.roster.fight.state == "paused"
    gm.undo()
    assert fight.roster.fight.running


class TestTurnByTurn:
    @pytest.fixture
    def fight(self, gm, player, hero):
        gm.tap("use-preset", preset="BCPRPG")
        character(player.member, name="Fenn", dexterity=13)
        return Tracker(gm, "3 goblins", "ogre").start(15, 9, 10, 2)

    def test_c1_h1_one_turn_each_with_ties_to_the_higher_dex(self, fight):
        acted = []
        for _ in range(5):
            acted.append(fight.acting)
            fight.next()
        assert acted == ["Ysolde", "Fenn", "Goblins", "Ogre", "Ysolde"]
        assert fight.at[0] == 2

    def test_removing_the_acting_creature_skips_and_repeats_nothing(self, fight):
        fight.next()
        fight.remove("Fenn")
        assert fight.acting == "Goblins"
        fight.next()
        fight.remove("Ogre")
        fight.next()
        assert (fight.at[0], fight.acting) == (2, "Ysolde")

    def test_t2_an_effect_ends_at_the_turn_of_a_source_that_has_left(self, fight, gm, hero):
        fight.next(2)
        gm.tap("add-condition", who=hero.pk, name="Held", count=1)
        fight.next()
        fight.remove("Goblin 1", "Goblin 2", "Goblin 3")
        fight.next(2)
        assert (fight.acting, Effect.objects.count()) == ("Fenn", 1)
        fight.next()
        assert not Effect.objects.exists()

    def test_a_faster_newcomer_waits_for_whoever_is_acting(self, fight, gm):
        fight.next()
        gm.roll([20], "add-foes", fight.pk, text="troll hp20")
        assert fight.acting == "Fenn"
        fight.next()
        assert fight.acting == "Troll"

    def test_c1_a_full_tie_holds_nothing_up_and_goes_to_whoever_the_gm_records(self, fight, gm):
        gm.roll([2], "add-foes", fight.pk, text="troll hp20")
        assert "Rock-paper-scissors" in gm.read("tracker", fight.pk)
        gm.tap("win-tie", fight.pk, fight.group("Troll"))
        fight.next(3)
        assert fight.acting == "Troll"

    def test_h1_a_fight_keeps_the_sequence_it_started_with(self, fight, gm):
        gm.tap("use-preset", preset="Phased")
        fight.next()
        assert fight.acting == "Fenn"
