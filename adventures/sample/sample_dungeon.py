"""The Sunken Stair, a small dungeon that comes with Wardrum. It is read as any paste is."""

from functools import cache
from pathlib import Path

from adventures.reading import read_adventure
from adventures.reading.found import FoundAdventure


@cache
def sunken_stair() -> FoundAdventure:
    return read_adventure(Path(__file__).with_name("sunken_stair.md").read_text(encoding="utf-8"))
