"""The barbarian of solo and gamebook play (B1-B15).

A `Moment` holds the sheet and any pending question. `choices` lists what is legal, and `choose`
returns the next `Moment` with the `events` on the way there. `free_play` starts things off when
no gamebook does.
"""

from rules.barbarian import events, free_play
from rules.barbarian.dangers import FOES, GROUPS, Danger, DangerDice, Outcome, chances, pool, rate
from rules.barbarian.gear import SPEAR, Gear, GearKind
from rules.barbarian.options import Choice, Verb, choices
from rules.barbarian.play import choose, settle
from rules.barbarian.saving import dump, load
from rules.barbarian.sheet import MAX_LUCK, Barbarian, Token
from rules.barbarian.state import PlayState, Step, StepKind
from rules.barbarian.wording import describe, label, question

__all__ = [
    "FOES",
    "GROUPS",
    "MAX_LUCK",
    "SPEAR",
    "Barbarian",
    "Choice",
    "Danger",
    "DangerDice",
    "Gear",
    "GearKind",
    "Outcome",
    "PlayState",
    "Step",
    "StepKind",
    "Token",
    "Verb",
    "chances",
    "choices",
    "choose",
    "describe",
    "dump",
    "events",
    "free_play",
    "label",
    "load",
    "pool",
    "question",
    "rate",
    "settle",
]
