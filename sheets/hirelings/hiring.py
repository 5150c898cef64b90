"""Taking on hirelings and pets."""

from collections.abc import Sequence
from typing import Any

from campaigns.act import Act
from campaigns.log.lines import Part
from rules import monsters
from rules.gear import Gear
from rules.health import Health
from sheets.actions import inventory
from sheets.models import Creature


def hire(act: Act, hp: int, name: str, **fields: Any) -> None:
    hire_all(act, [name], Health(hp, hp), [], **fields)


def hire_all(
    act: Act, names: Sequence[str], health: Health | None, gear: Sequence[Gear], **fields: Any
) -> None:
    """They are alike but for their names, and for their hit points if those are left to roll."""
    healths = (
        [health] * len(names) if health else _roll_short_sheets(act, names, fields["hit_dice"])
    )
    hired: list[Part] = []
    for name, each in zip(names, healths, strict=True):
        creature = act.add(Creature, name=name, hp=each.hp, max_hp=each.max_hp, **fields)
        inventory.add_gear(act, creature, gear)
        if hired:
            hired.append(", ")
        hired.append([creature.named, f" ({each.max_hp} HP)"])
    kind = fields["kind"]
    if len(names) > 1:
        act.say(hired, f" join the party as {kind}s.")
    else:
        act.say(hired, f" joins the party as a {kind}.")


def _roll_short_sheets(act: Act, names: Sequence[str], hit_dice: str) -> list[Health]:
    labels = [f"{name}: hit points" for name in names]
    rolled = monsters.roll_hit_points(monsters.HitDice.parse(hit_dice), act.dice, labels)
    return [Health(hp, hp) for hp in rolled]
