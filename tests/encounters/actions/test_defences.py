"""Immunities and regeneration (F2). The party is the faster."""

import pytest

from campaigns import runner
from encounters.display import special_abilities
from rules.effects import Power, read_effects
from sheets import stats
from sheets.actions import effects
from sheets.models import Adventurer, Creature, Item
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.monsters import MONSTERS, stock

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture(autouse=True)
def ysolde(gm, player):
    stock(gm, *MONSTERS)
    return character(player.member, level=3, hp=21, max_hp=21)


def blow(gm, player, foe, gear, *faces, action="melee"):
    player.tap("gain", Creature.objects.get(name="Ysolde"), things=gear)
    fight = Tracker(gm, foe).start(6, 1)
    fight.declare("Ysolde", action, fight.names[-1])
    fight.go_to("Melee" if action == "melee" else "Missiles")
    line = next(line for line in fight.lines if not line.idle)
    gm.roll(faces, "do", fight.pk, line=line.key)
    return fight


def cast(fight, name, **parts):
    def action(act):
        who = stats.load_one(Creature.objects.get(name=name), act.campaign)
        act.say("A spell.")
        effects.apply(act, read_effects(parts), [who], effects.Source(Power(3), is_magic=True))

    runner.run(fight.gm.member, action)


def outcomes(fight):
    return special_abilities.defence_outcomes(fight.roster)


def press(fight, button):
    (outcome,) = [each for each in outcomes(fight) if each.button == button]
    assert button in fight.gm.read("tracker", fight.pk)
    fight.gm.tap(outcome.route, fight.pk, **{outcome.field: outcome.ids})


class TestImmunities:
    @pytest.mark.parametrize(
        ("gear", "hp", "said"),
        [
            ("dagger", 15, "It does no harm (immune to plain weapons)."),
            ("silver dagger", 13, "2 damage (half from silver)"),
            ("dagger +1", 10, "5 damage"),
        ],
    )
    def test_f2_a_blow_does_what_its_weapon_can(self, gm, player, gear, hp, said):
        fight = blow(gm, player, "barrow king", gear, 18, 4)
        assert fight.hp("Barrow king") == [hp]
        assert said in gm.said
        assert not {"immune", "half"} & set(player.said.replace("(", " ").split())

    def test_f2_it_is_the_arrow_that_must_be_silver(self, gm, player):
        fight = blow(
            gm, player, "barrow king", "short bow, 5 silver arrows", 18, 2, 6, action="shoot"
        )
        assert fight.hp("Barrow king") == [12]

    @pytest.mark.parametrize(("foe", "hp"), [("barrow king", 15), ("black pudding hp15", 11)])
    def test_f2_a_torch_is_fire_but_isnt_magic(self, gm, player, ysolde, foe, hp):
        put(ysolde, attacks="torch 1d4")
        fight = blow(gm, player, foe, "rope", 18, 4)
        assert fight.hp(fight.names[-1]) == [hp]

    def test_f2_a_charge_takes_up_the_weapon_that_can_hurt(self, gm, player, ysolde):
        player.tap("gain", ysolde, things="sword, silver dagger")
        fight = Tracker(gm, "barrow king").start(6, 1)
        gm.tap("charge", fight.pk)
        fight.go_to("Melee")
        assert any("Silver dagger at Barrow king" in hint for hint in fight.hints)

    def test_f2_g5_magic_that_nobody_has_identified_still_bites(self, gm, player, ysolde):
        player.tap("gain", ysolde, things="sword")
        put(Item.objects.get(), gm_bonus=2)
        assert blow(gm, player, "barrow king", "rope", 18, 4).hp("Barrow king") == [11]

    @pytest.mark.parametrize("gear", ["dagger", "silver dagger"])
    def test_f2_one_tap_overrules_it_once(self, gm, player, gear):
        fight = blow(gm, player, "barrow king", gear, 18, 4)
        (outcome,) = outcomes(fight)
        press(fight, "Overrule")
        assert (fight.hp("Barrow king"), outcomes(fight)) == ([11], [])
        gm.refused("overrule", fight.pk, resisted=outcome.ids, status=409)

    def test_f2_fire_is_halved_or_stopped_and_other_spells_are_not(self, gm):
        fight = Tracker(gm, "barrow king", "drake").start()
        for name in ("Barrow king", "Drake"):
            cast(fight, name, amount="7", threat="fire")
            cast(fight, name, amount="1")
        assert fight.hp("Barrow king", "Drake") == [11, 14]
        press(fight, "Overrule")
        assert fight.hp("Barrow king", "Drake") == [11, 7]

    def test_f2_sleep_passes_it_by_unless_the_gm_overrules(self, gm):
        fight = Tracker(gm, "barrow king").start()
        cast(fight, "Barrow king", condition="Asleep", lasts="[level] turns", ac="-[level]")
        assert "Untouched: Barrow king (immune to sleep)." in gm.said
        assert fight.conditions("Barrow king") == []
        press(fight, "Overrule")
        assert "Asleep for 3 turns" in gm.said

    def test_f2_damage_that_the_gm_types_is_never_resisted(self, gm):
        fight = Tracker(gm, "barrow king").start()
        fight.hurt("Barrow king", 5)
        assert fight.hp("Barrow king") == [10]

    @pytest.mark.parametrize(
        ("foe", "is_hurt"), [("orc", False), ("owlbear", True), ("wererat", True)]
    )
    def test_f2_l9_only_the_mighty_or_the_uncanny_hurt_a_lycanthrope(
        self, gm, ysolde, foe, is_hurt
    ):
        put(Adventurer.objects.get(), level=12)
        gm.edit("infect", ysolde, beast="werewolf")
        fight = Tracker(gm, foe).start()
        gm.tap("change", ysolde)
        fight.declare(fight.names[-1], "melee", "Ysolde", sure="yes")
        assert (fresh(ysolde).hp < 21) == is_hurt
        assert ("immune to plain weapons" in gm.said) != is_hurt


