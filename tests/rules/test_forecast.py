from fractions import Fraction
from functools import cache

import pytest

from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import Intent, Squad
from rules.forecast.playout import Scene
from rules.forecast.tally import interval, tallies
from rules.forecast.what_if import with_numbers
from rules.health import Health
from rules.house_rules import PHASED, HouseRules
from rules.sequences import SEQUENCES
from rules.weapons import Swing, Weapon, of_a_monster


def fighter(pk, side, hp, ac=10, bonus=0, sides=4, group=None, **more):
    weapon = Weapon("w", "Sword", (Swing("", bonus, f"1d{sides}"),))
    more = {"player_character": side == 1, "morale": 12} | more
    return Fighter(pk, "", side, group or pk, Health(hp, hp), ac, (weapon,), **more)


def scene(*fighters, house=PHASED, ranks=None):
    groups = {}
    for each in fighters:
        groups.setdefault(each.group, []).append(each.id)
    squads = [Squad(group, tuple(ids), Intent()) for group, ids in groups.items()]
    sequence = SEQUENCES[house.sequence]
    by_id = {each.id: each for each in fighters}
    battle = Battle(house, sequence.options, by_id, squads, initiative=ranks or {})
    return Scene(sequence, battle, party=1, dexterity=dict.fromkeys(groups, 10))


def final(scene, seed=1, runs=1000):
    *_, tally = tallies(scene, seed, runs)
    return tally


def first_to_strike_wins(first, second):
    """Exactly, for two who trade blows. Each is (HP, chance to hit, sides of the damage die)."""

    @cache
    def wins(hp, other_hp, turn):
        """For whoever strikes next. A pair of misses brings the same state round again."""
        (_, hit, sides), (_, their_hit, their_sides) = (first, second)[:: 1 if turn else -1]
        landed = sum(
            1 if damage >= other_hp else 1 - wins(other_hp - damage, hp, not turn)
            for damage in range(1, sides + 1)
        )
        survived = sum(
            wins(hp - damage, other_hp, turn) for damage in range(1, min(hp, their_sides + 1))
        )
        once = hit * landed / sides + (1 - hit) * their_hit * Fraction(survived) / their_sides
        return once / (1 - (1 - hit) * (1 - their_hit))

    return wins(first[0], second[0], True)


OURS, THEIRS = (7, Fraction(10, 20), 6), (9, Fraction(7, 20), 4)
DUELLISTS = (fighter(1, 1, 7, ac=14, bonus=1, sides=6), fighter(2, 2, 9, ac=12))


@pytest.mark.parametrize(
    ("house", "ranks", "we_lead"),
    [
        (PHASED, {1: (6,), 2: (1,)}, 1),
        (PHASED, None, Fraction(1, 2)),
        (HouseRules(sequence="turns"), {1: (3, 10), 2: (15, 10)}, 0),
        (HouseRules(sequence="sides"), {1: (6,), 2: (1,)}, 1),
        (HouseRules(sequence="sides"), None, Fraction(1, 2)),
    ],
)
def test_a_small_duel_agrees_with_its_exact_value(house, ranks, we_lead):
    exact = we_lead * first_to_strike_wins(OURS, THEIRS) + (1 - we_lead) * (
        1 - first_to_strike_wins(THEIRS, OURS)
    )
    tally = final(scene(*DUELLISTS, house=house, ranks=ranks), seed=3, runs=1500)
    low, high = interval(tally.wins, tally.runs)
    assert low <= exact <= high
    assert tally.deaths[1] == tally.runs - tally.wins


def test_the_same_seed_gives_the_same_forecast():
    duel = scene(*DUELLISTS)
    assert final(duel, 5, 100) == final(duel, 5, 100) != final(duel, 6, 100)


def rabble(morale):
    return scene(
        fighter(1, 1, 14, ac=14), *(fighter(n, 2, 2, group=2, morale=morale) for n in range(2, 8))
    )


def test_x7_morale_counts():
    assert final(rabble(3), runs=200).wins > 2 * final(rabble(12), runs=200).wins


def test_what_if_changes_the_number_of_foes():
    wins = [final(with_numbers(rabble(12), {2: n}), runs=100).wins for n in (0, 2, 12)]
    assert 100 == wins[0] > wins[1] > wins[2]


def test_twins_run_the_same_risk_wherever_they_stand_in_the_list():
    twins = (fighter(1, 1, 6), fighter(2, 1, 6))
    tally = final(scene(*twins, fighter(3, 2, 6, bonus=8, sides=12)), runs=600)
    assert tally.deaths[1] == pytest.approx(tally.deaths[2], rel=0.2)


@pytest.mark.parametrize(("bleeding_since", "dies"), [(None, False), (0, True)])
def test_c9_one_who_has_had_first_aid_does_not_start_bleeding_again(bleeding_since, dies):
    fallen = fighter(1, 1, 8, bleeding_since=bleeding_since)
    fallen.health = Health(-1, 8)
    long_fight = (fighter(2, 1, 900, bonus=10, sides=2), fighter(3, 2, 20))
    tally = final(scene(fallen, *long_fight, house=HouseRules(at_zero="bleeds")), runs=40)
    assert (tally.deaths[1] > 0) == dies


@pytest.mark.parametrize(
    ("weapon", "wins_at_least", "at_most"), [("Sword", 90, 100), ("Staff", 0, 10)]
)
def test_s3_a_slow_weapon_loses_the_race_to_the_first_blow(weapon, wins_at_least, at_most):
    hero, foe = fighter(1, 1, 1, bonus=20), fighter(2, 2, 1, bonus=20)
    hero.weapons = of_a_monster(f"{weapon} 1d4", 20, 0, HouseRules())
    race = scene(hero, foe, house=HouseRules(sequence="sides"), ranks={1: (6,), 2: (1,)})
    assert wins_at_least <= final(race, runs=100).wins <= at_most
