import pytest

from rules import conditions, words
from rules.checks import SAVES
from rules.dice import ScriptedDice
from rules.effects import Effects, Power, Target, describe, read_effects, resolve
from rules.effects.durations import read_duration
from rules.monsters import HitDice
from rules.persons import is_a_person
from rules.refusal import Refusal

SLEEP = {
    "condition": "Asleep",
    "lasts": "4d4 turns",
    "only": "living",
    "hit_dice": "2d8",
    "most_hit_dice": "4",
    "lone_hit_dice": "4+1",
}


def foe(pk, hit_dice="1", **facts):
    return Target(pk, f"Foe {pk}", HitDice.parse(hit_dice), dict.fromkeys(SAVES, (12, 0)), **facts)


def cast(parts, targets, *faces, power=None, cover=0):
    dice = ScriptedDice(*faces)
    outcome = resolve(read_effects(parts, "Spell"), power or Power(3), targets, dice, cover=cover)
    assert not dice.left
    return outcome


def touched(outcome):
    return [result.target.id for result in outcome.results]


def test_m3_damage_grows_with_level_and_a_save_halves_it_rounding_down():
    fire = {"amount": "[level]d6", "save": "spells"}
    outcome = cast(fire, [foe(1), foe(2)], 6, 4, 1, 12, 11)
    assert [result.damage for result in outcome.results] == [5, 11]


def test_m3_c5_a_save_that_negates_spares_everything_and_cover_adds_to_it():
    hex_ = {"amount": "4", "save": "death", "on_a_save": "negates", "condition": "Ill"}
    saved, failed = cast(hex_, [foe(1), foe(2)], 10, 9, cover=2).results
    assert (saved.damage, saved.gains_the_condition) == (0, False)
    assert (failed.damage, failed.gains_the_condition) == (4, True)


def test_m3_a_total_of_hit_dice_takes_the_weakest_first():
    foes = [foe(1, "3+2"), foe(2, "1-1"), foe(3, "2"), foe(4, "1/2"), foe(5, "4+1")]
    outcome = cast(SLEEP, [*foes, foe(6, undead=True)], 3, 3, 1, 2, 3, 4)
    assert touched(outcome) == [4, 2, 3]
    assert (outcome.out_of_reach, outcome.immune) == ([1], {5: "over 4 HD", 6: "undead"})
    assert outcome.condition.rounds == 600
    assert touched(cast(SLEEP, foes, 3, 4, 1, 1, 1, 1)) == [4, 2, 3, 1]


@pytest.mark.parametrize(("hit_dice", "sleeps"), [("4+1", [1]), ("4+2", []), ("5", [])])
def test_m3_one_alone_may_be_bigger_and_no_total_is_rolled(hit_dice, sleeps):
    assert touched(cast(SLEEP, [foe(1, hit_dice)], 1, 1, 1, 1)) == sleeps


def test_m3_a_group_who_are_all_too_big_loses_one_and_no_more():
    ogres = [foe(1, "4+1"), foe(2, "4+1"), foe(3, "6")]
    assert touched(cast(SLEEP, ogres, 1, 1, 1, 1)) == [1]


def test_m3_those_who_already_have_the_condition_are_taken_last():
    foes = [foe(1, conditions={"Asleep": 1}), foe(2, "2")]
    assert touched(cast(SLEEP, foes, 1, 1, 1, 1, 1, 1)) == [2]


def test_m3_a_number_of_persons_and_a_penalty_for_one_alone():
    hold = {"condition": "Paralysed", "only": "persons", "most": "1d4", "save": "spells"}
    hold["lone_save_bonus"] = -2
    people = [foe(pk, person=True) for pk in (2, 3, 4)]
    outcome = cast(hold, [foe(1), *people], 2, 12, 11)
    assert [(r.target.id, r.gains_the_condition) for r in outcome.results] == [
        (2, False),
        (3, True),
    ]
    assert outcome.immune == {1: "not a person"}
    assert cast(hold, people[:1], 13).results[0].gains_the_condition


def test_m3_several_hits_are_shared_out_in_turn():
    darts = {"amount": "1d6+1", "hits": "[((level-1)/5)*2+1]"}
    outcome = cast(darts, [foe(1), foe(2)], 1, 2, 3, power=Power(6))
    assert [result.damage for result in outcome.results] == [6, 3]
    assert touched(cast(darts, [foe(1), foe(2)], 1, power=Power(5))) == [1]


