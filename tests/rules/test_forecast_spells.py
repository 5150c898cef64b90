from dataclasses import replace
from fractions import Fraction

import pytest

from rules.checks import SAVES
from rules.combat.battle import BattleSpell
from rules.combat.turns import Position
from rules.dice import ScriptedDice
from rules.effects import Power, Target, read_effects
from rules.forecast.magic import Castable, FightMagic
from rules.forecast.playout import play
from rules.forecast.what_if import with_numbers
from rules.health import Health
from rules.house_rules import PHASED, HouseRules
from rules.monsters import HitDice
from rules.spells import SPELLS
from rules.weapons import Swing, Weapon
from tests.rules.test_forecast import fighter, final, scene

TURNS, SIDES = HouseRules(sequence="turns"), HouseRules(sequence="sides")
WE_LEAD, THEY_LEAD = {1: (6,), 2: (1,)}, {1: (1,), 2: (6,)}
NEVER_SAVES, ALWAYS_SAVES = 99, -99


class SteadyDice(ScriptedDice):
    """A d20 shows 10, and any other die the faces given and then 1."""

    def roll_all(self, asks):
        def face(sides):
            return 10 if sides == 20 else self.left.pop(0) if self.left else 1

        return [tuple(face(ask.sides) for _ in range(ask.count)) for ask in asks]


def spell(name, level=1, **more):
    listed, use = SPELLS.named(name)
    more = {"power": Power(level), "draws_on": frozenset([listed.key])} | more
    return Castable(name=use.name, effects=use.effects, only_on=use.only_on, **more)


def own(castings=1, **effects):
    effects = read_effects(effects, "Own")
    return Castable(name="Own", effects=effects, castings=castings, draws_on=frozenset([effects]))


def dealing(damage, pk, side, hp, **more):
    """It hits with a 10, for just so much."""
    weapon = Weapon("w", "Sword", (Swing("", 0, str(damage) if damage else ""),))
    return replace(fighter(pk, side, hp, **more), weapons=(weapon,))


def fight(*fighters, spells, house=PHASED, ranks=WE_LEAD, saves=NEVER_SAVES, hit_dice=1):
    targets = {
        f.id: Target(
            f.id, "", HitDice(Fraction(hit_dice)), dict.fromkeys(SAVES, (saves, 0)), f.undead
        )
        for f in fighters
    }
    magic = FightMagic(targets, spells, {f.id: f"No. {f.group}" for f in fighters})
    return replace(scene(*fighters, house=house, ranks=ranks), magic=magic)


def outcome(scene, *faces):
    played = play(scene, SteadyDice(*faces))
    return played.won, played.rounds


@pytest.mark.parametrize(
    ("house", "ranks", "saves", "goes_off"),
    [
        (PHASED, WE_LEAD, NEVER_SAVES, False),
        (PHASED, THEY_LEAD, ALWAYS_SAVES, True),
        (SIDES, WE_LEAD, NEVER_SAVES, True),
        (SIDES, THEY_LEAD, ALWAYS_SAVES, False),
        (TURNS, THEY_LEAD, NEVER_SAVES, True),
    ],
)
def test_p12_s2_a_hurt_caster_fares_as_the_sequence_says_and_a_lost_spell_is_spent(
    house, ranks, saves, goes_off
):
    mage, orc = dealing(0, 1, 1, 3), dealing(1, 2, 2, 8)
    duel = fight(mage, orc, spells={1: (spell("sleep"),)}, house=house, ranks=ranks, saves=saves)
    played = play(duel, SteadyDice())
    assert (played.won, bool(played.cast)) == (goes_off, goes_off)


@pytest.mark.parametrize("house", [PHASED, SIDES, TURNS])
def test_p12_a_caster_who_is_put_to_sleep_first_casts_nothing_and_dies_with_the_fight(house):
    spells = {1: (spell("sleep"),), 2: (spell("sleep"),)}
    duel = fight(
        dealing(0, 1, 1, 3), dealing(0, 2, 2, 3), spells=spells, house=house, ranks=THEY_LEAD
    )
    played = play(duel, SteadyDice())
    assert (played.won, played.cast, played.dead) == (False, {(2, "Sleep")}, {1})


