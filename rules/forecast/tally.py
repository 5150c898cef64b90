"""Counting how many playouts ended each way."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import sqrt
from random import Random

from rules.dice import RandomDice
from rules.forecast import spell_report
from rules.forecast.playout import Scene, play

RUNS = 1000
Z = 1.96  # 95% of forecasts have the truth within their margin.


@dataclass
class Tally:
    runs: int = 0
    wins: int = 0
    # Runs in which any player character died, and in which anyone of the party did.
    mournings: int = 0
    losses: int = 0
    deaths: Counter[int] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    # Runs in which each caster's spell went off; and those that no run could play.
    spells: dict[str, int] = field(default_factory=dict)
    left_out: dict[str, dict[str, list[str]]] = field(default_factory=dict)


def tallies(scene: Scene, seed: int | str, runs: int = RUNS) -> Iterator[Tally]:
    """The running count after each playout. The same seed gives the same counts."""
    dice, tally = RandomDice(seed), Tally()
    fighters, lots = scene.battle.fighters, Random(f"places {seed}")
    if magic := scene.magic:
        tally.spells = dict.fromkeys(spell_report.playable(magic, scene.battle), 0)
        tally.left_out = spell_report.left_out(magic, scene.battle)
    for _ in range(runs):
        # Foes are chosen in order, so a fixed order would always send the ogre at the same hero.
        shuffled = dict(lots.sample(list(fighters.items()), len(fighters)))
        playout = play(replace(scene, battle=replace(scene.battle, fighters=shuffled)), dice)
        dead = [pk for pk in playout.dead if not fighters[pk].health.dead]
        tally.runs += 1
        tally.wins += playout.won
        tally.mournings += any(fighters[pk].player_character for pk in dead)
        tally.losses += bool(dead)
        tally.deaths.update(dead)
        tally.rounds[playout.rounds] += 1
        if magic:
            cast = {spell_report.label(magic, pk, name) for pk, name in playout.cast}
            for name in cast & tally.spells.keys():
                tally.spells[name] += 1
        yield tally


def interval(count: int, runs: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest at 0% and 100%."""
    share, spread = count / runs, Z * Z / runs
    centre = (share + spread / 2) / (1 + spread)
    half = Z * sqrt(share * (1 - share) / runs + spread / (4 * runs)) / (1 + spread)
    return max(0.0, centre - half), min(1.0, centre + half)
