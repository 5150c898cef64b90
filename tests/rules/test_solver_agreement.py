"""The solver against the game itself: by brute force, and by playing its policy."""

import random
from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

from gamebooks.twine import read
from rules import gamebook
from rules.barbarian import SPEAR, Barbarian
from rules.dice import RandomDice, ScriptedDice
from rules.gamebook import Ending
from rules.gamebook.solver import solve
from tests.brute_force import brute_force, throws

OURS = Path(__file__).parents[2] / "gamebooks/books/the-stolen-river.twee"
GEAR = ["weapon 4 Axe", "weapon 5 Club", "mount Ox", "armor", "shield", "artifact", "valuables"]
GEAR += ["item Key", "item Rope"]
KEYS = ["weapon", "Axe", "mount", "armor", "shield", "item", "Key", "Oath"]


def random_case(seed):
    """A book of four passages, and a hero worn down enough for brute force to cope."""
    rng = random.Random(seed)
    loops = rng.random() < 0.5

    def link(number, good):
        if loops and not good and rng.random() < 0.6:
            return f"[[P{rng.randint(0, number)}]]"
        return f"[[P{number + 1}]]" if good or (number < 3 and rng.random() < 0.6) else "[[Lost]]"

    lines = []
    for number in range(4):
        lines.append(f":: P{number} [{rng.choice(['', 'once'])}]")
        extras = [f"@find {gear}" for gear in rng.choices(GEAR, k=3)]
        extras += ["@wound 1", "@heal 1", "@luck 1", "@mark Oath"]
        lines += rng.sample(extras, rng.randrange(3))
        if number == 3 or rng.random() < 0.5:
            lines.append(f"@{rng.choice(['combat', 'peril'])} {rng.choice([1, 1, 2])} Ape")
            lines += [f"@win {link(number, True)}", f"@lose {link(number, False)}"]
            lines += [f"@reward {gear}" for gear in rng.choices(GEAR, k=rng.randrange(2))]
        else:
            for gate in rng.sample(["needs", "unless", "spend"], 2):
                lines.append(f"@{gate} {rng.choice(KEYS)} {link(number, True)}")
            lines += [link(number, False)] * (rng.random() < 0.7)
    lines += [":: P4 [victory]", ":: Lost"]
    # On a loop, Experience would multiply the games until the last level.
    experience = 92 if loops else rng.choice([0, 8, 10, 11])
    hero = Barbarian(2, 2, rng.randrange(2), experience, rng.choice([SPEAR, None]))
    return read("\n".join(lines)).book, hero


def followed(book, hero, policy):
    """Where one game's chance ends up if the policy plays the real game, over every throw."""
    shares, ended = {gamebook.begin(book, hero)[0]: 1.0}, Counter()
    for _ in range(300):
        shares, before = Counter(), shares
        for game, share in before.items():
            if ending := gamebook.ending(book, game):
                ended[game.passage if ending is Ending.DEATH else ending] += share
            elif share > 1e-12:
                choice = policy(game)
                for chance, faces in throws(game, choice):
                    after, _ = gamebook.choose(book, game, choice.id, ScriptedDice(*faces))
                    shares[after] += share * chance
    return ended


def test_random_books_agree_with_brute_force_and_with_their_own_policy():
    chances = []
    for seed in range(80):
        book, hero = random_case(seed)
        chance = brute_force(book, hero, most_games=1200)
        if chance is None:
            continue
        solution = solve(book, hero)
        assert solution.win_chance == pytest.approx(chance, abs=1e-9), seed
        ended = followed(book, hero, solution.policy)
        assert ended[Ending.VICTORY] == pytest.approx(chance, abs=1e-6), seed
        for name in book.passages:
            deaths = dict(solution.deadliest).get(name, 0)
            assert ended[name] == pytest.approx(deaths, abs=1e-6), seed
        chances.append(chance)
    assert sum(0.01 < chance < 0.99 for chance in chances) >= 25


@pytest.fixture(scope="module")
def ours():
    book = read(OURS.read_text("utf-8")).book
    return book, solve(book)


def test_our_adventure_is_hard_but_fair(ours):
    _, solution = ours
    assert 0.55 <= solution.win_chance <= 0.80


def test_games_of_our_adventure_end_as_often_as_the_solver_says(ours):
    (book, solution), games = ours, 400
    endings = Counter()
    for seed in range(games):
        dice, (game, _) = RandomDice(seed), gamebook.begin(book)
        while not (ending := gamebook.ending(book, game)):
            game, _ = gamebook.choose(book, game, solution.policy(game).id, dice)
        endings[ending] += 1
    death = sum(chance for _, chance in solution.deadliest)
    for ending, chance in [(Ending.VICTORY, solution.win_chance), (Ending.DEATH, death)]:
        assert abs(endings[ending] - games * chance) <= 3 * sqrt(games * chance * (1 - chance))
