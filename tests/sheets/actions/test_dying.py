import pytest

from rules import experience
from rules.monsters import HitDice
from sheets.models import Creature, Item, Wound
from tests.factories import CreatureFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture(autouse=True)
def _bcprpg(gm):
    put(gm.campaign, at_zero="bleeds", shields="sunder")


def hurt(gm, hero, amount):
    gm.tap("hit-points", who=hero.pk, amount=amount)


def rounds(gm, hero, count):
    return [gm.tap("pass-time", unit="round") and fresh(hero).hp for _ in range(count)]


@pytest.fixture
def at_the_gates(gm, player, hero):
    hurt(gm, hero, 8)
    hurt(gm, hero, 9)
    return hero


class TestShields:
    @pytest.fixture(autouse=True)
    def _shield(self, player, hero):
        player.tap("gain", hero, things="shield")

    def test_c8_h7_sundering_works_the_blow_out_again_and_lifts_a_death(self, gm, player, hero):
        put(gm.campaign, at_zero="dies")
        hurt(gm, hero, 10)
        sheet = player.read("sheet", hero)
        # Above Hurt, the offer would come up under a finger that is still tapping.
        assert sheet.index("Hurt") < sheet.index("Give up the shield")
        player.roll([7], "sunder", hero, wound=Wound.objects.get().pk, sunder="yes")
        assert (fresh(hero).hp, fresh(hero).dead, Item.objects.count()) == (5, False, 0)

    def test_c8_never_below_0_damage(self, gm, player, hero):
        put(hero, hp=5)
        hurt(gm, hero, 2)
        player.roll([12], "sunder", hero, wound=Wound.objects.get().pk, sunder="yes")
        assert fresh(hero).hp == 5

    def test_c8_the_offer_ends_when_they_are_next_hurt_or_act(self, gm, player, hero):
        hurt(gm, hero, 1)
        hurt(gm, hero, 1)
        first, second = Wound.objects.order_by("pk")
        player.refused("sunder", hero, wound=first.pk, sunder="yes", status=409)
        player.tap("attack", hero, weapon="item:0")
        player.refused("sunder", hero, wound=second.pk, sunder="yes", status=409)

    def test_c8_a_shield_taken_up_after_the_blow_is_no_help(self, gm, player, hero):
        player.tap("wear-item", Item.objects.get(), worn="no")
        hurt(gm, hero, 1)
        player.tap("wear-item", Item.objects.get(), worn="yes")
        assert "Give up the shield" not in player.read("sheet", hero)

    def test_h7_with_the_switch_off_there_is_no_offer(self, gm, player, hero):
        put(gm.campaign, shields="off")
        hurt(gm, hero, 1)
        assert "Give up the shield" not in player.read("sheet", hero)


def test_c9_the_loss_comes_at_the_end_of_each_round_after_the_one_they_fell_in(gm, player, hero):
    hurt(gm, hero, 20)
    assert "bleeding, 6 rounds to the Gates" in player.read("sheet", hero)
    assert rounds(gm, hero, 7) == [0, -1, -2, -3, -4, -5, -5]


def test_c9_first_aid_stops_it_and_more_damage_restarts_it(gm, player, other_player, hero):
    character(other_player.member, name="Fenn")
    hurt(gm, hero, 20)
    assert "on their feet" in player.refused("first-aid", hero)
    other_player.tap("first-aid", hero)
    assert rounds(gm, hero, 2) == [0, 0]
    hurt(gm, hero, 2)
    assert rounds(gm, hero, 2) == [-2, -3]
    gm.tap("hit-points", who=hero.pk, heal="yes")
    assert rounds(gm, hero, 2) == [-2, -2]


def test_c9_bleeding_goes_on_after_the_fight_and_the_clock_asks_before_it_jumps(gm, player, hero):
    fight = Tracker(gm, "orc").start()
    hurt(gm, hero, 20)
    assert "takes an action" in player.refused("first-aid", hero)
    gm.tap("end-fight", fight.pk)
    assert "still bleeding" in gm.refused("pass-time", unit="hour")
    began = fresh(gm.campaign).clock
    gm.tap("pass-time", answer="hour")
    assert (fresh(hero).hp, fresh(gm.campaign).clock) == (-5, began + 6)


