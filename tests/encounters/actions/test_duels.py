"""Spells in a fight, and duels over them."""

from fractions import Fraction

import pytest

from rules import odds
from rules.time import DAY, HOUR
from sheets.models import Effect
from spellbooks.models import Casting, Word
from tests.factories import character, fresh
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


def prepare(gm, caster):
    gm.edit("edit-book", caster, given="on", way="words")
    gm.tap("learn-words", caster, words="Fire, Rain")
    gm.tap("memorise", caster, word=[word.pk for word in Word.objects.filter(creature=caster)])


def declare_spell(fight, name):
    caster = fight.creature(name)
    fight.gm.tap(
        "cast", caster, word=[w.pk for w in Word.objects.filter(creature=caster)], keep="Fire"
    )


def state():
    return Casting.objects.earliest("pk").state


def kinds(fight):
    return [line.kind for line in fight.lines]


@pytest.fixture
def fight(gm, player):
    """Ysolde, level 3, declares a spell. The shaman has 3 HD and a book."""
    mage = character(player.member, character_class="magic-user", level=3, hp=20, max_hp=20)
    fight = Tracker(gm, "shaman hd3 hp20", "2 gob hp6").start(6, 1)
    prepare(gm, mage)
    prepare(gm, fight.creature("Shaman"))
    declare_spell(fight, "Ysolde")
    return fight


@pytest.fixture
def duel(fight):
    fight.declare("Shaman", "counter")
    fight.go_to("Magic")
    return fight


def test_p8_a_spell_begins_in_a_and_its_caster_makes_no_attack(fight):
    fight.go_to("Missiles")
    assert (kinds(fight), state()) == (["begin"], "declared")
    fight.next()
    assert (state(), "Ysolde" in fight.order) == ("begun", False)


def test_p12_a_spell_does_its_damage_with_a_save_for_half_on_many(fight, gm):
    fight.go_to("Magic")
    spell = {"targets": fight.ids("Goblin 1", "Goblin 2"), "amount": "2d6", "save": "spells"}
    gm.roll(
        [2, 3, 18, 2],
        "release-spell",
        fight.pk,
        Casting.objects.get(),
        ruling="It scalds.",
        **spell,
    )
    assert (fight.hp("Goblin 1", "Goblin 2"), state(), kinds(fight)) == ([4, 1], "cast", [])
    assert "It scalds." in gm.read("grimoire")


@pytest.mark.parametrize(
    ("chosen", "shown"),
    [
        ({"save": "spells"}, "Ysolde 20 HP · saves 30%"),
        ({"save": "death"}, "Ysolde 20 HP · saves 40%"),
        ({"save": "death", "save_bonus": 2}, "Ysolde 20 HP · saves 50%"),
        ({"save": "death", "save_bonus": "lots"}, "Ysolde 20 HP · saves 40%"),
    ],
)
def test_p12_each_targets_chance_follows_the_save_that_is_chosen(fight, gm, chosen, shown):
    fight.go_to("Magic")
    assert shown in gm.read("release-spell", fight.pk, Casting.objects.get(), **chosen)


@pytest.mark.parametrize(("face", "after"), [(15, "begun"), (14, "lost")])
def test_p12_w8_a_hurt_caster_saves_once_and_a_lost_spell_costs_its_words(fight, face, after):
    fight.go_to("Melee")
    fight.hurt("Ysolde", 1)
    fight.hurt("Ysolde", 1)
    fight.next()
    fight.do(face)
    assert (state(), "concentrate" in kinds(fight)) == (after, False)
    assert [word.text for word in Word.objects.filter(crossed_off=True)] == ["Rain"]


def test_p12_damage_in_phase_c_forces_no_save_but_a_caster_who_is_down_loses_the_spell(fight):
    fight.go_to("Magic")
    fight.hurt("Ysolde", 1)
    assert kinds(fight) == ["spell"]
    fight.hurt("Ysolde", 99)
    fight.do()
    assert state() == "lost"


def test_p8_being_held_loses_the_spell(fight):
    fight.go_to("Melee")
    fight.declare("Goblin 1", "grapple", "Ysolde", sure="yes")
    assert state() == "lost"


def test_d2_the_chances_are_shown_first(duel):
    assert duel.hints == ["duels Shaman: goes off 42%, locked 17%, countered 42%"]
    assert odds.duel(5, 3) == {
        "caster": Fraction(26, 36),
        "locked": Fraction(4, 36),
        "counter": Fraction(6, 36),
    }


def test_d4_a_higher_countercaster_cancels_the_spell_at_no_cost(duel):
    duel.do(2, 3)
    assert (state(), Effect.objects.count(), Word.objects.filter(crossed_off=True).count()) == (
        "lost",
        0,
        1,
    )


@pytest.mark.parametrize(
    ("faces", "condition", "rounds"),
    [
        ([1], "Feeblemind", DAY),
        ([2, 1, 2], "Unconscious", 3 * HOUR),
        ([3], "No spellcasting", DAY),
        ([6], "Rising", 2),
    ],
)
def test_d3_d6_a_higher_caster_keeps_the_spell_and_the_other_suffers(
    duel, gm, faces, condition, rounds
):
    duel.do(3, 2, *faces)
    effect = Effect.objects.get()
    assert (effect.name, effect.ends_at - fresh(gm.campaign).clock) == (condition, rounds)
    assert kinds(duel) == ["spell"]
    shaman = duel.creature("Shaman")
    gm.refused("cast", shaman, word=Word.objects.filter(creature=shaman)[0].pk)