def test_m3_m4_figures_may_use_the_magic_dice():
    ward = {"ac": "[dice]", "attack": "-[dice]", "extra_hp": "[sum]-1", "lasts": "[sum] minutes"}
    condition = cast(ward, [foe(1)], power=Power(1, 2, 9)).condition
    assert (condition.name, condition.rounds) == ("Spell", 54)
    assert condition.changes == {"ac": 2, "attack": -2, "extra_hp": 8}


def test_m3_dispelling_ends_magic_but_a_stronger_casters_may_hold():
    bearer = foe(1, conditions={"Prone": None, "Asleep": 3, "Webbed": 7, "Charmed": 7})
    (result,) = cast({"dispels": True}, [bearer], 4, 5).results
    assert (result.ended, result.resisted) == (["Asleep", "Charmed"], ["Webbed"])


def test_m3_only_reviving_touches_the_dead():
    both = [foe(1, dead=True), foe(2)]
    assert touched(cast({"does": "revives"}, both)) == [1]
    assert touched(cast({"does": "heals", "amount": "3"}, both)) == [2]


def test_m3_extra_hit_points_are_lost_first():
    assert [conditions.soak(damage, 4) for damage in (3, 4, 6)] == [(0, 1), (0, 0), (2, 0)]


def test_m3_x7_no_spell_moves_the_morale_of_the_fearless():
    assert [conditions.changed_morale(ml, -1) for ml in (2, 3, 7, 12)] == [2, 2, 6, 12]


@pytest.mark.parametrize(
    ("name", "attacks", "hit_dice", "is_one"),
    [
        ("Ogre", "club 1d10", "4+1", True),
        ("Grukk", "axe 1d8", "3", True),
        ("Lizard men", "claw 1d6", "2+1", True),
        ("Hill giant", "club 2d8", "8", False),
        ("Guard dog", "bite 1d4", "1", False),
        ("Caiman", "bite 1d8", "2", False),
    ],
)
def test_m3_persons_are_small_enough_and_known_by_name_or_weapon(name, attacks, hit_dice, is_one):
    assert is_a_person(name, attacks, HitDice.parse(hit_dice)) == is_one


@pytest.mark.parametrize(
    ("typed", "at_level_5"),
    [
        ("1d6 per level", "5d6"),
        ("2D4/level", "10d4"),
        ("[Level]-1", "4"),
        ("[(level+1)/2]d6", "3d6"),
        ("[level-5]d6+1", "1"),
        ("2-7", "1d6+1"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, at_level_5):
    assert describe(read_effects({"amount": typed}), Power(5)) == f"{at_level_5} damage"


@pytest.mark.parametrize(
    ("typed", "at_level_5"),
    [
        ("6 turns +1 per level", "1 h 50 min"),
        ("1d6 turns + 1 turn per level", "1d6+5 turns"),
        ("1 turn/level", "5 turns"),
        ("An hour", "1 hour"),
        ("361 rounds", "1 hour"),
        ("10 min", "1 turn"),
        ("3", "3 rounds"),
        ("2 weeks", "14 days"),
    ],
)
def test_durations_are_read_and_said_as_people_say_them(typed, at_level_5):
    assert read_duration(typed).shown(Power(5)) == at_level_5


@pytest.mark.parametrize(
    ("part", "typed", "cause"),
    [
        ("amount", "banana", "isn't an amount"),
        ("amount", "2d", "needs a number of sides"),
        ("amount", "1d6+1 per level", "read two ways"),
        ("amount", "level d6", "in square brackets"),
        ("amount", "[lvl]d6", "Brackets hold level"),
        ("amount", "[level d6", "square bracket is missing"),
        ("amount", "2[level]", "between a number"),
        ("amount", "2-in-6", "a chance"),
        ("amount", "2d[level+60]", "digit by digit"),
        ("amount", "99999", "runs from 1 to 9,999"),
        ("amount", ["1d6"], "should be text"),
        ("ac", "1d4", "not dice"),
        ("lasts", "a while", "isn't a length of time"),
        ("save", "luck", "one of death"),
        ("most_hit_dice", "many", "Hit Dice look like"),
    ],
)
def test_nonsense_is_refused_with_its_cause_and_its_part(part, typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_effects({part: typed}, "Spell")
    assert refused.value.field == part


def test_what_is_stored_reads_back_the_same():
    effects = read_effects(SLEEP | {"light": True, "save_bonus": -2, "lasts": "1 turn per level"})
    assert read_effects(effects.written) == effects
    assert Effects().written == {}


def test_m6_w6_a_first_ruling_starts_from_the_guide():
    assert describe(words.guided_effects(6)) == "3d6 damage; up to 6 creatures"
