"""Whole campaigns, played at random over HTTP, with the invariants checked after every step.

For a longer run: WARDRUM_GAMES=1-100 pytest -s tests/whole_games
"""

import os
import random
from importlib import import_module
from pathlib import Path

import pytest

from campaigns import runner
from rules.dice import TableDice
from tests.test_routes import ARGUMENTS, LISTED
from tests.whole_games.game import Game, Record

pytestmark = pytest.mark.same_on_any_database

SCENES = [
    scene
    for path in sorted(Path(__file__).parent.glob("*_scenes.py"))
    for scene in import_module(f"tests.whole_games.{path.stem}").SCENES
]
GAMES, MOST_EXTRA_SCENES = 4, 25
ACTIONS = {
    route
    for route, (_, methods) in LISTED.items()
    if "post" in methods and "campaign_id" in ARGUMENTS[route]
}
EXCUSED = {
    "answer-request": "It lets a device in, and changes no play.",
    "archive-campaign": "It ends the game.",
    "restore-campaign": "It follows the end of the game.",
    "invitation": "It changes who can reach the server.",
    "preview-foes": "It only reads what was typed.",
    "put-away": "It is one device's choice, and changes no play.",
    "start-forecast": "It plays copies of the fight in another process.",
    **dict.fromkeys(
        ["read-module", "rename-found-room", "split-found-room", "join-found-room"],
        "It changes only a preview.",
    ),
    "discard-preview": "It changes only a preview.",
}


def long_run():
    first, _, last = os.environ.get("WARDRUM_GAMES", "").partition("-")
    return range(int(first), int(last or first) + 1) if first else ()


@pytest.fixture
def play_a_game(db, monkeypatch):
    def play(seed, record, scenes=SCENES, sought=(), thoroughness=0.4):
        game = Game(seed, record, sought, thoroughness)
        # The runner's own seed comes of ids and the secret key, which differ from run to run.
        monkeypatch.setattr(
            runner, "TableDice", lambda _, typed: TableDice(f"{seed}-{game.presses}", typed)
        )
        for scene in game.rng.sample(scenes, len(scenes)):
            game.play(scene)

    return play


def test_the_invariants_hold_and_every_action_is_played_or_excused(play_a_game):
    record = Record()
    # The checks cost more as a campaign grows, so the scenes are dealt out among a few.
    for seed in range(GAMES):
        play_a_game(seed, record, SCENES[seed::GAMES])

    def unplayed():
        return sorted(ACTIONS - set(EXCUSED) - set(record.played))

    # What the dice kept out of that game is sought in new ones, of a scene each.
    for seed in range(GAMES, GAMES + MOST_EXTRA_SCENES):
        if not unplayed():
            break
        offering = [scene for route in unplayed() for scene in record.scenes_for(route)]
        play_a_game(seed, record, [random.Random(seed).choice(offering or SCENES)], unplayed())
    print(record)
    assert not unplayed(), "Give each a line in a scene, or an excuse."
    assert set(EXCUSED) <= ACTIONS - set(record.played), "An excuse is no longer needed."


@pytest.mark.parametrize("seed", long_run())
def test_a_long_run(play_a_game, seed):
    record = Record()
    play_a_game(seed, record, thoroughness=1.0)
    print(f"Seed {seed}: {record}")
    assert record.undos > record.played.total()