def test_d6_the_fifth_effect_is_damage(duel):
    duel.do(3, 2, 5, 4)
    assert duel.hp("Shaman") == [16]


def test_d6_a_blast_knocks_down_those_the_gm_ticks_and_getting_up_is_their_next_move(duel, gm):
    duel.do(3, 2, 4)
    gm.roll([2, 20], "blast", duel.pk, duel.lines[0].duel, targets=duel.ids("Goblin 1"))
    assert (duel.conditions("Shaman"), duel.conditions("Goblin 1")) == (["Prone"], [])
    duel.go_to("Missiles")
    duel.resolve()
    assert duel.conditions("Shaman") == []


def test_d5_a_lock_lasts_into_the_next_round_and_they_do_nothing_else(duel):
    duel.do(3, 3)
    assert kinds(duel) == []
    duel.declare("Shaman", "melee", "Ysolde")
    duel.go_to("Melee")
    assert duel.order == ["Goblins 1, 2"]
    duel.next()
    assert kinds(duel) == ["duel"]


@pytest.mark.parametrize(
    ("hurt", "after"), [(["Shaman"], "begun"), (["Ysolde"], "lost"), (["Shaman", "Ysolde"], "lost")]
)
def test_d5_damage_breaks_a_lock_at_once(duel, gm, hurt, after):
    duel.do(3, 3)
    duel.go_to("Melee")
    gm.roll([3] * len(hurt), "hit-points", who=duel.ids(*hurt), amount=1)
    duel.next()
    assert (state(), Effect.objects.count()) == (after, len(hurt))
    assert kinds(duel) == ["spell"] * (after == "begun")


def test_d5_a_player_can_back_out_for_an_effect(duel, player):
    duel.do(3, 3)
    player.roll([3], "back-out", duel.pk, who=duel.ids("Ysolde"))
    assert (state(), duel.conditions("Ysolde")) == ("lost", ["No spellcasting"])


def test_d1_giving_up_a_begun_spell_to_counter_loses_it(fight, player):
    declare_spell(fight, "Shaman")
    fight.go_to("Melee")
    assert "Counter Shaman" in player.read("fight")
    player.tap("counter", fight.pk, Casting.objects.latest("pk"), who=fight.ids("Ysolde"))
    fight.next()
    assert (state(), kinds(fight)) == ("lost", ["duel"])


def test_d1_an_action_already_carried_out_cannot_be_given_up(fight, gm):
    fight.go_to("Melee")
    fight.declare("Shaman", "melee", "Ysolde", sure="yes")
    spell = Casting.objects.get()
    assert "they have acted" in gm.refused("counter", fight.pk, spell, who=fight.ids("Shaman"))


def test_d1_d6_turn_by_turn_it_is_rolled_on_the_casters_turn_and_costs_the_other_theirs(gm, player):
    gm.tap("use-preset", preset="BCPRPG")
    prepare(gm, character(player.member, character_class="magic-user", level=3))
    fight = Tracker(gm, "shaman hd3 hp20").start(15, 3)
    prepare(gm, fight.creature("Shaman"))
    declare_spell(fight, "Ysolde")
    fight.declare("Shaman", "melee", "Ysolde")
    gm.tap("counter", fight.pk, Casting.objects.get(), who=fight.ids("Shaman"))
    fight.resolve(3, 2, 6)
    gm.tap("release-spell", fight.pk, Casting.objects.get())
    attacks = []
    for _ in range(3):
        fight.next()
        attacks.append("Shaman" in fight.order)
        fight.next()
    assert attacks == [False, False, True]


class TestWhatNextPassesBy:
    @pytest.mark.parametrize(("face", "after"), [(2, "lost"), (19, "begun")])
    def test_p12_a_hurt_casters_save_is_rolled(self, fight, gm, face, after):
        fight.go_to("Melee")
        fight.hurt("Ysolde", 1)
        fight.next()
        gm.roll([face], "next", fight.pk, seen=fight.roster.token)
        assert state() == after
        assert ("Ysolde's Fire Rain is still to go off" in gm.said) == (after == "begun")

    def test_p12_a_caster_who_is_down_loses_the_spell(self, fight, gm):
        fight.go_to("Melee")
        gm.tap("add-condition", who=fight.ids("Ysolde"), name="Asleep", count=1)
        fight.next(2)
        assert state() == "lost"


class TestMoving:
    @pytest.mark.parametrize(("action", "after"), [("move", "lost"), ("wait", "begun")])
    def test_p8_declaring_a_move_loses_a_spell_that_is_begun(self, fight, player, action, after):
        fight.go_to("Missiles")
        fight.do()
        form = player.read("declare", fight.pk, actors=fight.ids("Ysolde"), action=action)
        assert ("Moving loses the spell" in form) == (after == "lost")
        fight.declare("Ysolde", action, seat=player)
        assert state() == after
        assert fight.gm.said.startswith("Ysolde declares: Move. Ysolde moves") == (after == "lost")

    def test_p8_so_does_a_shot_on_the_move_that_the_gm_makes_at_once(self, fight):
        fight.go_to("Missiles")
        fight.do()
        fight.gm.tap("gain", fight.creature("Ysolde"), things="sling")
        fight.declare("Ysolde", "shoot", "Shaman", moving="on", sure="yes")
        assert state() == "lost"

    def test_p8_one_who_has_moved_begins_no_spell_until_the_next_round(self, fight):
        fight.declare("Ysolde", "move")
        fight.go_to("Missiles")
        fight.do()
        declare_spell(fight, "Ysolde")
        assert kinds(fight) == []
        fight.go_to("Missiles")
        assert kinds(fight) == ["begin"]
