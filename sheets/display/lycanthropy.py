"""What pages are told of a creature's curse."""

from fractions import Fraction
from typing import Any

from rules import lycanthropy, odds
from sheets.actions.lycanthropy import cell as chart_cell
from sheets.stats import Stats

MOST_PIPS = 30


def curse_card(who: Stats, clock: int) -> dict[str, Any] | None:
    if who.curse is None:
        return None
    card = {"beast": who.curse.name, "stage": who.curse.stage, "barred": who.curse.barred}
    if plan := who.curse.change:
        stages = ["control"] * (plan.control or 0) + ["rage"] * plan.rage
        pips = ["spent" if plan.starts + n < clock else stage for n, stage in enumerate(stages)]
        return card | {
            "left": plan.rounds_left(clock),
            "then_rage": plan.rage if who.curse.stage == "control" else 0,
            "pips": pips if len(pips) <= MOST_PIPS else [],
            "master": plan.control is None,
            "afterwards": _afterwards(who, plan),
        }
    cell = chart_cell(who)
    row = lycanthropy.row(who.level, who.curse.infected_at, who.house)
    return card | {
        "cell": cell,
        "row": row,
        "meaning": lycanthropy.meaning(cell, who.level, who.curse.hit_dice),
        "willing": percent(odds.control(who.curse.column, row, forced=False)),
        "forced": percent(odds.control(who.curse.column, row, forced=True)),
    }


def percent(chance: Fraction) -> str:
    return f"{100 * float(chance):.1f}".removesuffix(".0") + "%"


def _afterwards(who: Stats, plan: lycanthropy.Change) -> str:
    return {
        "save": f"save against Petrification ({who.saves['paralysis']}+) or crash for an hour",
        "crash": "an hour unconscious, with no save",
        "barred": "no further change until a night's rest",
        "none": "",
    }[plan.aftermath]
