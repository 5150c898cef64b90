"""A trap, a fall or the like. Players are told what befalls them, and never where it is written."""

from collections.abc import Sequence

from campaigns.act import Act
from rules.effects import Effects
from rules.refusal import Refusal
from sheets.actions import effects as effect_actions
from sheets.actions import rolls
from sheets.stats import Stats


def spring(act: Act, effects: Effects, victims: Sequence[Stats]) -> None:
    """With no victims, its dice are rolled for the GM alone."""
    if not victims and not (effects.amount or effects.lasts):
        raise Refusal("Pick who it befalls.")
    if effects.does_anything:
        effect_actions.apply(act, effects, victims, effect_actions.Source(is_secret=not victims))
    elif effects.save:
        rolls.save(act, victims, effects.save, bonus=effects.save_bonus)
    else:
        raise Refusal("Say what it does: a save, some dice or a condition.")
