"""Taking on hirelings and pets."""

from collections.abc import Sequence
from typing import Any

from campaigns.act import Act
from campaigns.log.lines import Part
from rules import monsters
from rules.gear import Gear
from rules.health import Health
from sheets.actions import inventory
from sheets.hirelings.terms import Terms, employ
from sheets.models import Creature


def hire(act: Act, hp: int, name: str, **fields: Any) -> None:
    hire_all(act, [name], Health(hp, hp), [], **fields)


def hire_all(
    act: Act,
    names: Sequence[str],
    health: Health | None,
    gear: Sequence[Gear],
    terms: Terms | None = None,
    **fields: Any,
) -> None:
    """They are alike but for their names, and for their hit points if those are left to roll."""
    healths = (
        [health] * len(names) if health else _roll_short_sheets(act, names, fields["hit_dice"])
    )
    newcomers = []
    for name, each in zip(names, healths, strict=True):
        newcomers.append(act.add(Creature, name=name, hp=each.hp, max_hp=each.max_hp, **fields))
        inventory.add_gear(act, newcomers[-1], gear)
    _announce(act, newcomers, fields["kind"])
    if fields["kind"] == Creature.Kind.HIRELING:
        employ(act, newcomers, terms or Terms())


def _announce(act: Act, newcomers: Sequence[Creature], kind: str) -> None:
    names: list[Part] = []
    for creature in newcomers:
        names += [", " if names else "", creature.named, f" ({creature.max_hp} HP)"]
    if len(newcomers) > 1:
        act.say(names, f" join the party as {kind}s.")
    else:
        act.say(names, f" joins the party as a {kind}.")


def _roll_short_sheets(act: Act, names: Sequence[str], hit_dice: str) -> list[Health]:
    labels = [f"{name}: hit points" for name in names]
    rolled = monsters.roll_hit_points(monsters.HitDice.parse(hit_dice), act.dice, labels)
    return [Health(hp, hp) for hp in rolled]
