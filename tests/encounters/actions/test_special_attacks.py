"""Riders, breath and gazes (F1). The foes are the faster, and the party is AC 10."""

from dataclasses import asdict

import pytest

from rules.house_rules import PRESETS
from sheets.models import Adventurer, Creature, Effect
from tests.campaigns.exports.carrying import exported, imported, tracker_of
from tests.encounters.actions.test_running_away import chase
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.monsters import MONSTERS, stock
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def party(gm, player):
    """Fighters of level 3, who save against Death on 12, Paralysis on 14 and Breath on 15."""
    stock(gm, *MONSTERS)
    put(gm.campaign, routines="all")
    names = ("Ysolde", "Fenn")
    return [character(player.member, name=name, level=3, hp=21, max_hp=21) for name in names]


def set_upon(gm, foes, *targets):
    """As far as the Melee phase. The party has declared nothing."""
    fight = Tracker(gm, foes).start(1, 6)
    fight.declare(list(fight.roster.units.values())[-1].name, "melee", *targets, single="on")
    fight.go_to("Melee")
    return fight


def strike(fight, *faces):
    line = next(line for line in fight.lines if not line.idle)
    fight.gm.roll(faces, "do", fight.pk, line=line.key)


def saves(fight):
    return [hint for hint in fight.hints if hint.startswith("save against")]