def test_s2_a_failed_save_loses_a_spell():
    spells = {1: (own(save="spells", attack="-10"),), 2: (spell("sleep"),)}
    duel = fight(dealing(1, 1, 1, 3), dealing(0, 2, 2, 3), spells=spells, house=SIDES)
    assert outcome(duel) == (True, 4)


@pytest.mark.parametrize("house", [PHASED, SIDES, TURNS])
def test_m2_spells_are_used_up_and_a_caster_does_nothing_else_that_round(house):
    spells = {1: (own(castings=2, amount="5"),)}
    duel = fight(dealing(1, 1, 1, 3), dealing(0, 2, 2, 13), spells=spells, house=house)
    assert outcome(duel) == (True, 2 + 3)


@pytest.mark.parametrize(("more", "hit_dice"), [({"undead": True}, 1), ({}, 5)])
def test_m3_a_spell_that_could_touch_nobody_is_not_cast(more, hit_dice):
    foe = dealing(0, 2, 2, 3, **more)
    duel = fight(dealing(1, 1, 1, 3), foe, spells={1: (spell("sleep"),)}, hit_dice=hit_dice)
    assert outcome(duel) == (True, 3)
    assert final(duel, runs=2).spells == {"No. 1: Sleep": 0}


@pytest.mark.parametrize(("faces", "rounds"), [((2, 2), 1), ((2, 1), 2)])
def test_m3_sleep_touches_the_hit_dice_that_it_rolls(faces, rounds):
    orcs = [dealing(0, pk, 2, 1, group=2) for pk in range(2, 6)]
    assert outcome(fight(dealing(1, 1, 1, 3), *orcs, spells={1: (spell("sleep"),)}), *faces) == (
        True,
        rounds,
    )


def test_m3_an_area_catches_half_of_the_foes_and_no_friend():
    orcs = [dealing(0, pk, 2, 5, group=2) for pk in range(2, 6)]
    spells = {1: (spell("fireball", 5, castings=9),)}
    played = play(fight(dealing(0, 1, 1, 3), *orcs, spells=spells), SteadyDice())
    assert (played.won, played.rounds, played.dead) == (True, 3, set())


@pytest.mark.parametrize("house", [PHASED, SIDES, TURNS])
@pytest.mark.parametrize("ranks", [WE_LEAD, THEY_LEAD])
def test_m3_a_condition_costs_as_many_goes_as_it_has_rounds(house, ranks):
    spells = {1: (own(condition="Stunned", lasts="2 rounds"),)}
    duel = fight(
        dealing(0, 1, 1, 4),
        dealing(1, 2, 2, 9),
        spells=spells,
        house=house,
        ranks=ranks,
        saves=ALWAYS_SAVES,
    )
    is_interrupted = house is SIDES and ranks is THEY_LEAD
    assert outcome(duel) == (False, 4 if is_interrupted else 6)


@pytest.mark.parametrize(
    ("effects", "rounds"),
    [
        ({"ac": "5", "lasts": "3 rounds"}, 7),
        ({"least_ac": 15, "lasts": "3 rounds"}, 7),
        ({"extra_hp": "5"}, 9),
    ],
)
def test_m3_a_blessing_changes_figures_while_it_lasts(effects, rounds):
    spells = {1: (own(aimed_at="caster", **effects),)}
    duel = fight(
        dealing(0, 1, 1, 4), dealing(1, 2, 2, 9), spells=spells, house=TURNS, ranks=THEY_LEAD
    )
    assert outcome(duel) == (False, rounds)


def test_m3_extra_damage_is_added_to_each_blow():
    spells = {1: (own(aimed_at="friends", damage="1", extra_damage="2"),)}
    assert outcome(fight(dealing(1, 1, 1, 4), dealing(0, 2, 2, 12), spells=spells)) == (True, 4)


