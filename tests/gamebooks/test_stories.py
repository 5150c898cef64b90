"""Whole stories: our own, the manual's, and other people's where they are to hand."""

import os
import random
import re
from pathlib import Path

import pytest

from gamebooks.twine import SeveralStories, read, read_upload, render
from rules import gamebook
from rules.barbarian import GearKind, StepKind
from rules.dice import RandomDice
from rules.gamebook import Ending, Gate

ROOT = Path(__file__).parents[2]
REAL = os.environ.get("WARDRUM_REAL_CASES")


@pytest.fixture(scope="module")
def ours():
    return read((ROOT / "gamebooks/books/the-stolen-river.twee").read_text("utf-8"))


def wander(book, seed, taps=200):
    """Every state of one aimless game, in which nothing is dropped."""
    rng, dice = random.Random(seed), RandomDice(f"dice {seed}")
    states = [gamebook.begin(book)[0]]
    while len(states) < taps and not gamebook.ending(book, states[-1]):
        ids = [c.id for c in gamebook.choices(book, states[-1]) if not c.id.startswith("drop")]
        states.append(gamebook.choose(book, states[-1], rng.choice(ids), dice)[0])
    return states


def test_our_adventure_passes_its_own_check(ours):
    assert ours.errors + ours.warnings == ()


def test_our_adventure_is_long_and_its_passages_fit_a_phone(ours):
    words = {name: len(passage.prose.split()) for name, passage in ours.book.passages.items()}
    assert len(words) >= 60
    assert {name for name, count in words.items() if not 50 <= count <= 120} == set()


def test_our_adventure_uses_the_whole_format(ours):
    passages = ours.book.passages.values()
    steps = [step for passage in passages for step in passage.first_visit]
    gear = [step.gear for step in steps if step.gear] + [g for p in passages for g in p.rewards]
    assert {piece.kind for piece in gear} == set(GearKind)
    assert {step.task for step in steps} == {
        StepKind.FIND,
        StepKind.WOUND,
        StepKind.HEAL,
        StepKind.LUCK,
    }
    assert {link.gate for passage in passages for link in passage.links} == {None, *Gate}
    assert {passage.danger.combat for passage in passages if passage.danger} == {True, False}
    assert any(passage.once for passage in passages)
    assert sum(passage.victory for passage in passages) > 1


def test_our_adventure_always_ends_and_can_end_every_way(ours):
    last = [wander(ours.book, seed)[-1] for seed in range(150)]
    assert {gamebook.ending(ours.book, game) for game in last} == set(Ending)
    assert any(game.play_state.barbarian.level == 2 for game in last)


def test_the_manuals_example_passes_the_check():
    example = re.search(r"```twee\n(.*?)```", (ROOT / "docs/gamebooks.md").read_text("utf-8"), re.S)
    reading = read(example[1])
    assert reading.errors + reading.warnings == ()


@pytest.mark.skipif(not REAL, reason="WARDRUM_REAL_CASES is not set")
def test_other_peoples_stories_open_and_play():
    files = [f for f in Path(REAL, "twine").rglob("*") if f.suffix in (".twee", ".tw", ".html")]
    assert files
    for file in files:
        try:
            readings = [read(read_upload(file.read_bytes()).text)]
        except SeveralStories as archive:
            readings = [
                read(read_upload(file.read_bytes()).text, place)
                for place in range(len(archive.titles))
            ]
        for reading in readings:
            book = reading.book
            assert book.title != "Untitled", file
            assert all("[[" not in render(passage.prose) for passage in book.passages.values())
            ended = any(gamebook.ending(book, wander(book, seed)[-1]) for seed in range(5))
            assert ended or any("to an ending" in w.message for w in reading.warnings), file