@pytest.mark.usefixtures("party")
class TestRiders:
    def test_f1_three_hits_make_one_save_due_at_once(self, gm, player):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 15, 15, 15, 1, 1, 1)
        assert fight.order[0] == "Ysolde"
        assert saves(fight) == ["save against Paralysis: Paralysed for 2d4 turns"]
        assert "needs 14" in player.read("fight")
        assert "Ysolde must save against Paralysis." in player.said
        assert "Also:" not in gm.said

    @pytest.mark.parametrize(("face", "conditions"), [(13, ["Paralysed"]), (14, [])])
    def test_f1_the_victim_saves_from_their_phone_with_one_die(self, gm, player, face, conditions):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 15, 2, 2, 1)
        assert "against Paralysis" in player.read("fight")
        assert "2d4" not in player.read("fight")
        fight.do(face, seat=player)
        assert fight.conditions("Ysolde") == conditions
        assert not saves(fight)

    @pytest.mark.parametrize("typed", [{"result-0": "3"}, {"result-0": "", "outcome": "failure"}])
    def test_f1_with_real_dice_its_line_takes_the_face_or_the_outcome(self, gm, player, typed):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 15, 2, 2, 1)
        player.tap("do", fight.pk, line=fight.lines[0].key, own_dice="always", **typed)
        assert fight.conditions("Ysolde") == ["Paralysed"]

    def test_f1_a_miss_brings_none(self, gm):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 2, 2, 2)
        assert not saves(fight)

    def test_f1_each_victim_of_a_group_saves_once(self, gm, player, other_player):
        fight = set_upon(gm, "3 lurchers", "Ysolde", "Fenn")
        strike(fight, *[15, 2, 2] * 3, 1, 1, 1)
        assert fight.order[:2] == ["Ysolde", "Fenn"]
        assert len(saves(fight)) == 2
        assert "Save against Paralysis" in player.read("gear", fight.creature("Fenn"))
        assert "Save against" not in other_player.read("sheet", character(other_player.member))
        other_player.refused("do", fight.pk, line=fight.lines[0].key, status=409)

    def test_f1_roll_all_stops_for_a_characters_save_and_then_takes_it(self, gm):
        fight = set_upon(gm, "lurcher", "Ysolde")
        fight.resolve(15, 2, 2, 1)
        assert saves(fight)
        fight.resolve(1)
        assert fight.conditions("Ysolde") == ["Paralysed"]

    @pytest.mark.parametrize("route", ["next", "end-fight"])
    def test_f1_moving_on_doesnt_get_round_it(self, gm, route):
        fight = set_upon(gm, "stinger", "Ysolde")
        strike(fight, 2, 15, 1)
        gm.roll([11], route, fight.pk, seen=fight.roster.token)
        assert fight.creature("Ysolde").dead

    @pytest.mark.parametrize(
        ("route", "label"),
        [
            ("next", "The fight moves on."),
            ("end-fight", "The fight is over."),
            ("discard-fight", "Fight 1: Stinger is deleted."),
            ("flee", "The party: all who can, flee."),
        ],
    )
    def test_undo_is_named_for_what_was_pressed_and_not_for_the_save(self, gm, route, label):
        fight = set_upon(gm, "stinger", "Ysolde")
        strike(fight, 2, 15, 1)
        side = [fight.side("The party")] if route == "flee" else []
        gm.roll([20], route, fight.pk, *side, seen=fight.roster.token)
        assert "Ysolde against Death" in gm.said
        assert f"Undo: {label}" in gm.read("table")

    def test_f1_f3_it_is_rolled_before_anyone_runs(self, gm):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 15, 2, 2, 1)
        gm.roll([1], "flee", fight.pk, fight.side("The party"))
        chase(fight, "away")
        assert "Ysolde (paralysed, left behind)" in gm.read("tracker", fight.pk)

    def test_f1_the_gm_can_tick_it_off_put_it_back_or_rule_it_saved(self, gm):
        fight = set_upon(gm, "stinger", "Ysolde")
        strike(fight, 2, 15, 1)
        fight.done()
        assert not saves(fight)
        gm.tap("reopen", fight.pk, fight.roster.deeds[-1])
        gm.tap("do", fight.pk, line=fight.lines[0].key, sure="yes")
        assert not saves(fight)
        assert not fight.creature("Ysolde").dead

    def test_f1_undoing_the_hit_takes_the_save_back(self, gm):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 15, 2, 2, 1)
        gm.undo()
        assert not saves(fight)

    def test_f1_it_comes_only_with_the_attack_that_carries_it(self, gm):
        fight = set_upon(gm, "stinger", "Ysolde")
        strike(fight, 15, 2, 1, 1)
        assert not saves(fight)

    def test_f1_h8_a_monsters_one_roll_is_its_deadly_sting(self, gm):
        put(gm.campaign, routines="one")
        assert any("Sting at Ysolde" in hint for hint in set_upon(gm, "stinger", "Ysolde").hints)

    def test_f1_the_paralysed_dont_save_again(self, gm):
        fight = set_upon(gm, "lurcher", "Ysolde")
        fight.resolve(15, 2, 2, 1)
        fight.resolve(1)
        fight.go_to("Melee")
        strike(fight, 15, 2, 2, 1)
        assert not saves(fight)

    def test_f1_k4_an_elf_shrugs_off_a_ghouls_touch(self, gm, player):
        character(player.member, name="Lirael", character_class="elf", level=2)
        fight = set_upon(gm, "lurcher", "Lirael")
        strike(fight, 15, 2, 2, 1)
        assert not saves(fight)
        assert "Untouched: Lirael (immune to ghouls' paralysis)." in gm.said
        assert player.said.endswith("Untouched: Lirael.")

    def test_f1_a_drain_takes_a_level_with_no_save_and_the_last_one_kills(self, gm, party):
        fight = set_upon(gm, "barrow king", "Ysolde")
        strike(fight, 15)
        assert (Adventurer.objects.get(creature=party[0]).level, fight.hp("Ysolde")) == (2, [14])
        assert not saves(fight)
        for _ in range(2):
            assert not fight.creature("Ysolde").dead
            fight.go_to("Melee")
            strike(fight, 15)
        assert fight.creature("Ysolde").dead

    def test_f1_a_drain_takes_a_hit_die_from_one_with_no_class(self, gm):
        fight = Tracker(gm, "barrow king")
        fight.add("ogre hp20", side="new")
        fight.start().declare("Barrow king", "melee", "Ogre", sure="yes")
        assert (fight.creature("Ogre").hit_dice, fight.hp("Ogre")) == ("3+1", [15])

    def test_f1_sapped_strength_adds_up_until_none_is_left(self, gm):
        fight = set_upon(gm, "2 glooms", "Ysolde")
        strike(fight, 15, 15, 1, 1)
        assert fight.roster.everyone[fight.creature("Ysolde").pk].score("strength") == 2
        fight.go_to("Melee")
        strike(fight, 15, 2, 1)
        assert fight.creature("Ysolde").dead

    def test_f1_a_slow_poison_leaves_time_for_a_cure_and_then_kills(self, gm, party):
        fight = set_upon(gm, "weaver", "Ysolde")
        strike(fight, 15, 1)
        fight.do(1)
        first = Effect.objects.get().ends_at
        fight.go_to("Melee")
        strike(fight, 15, 1)
        fight.do(1)
        assert Effect.objects.get().ends_at == first
        gm.tap("end-fight", fight.pk)
        assert "Ysolde: Poisoned, and will die in 59 rounds" in gm.read("tracker", fight.pk)
        asked = gm.post("pass-time", unit="turn")
        assert "Ysolde: Poisoned, and will die in" in text(asked)
        gm.tap("pass-time", answer="turn")
        assert fresh(party[0]).dead

    def test_f1_those_that_cling_drink_each_round_until_they_die(self, gm):
        fight = set_upon(gm, "2 ticks", "Ysolde")
        strike(fight, 15, 15, 1, 1)
        fight.go_to("Melee")
        assert fight.hp("Ysolde") == [21 - 2 - 4]
        assert all(line.idle for line in fight.lines)
        fight.hurt("Tick 1", 99)
        assert fight.conditions("Ysolde") == ["Blood drain #2"]
        gm.tap("end-fight", fight.pk)
        assert fight.conditions("Ysolde") == []

    @pytest.mark.parametrize(
        ("faces", "hp"), [((15, 2, 15, 1, 1), 19), ((15, 15, 2, 1, 1, 3, 4), 12)]
    )
    def test_f1_a_hug_takes_both_claws(self, gm, faces, hp):
        fight = set_upon(gm, "bruin", "Ysolde")
        strike(fight, *faces)
        assert fight.hp("Ysolde") == [hp]

    def test_f1_a_hidden_attackers_name_stays_hidden(self, gm, player):
        fight = set_upon(gm, "hidden lurcher", "Ysolde")
        strike(fight, 15, 2, 2, 1)
        pages = player.read("fight")
        fight.do(1, seat=player)
        assert "Lurcher" not in pages + player.read("fight") + player.read("log")

    def test_f1_a_save_that_is_due_survives_an_export(self, gm):
        fight = set_upon(gm, "lurcher", "Ysolde")
        strike(fight, 15, 2, 2, 1)
        copy = tracker_of(imported(gm, exported(gm)))
        copy.do(1)
        assert (copy.conditions("Ysolde"), fight.conditions("Ysolde")) == (["Paralysed"], [])


