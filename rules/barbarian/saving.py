"""A `PlayState` as data fit for JSON, and back. Saved games depend on these keys."""

from dataclasses import asdict
from typing import Any

from rules.barbarian.dangers import Danger
from rules.barbarian.gear import Gear, GearKind
from rules.barbarian.sheet import Barbarian
from rules.barbarian.state import PlayState, Step, StepKind

Data = dict[str, Any]


def dump(state: PlayState) -> Data:
    """Only dicts, lists and plain values, so that it equals itself after a trip through JSON."""
    return asdict(state, dict_factory=lambda pairs: {key: _plain(value) for key, value in pairs})


def load(data: Data) -> PlayState:
    sheet = data["barbarian"]
    barbarian = Barbarian(
        might=sheet["might"],
        max_might=sheet["max_might"],
        luck=sheet["luck"],
        experience=sheet["experience"],
        weapon=sheet["weapon"] and _gear(sheet["weapon"]),
        mount=sheet["mount"] and _gear(sheet["mount"]),
        items=tuple(map(_gear, sheet["items"])),
    )
    steps, offer = tuple(map(_step, data["steps"])), tuple(map(_gear, data["offer"]))
    return PlayState(barbarian, steps, offer, data["open_loot"])


def _plain(value: object) -> object:
    if isinstance(value, GearKind | StepKind):
        return value.value
    return list(value) if isinstance(value, tuple) else value


def _gear(data: Data) -> Gear:
    return Gear(GearKind(data["kind"]), data["name"], data["rating"])


def _step(data: Data) -> Step:
    danger, gear = data["danger"], data["gear"]
    return Step(
        StepKind(data["task"]), data["amount"], danger and Danger(**danger), gear and _gear(gear)
    )