class TestRegeneration:
    def rounds(self, fight, count):
        seen = []
        for _ in range(count):
            fight.go_to("Morale")
            seen += fight.hp("Grendel")
        return seen

    def test_f2_it_begins_after_its_delay_and_stops_at_full(self, gm, player):
        fight = Tracker(gm, "grendel").start()
        fight.hurt("Grendel", 7)
        assert self.rounds(fight, 3) == [8, 8, 11]
        assert "Grendel regenerates 3 HP (11 of 15)." in gm.said
        assert player.said.endswith("Grendel regenerates.")
        assert self.rounds(fight, 3) == [14, 15, 15]

    def test_f2_fire_is_never_regenerated_however_it_was_dealt(self, gm):
        fight = Tracker(gm, "grendel").start()
        cast(fight, "Grendel", amount="4", threat="fire")
        fight.hurt("Grendel", 2)
        press(fight, "Fire or acid")
        fight.hurt("Grendel", 5)
        assert self.rounds(fight, 5) == [4, 4, 7, 9, 9]

    def test_f2_it_gets_up_again(self, gm):
        fight = Tracker(gm, "grendel").start()
        fight.hurt("Grendel", 40)
        assert "is down, and gets up in round 4" in gm.read("tracker", fight.pk)
        assert self.rounds(fight, 3) == [0, 0, 3]
        assert "gets up again" in gm.said

    @pytest.mark.parametrize("how", ["a tap", "a spell"])
    def test_f2_unless_it_is_burnt(self, gm, how):
        fight = Tracker(gm, "grendel").start()
        fight.hurt("Grendel", 40)
        if how == "a tap":
            press(fight, "Fire or acid")
        else:
            cast(fight, "Grendel", amount="1", threat="fire")
        assert fight.creature("Grendel").dead

    def test_f2_a_fights_end_warns_of_one_that_is_only_down(self, gm):
        fight = Tracker(gm, "grendel").start()
        fight.hurt("Grendel", 40)
        gm.tap("end-fight", fight.pk)
        assert "Grendel will regenerate and get up." in gm.read("tracker", fight.pk)
        gm.tap("scar", fight.pk, who=fight.ids("Grendel"))
        assert "Grendel: slain" in gm.read("tracker", fight.pk)
        gm.undo()
        gm.tap("pass-time", unit="turn")
        assert "gets up again" in gm.said

    def test_f2_it_mends_quietly_while_its_fight_is_left(self, gm):
        fight = Tracker(gm, "grendel").start()
        fight.hurt("Grendel", 14)
        gm.tap("pause-fight", fight.pk)
        gm.tap("pass-time", unit="hour")
        assert fight.hp("Grendel") == [15]
        assert "Grendel" not in gm.said
