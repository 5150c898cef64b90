"""A rest that was broken and carried on is several entries, and one thing to undo."""

from collections.abc import Iterable

from campaigns.undo.steps import UndoStep, first_in_the_way
from rules.time import TURN

# All that the GM changes by waving a wanderer off, letting the moon pass or moving camp.
ANSWERS = {"wanderer", "moon_answered", "place", "last_check", "last_rest"}


def carries_on_a_rest(step: UndoStep) -> bool:
    before, after = step.on_campaign["before"], step.on_campaign["after"]
    if not before.get("unfinished") or not before["unfinished"]["rest"] or "clock" not in after:
        return False
    left = after["unfinished"]["rounds"] if after["unfinished"] else 0
    beyond = (after["clock"] - before["clock"]) - (before["unfinished"]["rounds"] - left)
    # Its end may also round an earlier fight up to the turn.
    return bool(0 <= beyond < TURN if "after_fight" in after else beyond == 0)


def earlier_parts(earlier: Iterable[UndoStep], staying: list[UndoStep]) -> list[UndoStep]:
    """Its other parts, the latest first, back to its start or to a fight or the like within it."""
    parts: list[UndoStep] = []
    pending: list[UndoStep] = []
    for step in earlier:
        on_campaign = step.on_campaign["after"].keys()
        if "unfinished" in on_campaign:
            pending.append(step)
            if first_in_the_way(pending, staying):
                break
            parts, pending = parts + pending, []
            if not carries_on_a_rest(step):
                break
        elif len(step.changes) == 1 and on_campaign and on_campaign <= ANSWERS:
            pending.append(step)
        else:
            staying = [*staying, step]
    return parts
