"""What the tracker works out so that the GM needn't: whom to aim at, the toll, arrows and XP."""

import re

import pytest

from encounters.models import Fight
from sheets.models import Adventurer, Effect, Item
from tests.factories import CreatureFactory, EffectFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def party(gm, player):
    gear = {"Hrolf": "sword", "Fenn": "short bow, 5 arrows, 3 silver arrows", "Ula": "mace"}
    people = {name: character(player.member, name=name, hp=20, max_hp=20) for name in gear}
    for name, things in gear.items():
        player.tap("gain", people[name], things=things)
    put(people["Ula"].adventurer, character_class="cleric", level=4)
    return people


def aims(fight):
    battle = fight.roster.battle
    return {
        battle.fighters[squad.members[0]].name: (
            squad.intent.action,
            [battle.fighters[pk].name for pk in squad.intent.targets],
        )
        for squad in battle.squads
    }


def test_a_charge_spares_the_back_rank_until_the_front_has_fallen(gm, party):
    fight = Tracker(gm, "2 orcs").start(6, 1)
    for name in ("Fenn", "Ula"):
        gm.edit("edit-group", fight.pk, fight.group(name), keeps_back="on")
    gm.tap("charge", fight.pk)
    assert aims(fight) == {
        "Hrolf": ("melee", ["Orc 1"]),
        "Fenn": ("shoot", ["Orc 2"]),
        "Ula": ("wait", []),
        "Orc 1": ("melee", ["Hrolf"]),
    }
    gm.undo()
    fight.hurt("Hrolf", 20)
    gm.tap("charge", fight.pk)
    assert aims(fight)["Ula"][0] == "melee"
    assert aims(fight)["Orc 1"] == ("melee", ["Fenn", "Ula"])


def test_an_attack_on_nobody_in_particular_takes_the_least_beset(gm, player, party):
    fight = Tracker(gm, "hidden troll", "2 orcs").start(6, 1)
    fight.declare("Hrolf", "melee", "Orc 1")
    fight.declare("Ula", "melee", seat=player)
    assert aims(fight)["Ula"] == ("melee", ["Orc 2"])


def test_those_whose_targets_fall_do_not_all_turn_on_one(gm, party):
    fight = Tracker(gm, "5 orcs").start(6, 1)
    fight.declare("Hrolf", "melee", "Orc 1")
    fight.declare("Ula", "melee", "Orc 2")
    gm.tap("kill", who=fight.ids("Orc 1", "Orc 2"))
    fight.go_to("Melee")
    assert [hint.partition(" at ")[2] for hint in fight.hints if " at " in hint] == [
        "Orc 3",
        "Orc 4",
    ]


def test_a_rolled_phase_opens_with_its_toll_and_folds_the_misses(gm, player, party):
    fight = Tracker(gm, "7 orcs hp1", "hidden imp hp1").start(6, 1)
    put(party["Fenn"], hp=2)
    fight.declare("Hrolf", "melee", "Orc 7")
    fight.declare("Ula", "melee", "Imp")
    fight.declare("Orcs", "melee", "Hrolf", "Fenn")
    fight.go_to("Melee")
    fight.resolve(20, 1, 20, 1, 20, 20, 2, 3, 4, 5, 3, 6)
    toll = "Melee is rolled. Slain: Fenn, Orc 7. Hurt: Hrolf -3."
    assert gm.said.startswith(toll)
    assert player.said.startswith(toll)
    assert "The rest miss: [2][3][4][5]" in gm.said
    assert "misses" not in gm.said


def test_shots_cross_off_the_plainest_arrows_and_undo_gives_them_back(gm, party):
    def arrows():
        return [
            item.quantity for item in Item.objects.filter(name__endswith="rrows").order_by("pk")
        ]

    fight = Tracker(gm, "ogre").start(6, 1)
    fight.declare("Fenn", "shoot", "Ogre")
    fight.go_to("Missiles")
    fight.do(2, 3)
    assert arrows() == [3, 3]
    assert "Arrows: 3 left" in gm.said
    gm.undo()
    assert arrows() == [5, 3]


