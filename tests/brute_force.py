"""A gamebook's chance of victory the slow way: every legal choice, through the game itself.

It shares nothing with the solver, merges no games, and counts the dice for itself.
"""

from math import comb

from rules import barbarian, gamebook
from rules.dice import ScriptedDice
from rules.gamebook import Ending


def brute_force(book, hero, most_games):
    """None if the book has more than `most_games` different games."""
    games = [gamebook.begin(book, hero)[0]]
    numbers, options = {games[0]: 0}, []
    for game in games:
        if len(games) > most_games:
            return None
        options.append([])
        for choice in gamebook.choices(book, game):
            option = []
            for chance, faces in throws(game, choice):
                after, _ = gamebook.choose(book, game, choice.id, ScriptedDice(*faces))
                if numbers.setdefault(after, len(games)) == len(games):
                    games.append(after)
                option.append((chance, numbers[after]))
            options[-1].append(option)

    values = [float(gamebook.ending(book, game) is Ending.VICTORY) for game in games]
    gain = 1
    while gain > 1e-14:
        gain = 0
        for number in reversed(range(len(games))):
            for option in options[number]:
                worth = sum(chance * values[after] for chance, after in option)
                gain = max(gain, worth - values[number])
                values[number] = max(values[number], worth)
    return values[0]


def throws(game, choice):
    if not choice.id.startswith("roll"):
        return [(1, [])]
    sheet, danger = game.play_state.barbarian, game.play_state.pending.danger
    pool = barbarian.pool(sheet, danger, luck=choice.id == "roll:luck")
    n, p = pool.dice, (7 - pool.target) / 6
    return [(comb(n, k) * p**k * (1 - p) ** (n - k), [6] * k + [1] * (n - k)) for k in range(n + 1)]
