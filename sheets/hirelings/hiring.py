"""Taking on hirelings and pets."""

from collections.abc import Sequence
from typing import Any

from campaigns.act import LAST, Act
from campaigns.log.lines import Part
from campaigns.models import Member
from rules import monsters
from rules.gear import Gear, read_gear_list
from rules.health import Health
from rules.hirelings import Sort
from rules.random_character import CHOICE, pick, pick_name
from rules.treasure.rolling import ToRoll
from sheets import access
from sheets.actions import inventory, random_characters
from sheets.hirelings.terms import Terms, employ
from sheets.models import Creature


def hire(act: Act, hp: int, name: str, **fields: Any) -> None:
    hire_all(act, [name], Health(hp, hp), [], **fields)


def hire_all(
    act: Act,
    names: Sequence[str],
    health: Health | None,
    gear: Sequence[Gear | ToRoll],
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
        inventory.add_gear(act, newcomers[-1], inventory.roll(act, gear).things)
    _announce(act, newcomers, fields["kind"])
    if fields["kind"] == Creature.Kind.HIRELING:
        employ(act, newcomers, terms or Terms())


def roll(act: Act, sort: Sort, count: int, terms: Terms, class_key: str = "") -> None:
    """Named, equipped and with a picture. Those the GM rolls go to their employer's player."""
    player: Member | None = act.me
    if act.me.is_gm:
        player = terms.employer.player if terms.employer else None
    if sort.hit_dice:
        newcomers = _roll_without_a_class(act, sort, count, player)
    else:
        newcomers = [
            random_characters.roll_one(
                act, player, class_key=class_key, kind=Creature.Kind.HIRELING
            )
            for _ in range(count)
        ]
    _announce(act, newcomers, Creature.Kind.HIRELING, at=0)
    employ(act, newcomers, terms)


def _roll_without_a_class(
    act: Act, sort: Sort, count: int, player: Member | None
) -> list[Creature]:
    act.dice.withhold(CHOICE)
    taken = [creature.name for creature in access.friends(act.campaign)]
    names: list[str] = []
    for _ in range(count):
        names.append(pick_name(taken + names, act.dice))
    newcomers = []
    for name, health in zip(names, _roll_short_sheets(act, names, sort.hit_dice), strict=True):
        kit = pick(list(sort.kits), act.dice)
        creature = act.add(
            Creature,
            kind=Creature.Kind.HIRELING,
            name=name,
            player=player,
            hit_dice=sort.hit_dice,
            hp=health.hp,
            max_hp=health.max_hp,
            keeps_back=sort.keeps_back,
            icon=sort.kits[kit],
        )
        inventory.add_gear(act, creature, read_gear_list(kit))
        newcomers.append(creature)
    return newcomers


def _announce(act: Act, newcomers: Sequence[Creature], kind: str, at: int = LAST) -> None:
    names: list[Part] = []
    for creature in newcomers:
        names += [", " if names else "", creature.named, f" ({creature.max_hp} HP)"]
    if len(newcomers) > 1:
        act.say(names, f" join the party as {kind}s.", at=at)
    else:
        act.say(names, f" joins the party as a {kind}.", at=at)


def _roll_short_sheets(act: Act, names: Sequence[str], hit_dice: str) -> list[Health]:
    labels = [f"{name}: hit points" for name in names]
    rolled = monsters.roll_hit_points(monsters.HitDice.parse(hit_dice), act.dice, labels)
    return [Health(hp, hp) for hp in rolled]