def test_x13_a_cleric_declares_a_turning_and_the_gm_rolls_it(gm, player, party):
    fight = Tracker(gm, "3 skeletons", "orc").start(6, 1)
    assert "Turn undead" not in gm.read("declare", fight.pk, who=party["Hrolf"].pk)
    fight.declare("Ula", "turn", "Skeleton 2", seat=player)
    fight.go_to("Magic")
    assert fight.hints == ["turns undead: Skeletons 1–3"]
    player.refused("do", fight.pk, line=fight.lines[0].key, status=409)
    fight.do(1, 1)
    assert [fight.creature(f"Skeleton {n}").dead for n in (1, 2, 3)] == [True, True, False]
    assert aims(fight)["Ula"] == ("", [])


def test_x13_a_turning_forgets_the_last_blows_target_and_can_be_rolled_at_once(gm, party):
    fight = Tracker(gm, "skeleton", "orc").start(6, 1)
    asked = {"actors": fight.ids("Ula"), "targets": fight.ids("Orc"), "was": "melee"}
    assert "targets" in fields(gm.get("declare", fight.pk, action="shoot", **asked))
    assert "targets" not in fields(gm.get("declare", fight.pk, action="turn", **asked))
    fight.declare("Ula", "turn", "Skeleton", now="yes")
    assert fight.creature("Skeleton").dead


def test_p10_the_list_says_why_a_weapon_strikes_out_of_turn(gm, party):
    fight = Tracker(gm, "wolf").start(1, 6)
    fight.declare("Wolf", "melee", "Hrolf")
    fight.go_to("Melee")
    assert re.search(r"Wolf needs \d+ short, so last", gm.read("tracker", fight.pk))


def test_a_condition_that_is_inflicted_can_change_figures(gm, party):
    fight = Tracker(gm, "orc").start(6, 1)
    blessing = {"condition": "Blessed", "attack": 1, "who": fight.ids("Hrolf")}
    assert "Name the condition" in gm.refused("afflict", **blessing | {"condition": ""})
    gm.tap("afflict", **blessing)
    assert Effect.objects.get().attack == 1


def test_a_won_fight_asks_for_no_more_targets_and_takes_a_turn(gm, party):
    fight, began = Tracker(gm, "orc").start(6, 1), fresh(gm.campaign).clock
    fight.declare("Hrolf", "melee", "Orc")
    gm.tap("kill", who=fight.ids("Orc"))
    fight.go_to("Melee")
    assert fight.lines == []
    assert "Only one side is left standing" in gm.read("tracker", fight.pk)
    gm.tap("end-fight", fight.pk)
    assert fresh(gm.campaign).clock == began + 60


def test_a_resistance_to_blows_that_is_only_in_the_notes_is_offered_for_halving(gm, party):
    fight = Tracker(gm, "skeleton hp9", "wight hp9").start(6, 1)
    put(fight.creature("Wight"), defences={}, special="Undead. Only silver or magic bites on it.")
    fight.declare("Hrolf", "melee", "Skeleton")
    fight.declare("Ula", "melee", "Wight")
    fight.go_to("Melee")
    fight.resolve(20, 2, 20, 3)
    page = gm.read("tracker", fight.pk)
    assert "Wight took 3. Only silver or magic bites on it. Half" in page
    assert "Skeleton took" not in page


def test_x8_xp_left_unshared_waits_at_the_table_and_shares_are_remembered(gm, party):
    porter = CreatureFactory(campaign=gm.campaign, kind="hireling")
    for foes in ("2 orcs", "ogre"):
        fight = Tracker(gm, foes).start(6, 1)
        gm.tap("kill", who=[pk for pk, w in fight.roster.everyone.items() if w.creature.is_monster])
        gm.tap("end-fight", fight.pk)
    form = gm.get("share-out")
    assert "Fight 2: Ogre, 125 XP. Fight 1: Orcs, 20 XP." in text(form)
    gm.edit("share-out", gp=65, **{f"share_{porter.pk}": "1/2"})
    assert "Hrolf earns 60 XP (60 in all) and 18 gp." in gm.said
    assert {sheet.xp for sheet in Adventurer.objects.all()} == {60}
    assert not Fight.objects.filter(shared=False).exists()
    again = fields(gm.get("share-out"))
    assert (again["xp"], again[f"share_{porter.pk}"]) == ([""], ["1/2"])


def test_c1_the_roll_key_hands_on_a_turn_that_its_player_has_rolled(gm, player, hero):
    put(gm.campaign, sequence="turns")
    fight = Tracker(gm, "ogre").start(20, 1)
    fight.declare("Ysolde", "melee", "Ogre")
    assert "Your turn" in player.read("fight")
    fight.do(2, seat=player)
    assert "Your turn" not in player.read("fight")
    fight.resolve()
    assert fight.acting == "Ogre"


