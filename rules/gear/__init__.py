"""Gear: what things are, how people write them down, what they cost and what they weigh (G)."""

from rules.gear.reading import read_gear_list
from rules.gear.things import Gear

__all__ = ["Gear", "read_gear_list"]