@pytest.mark.parametrize(("hp", "cast"), [(2, {(1, "Cure Light Wounds")}), (8, set())])
def test_m3_healing_is_kept_for_someone_low_and_never_reversed(hp, cast):
    friend = replace(dealing(1, 3, 1, 9), health=Health(hp, 9))
    spells = {1: (spell("cure light wounds"), spell("cause light wounds"))}
    duel = fight(dealing(1, 1, 1, 4), dealing(0, 2, 2, 6), friend, spells=spells)
    assert play(duel, SteadyDice()).cast == cast


def with_dice(**more):
    bolt = replace(own(amount="[sum]"), power=Power(2, 1, None), castings=2, **more)
    return {1: (bolt,)}


def test_m4_magic_dice_of_four_or_more_are_spent():
    duel = fight(dealing(1, 1, 1, 4), dealing(0, 2, 2, 20), spells=with_dice())
    # Two dice twice, then the one that is left, and then two blows.
    assert outcome(duel, 2, 3, 3, 4, 6) == (True, 5)


def test_m4_a_double_is_a_mishap():
    spells = with_dice(mishaps=(read_effects({"amount": "[sum]"}),) * 6)
    assert outcome(fight(dealing(1, 1, 1, 4), dealing(0, 2, 2, 20), spells=spells), 2, 2) == (
        False,
        1,
    )


@pytest.mark.parametrize("house", [PHASED, SIDES, TURNS])
def test_m4_a_spell_from_the_book_takes_a_round_longer(house):
    spells = {1: (spell("sleep", slow=True),)}
    assert outcome(fight(dealing(0, 1, 1, 4), dealing(0, 2, 2, 8), spells=spells, house=house)) == (
        True,
        2,
    )


def test_p8_a_spell_under_way_lands_on_its_own_target_and_none_is_begun_too_late():
    bolt = own(amount="5")
    duel = fight(dealing(0, 1, 1, 4), dealing(0, 2, 2, 5), spells={1: (bolt,)})
    duel.battle.position = Position(1, 3)
    assert outcome(duel) == (True, 2)
    duel.battle.spells = [BattleSpell(7, 1, True, bolt.effects, (2,))]
    assert outcome(replace(duel, magic=replace(duel.magic, declared={7: bolt}))) == (True, 1)


def test_what_if_newcomers_have_their_models_spells():
    duel = fight(dealing(0, 1, 1, 15), dealing(0, 2, 2, 5), spells={2: (own(amount="5"),)})
    assert outcome(with_numbers(duel, {2: 3})) == (False, 1)
    assert outcome(with_numbers(duel, {2: 0})) == (True, 1)


def test_it_says_what_was_cast_and_why_the_rest_was_left_out():
    spells = (
        *map(spell, ("sleep", "knock", "snake charm", "dispel magic")),
        Castable(name="Hex", effects=None),
    )
    tally = final(fight(dealing(0, 1, 1, 4), dealing(0, 2, 2, 8), spells={1: spells}), runs=3)
    assert tally.spells == {"No. 1: Sleep": 3}
    assert {why: whose["No. 1"] for why, whose in tally.left_out.items()} == {
        "It changes none of a fight's figures": ["Knock"],
        "It works only on snakes, which the forecast can't tell": ["Snake Charm"],
        "The forecast doesn't lift conditions": ["Dispel Magic"],
        "You have yet to rule on what it does": ["Hex"],
    }


@pytest.mark.parametrize("house", [PHASED, SIDES, TURNS])
def test_every_shipped_spell_can_be_given_to_both_sides(house):
    everyone = [fighter(pk, 1 + pk % 2, 12, morale=7) for pk in range(1, 7)]
    for listed in SPELLS:
        theirs = tuple(spell(use.name, 9) for use in listed.uses)
        both = fight(*everyone, spells={1: theirs, 2: theirs}, house=house, ranks=None, saves=12)
        tally = final(both, runs=1)
        assert tally.spells or tally.left_out


def test_one_who_is_already_asleep_dies_with_the_losers_but_one_who_has_fled_does_not():
    party = [dealing(0, 1, 1, 1), dealing(0, 2, 1, 9, out=True), dealing(0, 3, 1, 9, out=True)]
    party[2].gone = True
    lost = play(fight(*party, dealing(1, 4, 2, 9), spells={}), SteadyDice())
    assert (lost.won, lost.dead) == (False, {1, 2})