def test_real_dice_tell_the_gm_alone_what_is_needed_and_what_has_happened(gm, player, party):
    fight = Tracker(gm, "ogre").start(6, 1)
    fight.declare("Hrolf", "melee", "Ogre")
    fight.declare("Ogre", "melee", "Hrolf")
    fight.go_to("Melee")
    assert "needs" not in text(player.post("do", fight.pk, line=fight.lines[0].key, dice="mine"))
    first = gm.post("resolve", fight.pk, seen=fight.roster.token, dice="mine")
    assert "needs 14" in text(first)
    answer = {name: ["2"] if "face" in name else value for name, value in fields(first).items()}
    assert "Hrolf misses Ogre" in text(gm.post("resolve", fight.pk, **answer))


def test_a_player_is_told_of_a_character_who_is_not_in_the_fight(gm, player, hero):
    Tracker(gm, "orc").start(6, 1)
    character(player.member, name="Quill")
    assert "Quill isn't in this fight" in player.read("fight")


def test_x13_a_turning_spares_the_living_unless_the_gm_picks_them(gm, party):
    fight = Tracker(gm, "skeleton", "goblin").start(6, 1)
    fight.declare("Ula", "turn", "Goblin", "Hrolf", now="yes")
    assert "None is noted as undead" in gm.said
    fight.declare("Ula", "turn", "Goblin", "Skeleton", now="yes")
    assert [fight.creature(n).dead for n in ("Skeleton", "Goblin", "Hrolf")] == [True, False, False]

    fight.go_to("Magic")
    fight.declare("Ula", "turn", "Goblin")
    gm.tap("turn-picked", party["Ula"], who=fight.ids("Goblin"))
    assert fight.creature("Goblin").dead
    assert fight.roster.deeds[-1].said == "turns undead: Goblin"
    assert aims(fight)["Ula"] == ("", [])


def test_a_groups_heading_gives_the_usual_ac_and_who_differs(gm, party):
    fight = Tracker(gm, "3 orcs").start()
    EffectFactory(creature=fight.creature("Orc 1"), ac=4)
    assert re.search(r"3 of 3 · AC 6 \[13\] .* no\. 1: AC 2 \[17\]", gm.read("tracker", fight.pk))


def test_a_charging_horde_thins_as_its_targets_fall_and_says_so(gm, party):
    fight = Tracker(gm, "30 goblins").start()
    gm.tap("charge", fight.pk)
    assert "(9 can reach)" in gm.read("tracker", fight.pk)
    gm.tap("kill", who=fight.ids("Hrolf"))
    fight.go_to("Melee")
    assert "(6 can reach)" in gm.read("tracker", fight.pk)
    assert max(len(line.who) for line in fight.lines) == 6


def test_the_dead_show_no_conditions(gm, player, party):
    fight = Tracker(gm, "3 orcs").start()
    EffectFactory(creature=fight.creature("Orc 1"), name="Asleep")
    assert "Asleep" in player.read("fight")
    gm.tap("kill", who=fight.ids("Orc 1"))
    assert "Asleep" not in player.read("fight")


def test_a_charge_finds_new_foes_for_those_whose_targets_are_gone(gm, player):
    for name, things in (("Brannoc", "sword"), ("Fenn", "short bow")):
        gm.tap("gain", character(player.member, name=name), things=things)
    fight = Tracker(gm, "wolf", "2 orcs").start()
    fight.declare("Brannoc", "melee", "Wolf")
    fight.declare("Fenn", "shoot", "Wolf")
    fight.declare("Orcs", "wait")
    fight.hurt("Wolf", 99)
    fight.go_to("Missiles")
    assert "Short bow: no target" in player.read("fight")
    assert "Charge" in gm.refused("resolve", fight.pk, seen=fight.roster.token, status=409)
    assert 'id="charge"' in gm.get("tracker", fight.pk).text

    gm.tap("charge", fight.pk)
    assert aims(fight)["Brannoc"] == ("melee", ["Orc 1"])
    assert aims(fight)["Fenn"] == ("shoot", ["Orc 2"])
    assert aims(fight)["Orc 1"] == ("wait", [])