def test_c10_the_player_describes_the_gates_first_and_the_table_reads_it(
    player, other_player, at_the_gates
):
    assert "First tell the table" in player.refused("last-breath", at_the_gates)
    player.tap("describe-gates", at_the_gates, text="A ferry with no oars.")
    assert "A ferry with no oars." in other_player.read("table")


@pytest.mark.parametrize(("faces", "looks"), [((5, 5), "down"), ((3, 3), "dead")])
def test_c10_ten_lives_and_six_dies(gm, at_the_gates, faces, looks):
    gm.roll(faces, "last-breath", at_the_gates)
    assert fresh(at_the_gates).health.looks == looks
    assert rounds(gm, at_the_gates, 2) == [0 if looks == "down" else -5] * 2


@pytest.mark.parametrize("accept", ["yes", ""])
def test_c10_a_bargain_stays_on_the_sheet_or_is_death_to_refuse(gm, player, at_the_gates, accept):
    gm.roll([4, 5], "last-breath", at_the_gates)
    gm.refused("last-breath", at_the_gates, status=409)
    gm.tap("offer-bargain", at_the_gates, text="Your name.")
    player.tap("answer-bargain", at_the_gates, accept=accept, seen="Your name.")
    assert fresh(at_the_gates).dead != bool(accept)
    assert ("A bargain with Death" in player.read("sheet", at_the_gates)) == bool(accept)


def test_the_blow_that_led_to_the_gates_is_not_undone_from_under_a_death(gm, at_the_gates):
    blow = gm.last
    gm.roll([1, 1], "last-breath", at_the_gates)
    assert "Last Breath" in gm.refused("undo", blow, status=409)


def test_c11_t4_the_body_is_looted_and_the_new_character_waits_for_a_rest(
    gm, player, other_player, hero
):
    player.tap("gain", hero, things="sword, 10 gp")
    gm.tap("kill", who=hero.pk)
    assert "Sword" in other_player.read("party-fallen")
    other_player.tap("loot", hero)
    assert Item.objects.filter(owner=None).count() == 2
    player.tap("type-in", name="Fenn", character_class="thief", hp=3)
    assert "Fenn" not in Tracker(gm, "orc").names
    gm.tap("pass-time", unit="night")
    assert not Creature.objects.get(name="Fenn").away


@pytest.mark.parametrize(
    ("hit_dice", "xp"),
    [
        ("1/2", 5),
        ("1-1", 5),
        ("1", 10),
        ("1+1*", 19),
        ("4+1", 125),
        ("6+3**", 950),
        ("7+1", 450),
        ("10*", 1600),
        ("23*", 5500),
    ],
)
def test_x8_monster_xp(hit_dice, xp):
    assert experience.monster_xp(HitDice.parse(hit_dice)) == xp


def test_x8_survivors_share_equally_and_hirelings_earn_half(gm, player, hero):
    fenn = character(player.member, name="Fenn", xp_bonus=10)
    dob = CreatureFactory(campaign=gm.campaign, kind="hireling")
    fight = Tracker(gm, "ogre", "orc").start()
    gm.tap("kill", who=fight.ids("Ogre"))
    assert "Ogre: slain" in gm.tap("end-fight", fight.pk).text
    gm.edit("share-fight", fight.pk, gp=175)
    assert (fresh(hero.adventurer).xp, fresh(fenn.adventurer).xp, fresh(dob).short_xp) == (
        100,
        110,
        50,
    )
    assert [item.quantity for item in Item.objects.order_by("pk")] == [58, 58, 58, 1]
    assert fields(gm.get("share-fight", fight.pk))["xp"] == [""]


def test_x8_shares_can_be_edited_at_any_time_and_come_from_the_stash(gm, player, hero):
    fenn = character(player.member, name="Fenn")
    gm.tap("stash-coins", amount="100 gp", gain="yes")
    gm.edit("share-out", gp=90, stashed="on", **{f"share_{fenn.pk}": "½"})
    assert [item.quantity for item in Item.objects.order_by("pk")] == [10, 60, 30]