@pytest.mark.usefixtures("party")
class TestBreathAndGazes:
    def test_f1_breath_does_its_current_hp_and_a_save_halves_it(self, gm):
        fight = Tracker(gm, "drake").start(1, 6)
        fight.declare("Drake", "special", "Ysolde", "Fenn")
        fight.go_to("Melee")
        assert "Drake" not in fight.order
        fight.hurt("Drake", 4)
        fight.next()
        fight.resolve()
        assert "Drake uses Breath: 11 damage. 1 left today." in gm.said
        fight.resolve(14, 15)
        assert fight.hp("Ysolde", "Fenn") == [10, 16]

    def test_f1_a_group_saves_on_one_line(self, gm, player):
        fight = Tracker(gm, "drake hp4")
        fight.add("3 orcs hp8", side="new")
        fight.start().declare("Drake", "special", "Orc 1", "Orc 2", "Orc 3", now="yes")
        typed = {"result-0": "20", "result-1": "m", "result-2": "1"}
        gm.tap("do", fight.pk, line=fight.lines[0].key, own_dice="always", **typed)
        assert fight.hp("Orc 1", "Orc 2", "Orc 3") == [6, 4, 4]
        assert "needing" not in player.said

    def test_f1_its_uses_are_counted_and_come_back_after_a_night(self, gm, player):
        fight = Tracker(gm, "drake hp2").start(1, 6)
        for said in ("1 left today", "0 left today", "more than its 2 a day"):
            fight.declare("Drake", "special", "Fenn", now="yes")
            assert said in gm.said
            assert "today" not in player.said
            fight.done()
        assert fight.roster.battle.squad_of(fight.creature("Drake").pk).intent.action == "melee"
        gm.tap("end-fight", fight.pk)
        gm.tap("pass-time", unit="night")
        assert Creature.objects.get(name="Drake").special_uses == {}

    def test_f1_its_row_says_breath_until_the_round_is_over(self, gm, player):
        fight = Tracker(gm, "drake hp2").start(6, 1)
        fight.declare("Drake", "special", "Fenn", now="yes")
        assert "Breath at Fenn; next round: Bite at Fenn" in gm.read("tracker", fight.pk)
        fight.resolve(20)
        fight.go_to("Melee")
        assert "Next round: Bite at Fenn" in player.read("fight")
        fight.go_to("Magic")
        fight.next()
        page = gm.read("tracker", fight.pk)
        assert "Bite at Fenn" in page
        assert "next round: Bite" not in page

    @pytest.mark.parametrize("foe", ["Drake", "Starer"])
    def test_f1_it_doesnt_go_on_to_bite_a_friend_that_it_caught(self, gm, foe):
        fight = Tracker(gm, "orc hp30", f"{foe} hp2").start(1, 6)
        fight.declare(foe, "special", "Orc", "Ysolde")
        fight.go_to("Magic")
        fight.resolve(20)
        fight.go_to("Melee")
        (bite,) = (line for line in fight.lines if line.pairs)
        assert {target for _, target in bite.pairs} <= set(fight.ids("Ysolde"))

    def test_f1_nobody_bites_a_statue(self, gm):
        fight = Tracker(gm, "starer").start(1, 6)
        fight.declare("Starer", "special", "Ysolde", "Fenn")
        fight.go_to("Magic")
        fight.resolve()
        fight.resolve(1)
        fight.go_to("Melee")
        assert fight.conditions("Ysolde") == ["Petrified"]
        assert any("Bite at Fenn" in hint for hint in fight.hints)

    def test_f1_it_is_offered_only_to_those_who_have_one_and_isnt_a_weapon(self, gm):
        fight = Tracker(gm, "drake").start(1, 6)
        drake, ysolde = fight.ids("Drake", "Ysolde")
        assert [weapon.name for weapon in fight.roster.everyone[drake].weapons] == ["Bite"]
        form = gm.get("declare", fight.pk, actors=drake, special="Breath", who=ysolde)
        assert (fields(form)["action"], fields(form)["targets"]) == (["special"], [str(ysolde)])
        assert "action-special" not in gm.get("declare", fight.pk, who=ysolde).text
        gm.refused("declare", fight.pk, actors=ysolde, action="special", targets=drake)

    @pytest.mark.parametrize("preset", PRESETS)
    def test_f1_a_gaze_costs_no_bite_in_any_sequence(self, gm, preset):
        put(gm.campaign, **asdict(PRESETS[preset]))
        fight = Tracker(gm, "starer").start()
        fight.declare("Starer", "special", "Ysolde", "Fenn")
        while fight.roster.fight.round == 1:
            if any(not line.idle for line in fight.lines):
                gm.tap("resolve", fight.pk, seen=fight.roster.token)
            else:
                fight.next()
        kinds = [deed.kind for deed in fight.roster.deeds]
        assert sorted(kinds) == ["melee", "save", "special-too"]


