"""A `Game` as data fit for JSON, and back. It means something only beside the same book."""

from rules import barbarian
from rules.barbarian.saving import Data
from rules.gamebook.game import Game


def dump(game: Game) -> Data:
    """Equal games give equal data."""
    return {
        "passage": game.passage,
        "play_state": barbarian.dump(game.play_state),
        "marks": sorted(game.marks),
        "visited": sorted(game.visited),
        "beaten": sorted(game.beaten),
        "taken": [list(reward) for reward in sorted(game.taken)],
        "won": game.won,
    }


def load(data: Data) -> Game:
    return Game(
        passage=data["passage"],
        play_state=barbarian.load(data["play_state"]),
        marks=frozenset(data["marks"]),
        visited=frozenset(data["visited"]),
        beaten=frozenset(data["beaten"]),
        taken=frozenset((passage, place) for passage, place in data["taken"]),
        won=data["won"],
    )