@pytest.mark.usefixtures("party")
class TestAsTheyAreRead:
    @pytest.mark.parametrize(("faces", "due"), [((15, 2, 1), 0), ((2, 15, 1), 1)])
    def test_f1_a_nameless_attack_keeps_its_poison_to_itself(self, gm, faces, due):
        fight = set_upon(gm, "Nipper (AC 5; HD 2; #AT 2; D 1d10/1d4 + poison; ML 9)", "Ysolde")
        strike(fight, *faces)
        assert len(saves(fight)) == due

    def test_a_guess_is_marked_on_the_tracker_until_the_gm_has_looked(self, gm, player):
        fight = Tracker(gm, "2 Nippers (AC 5; HD 2; Att bite 1d4 + poison; ML 9)").start()
        assert "unsure" in gm.read("tracker", fight.pk)
        assert "unsure" not in player.read("fight")
        group = fight.group("Nippers")
        assert "Guessed: special attacks." in gm.read("edit-group", fight.pk, group)
        gm.edit("edit-group", fight.pk, group)
        assert "unsure" not in gm.read("tracker", fight.pk)

    def test_a_bonus_that_is_explained_is_no_special_attack(self, gm):
        chief = "Chief: AC 16, HD 3, #At 1 sword, Dam 1d8+1 due to Strength, Mv 30', ML 9"
        fight = set_upon(gm, chief, "Ysolde")
        strike(fight, 15, 1)
        assert "Also" not in gm.said
