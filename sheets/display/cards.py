"""What pages are told of a creature. Templates get these, and never the rows."""

from dataclasses import dataclass
from typing import Any

from campaigns.log.lines import signed
from campaigns.snapshot.memo import memo
from rules import armour, dying, gear, healing, odds, time
from rules.abilities import ABILITIES, short
from rules.conditions import gone as is_gone
from rules.house_rules import HouseRules
from rules.weapons import Swing, Weapon
from sheets.actions import light
from sheets.actions.conditions import MISHAP
from sheets.actions.inventory import coin_heaps, total
from sheets.models import Creature, Item
from sheets.stats import Stats


@dataclass(frozen=True)
class Condition:
    id: int
    name: str
    left: str

    @property
    def mishap(self) -> bool:
        return self.name.startswith(MISHAP)


@dataclass(frozen=True)
class PublicCard:
    """All that a player may know of a monster."""

    id: int
    name: str
    number: int
    looks: str
    standing: bool
    # Fled or surrendered.
    gone: bool
    conditions: tuple[Condition, ...]
    shape: str
    raging: bool


@dataclass(frozen=True)
class Card(PublicCard):
    """A creature in a list, figures and all."""

    class_and_level: str
    is_character: bool
    hp: int
    max_hp: int
    low: bool
    ac: str
    hidden: bool
    away: bool
    waiting: bool
    # Such as "bleeding, 4 rounds to the Gates".
    plight: str
    bleeding: bool


def conditions(who: Stats, clock: int) -> tuple[Condition, ...]:
    return tuple(
        Condition(e.pk, e.name, "" if e.ends_at is None else time.duration(e.ends_at - clock))
        for e in who.effects
    )


def _public_fields(who: Stats, clock: int) -> dict[str, Any]:
    creature, health = who.creature, who.creature.health
    return {
        "id": creature.pk,
        "name": str(creature),
        "number": creature.number or 1,
        "looks": health.looks,
        "standing": health.standing,
        "gone": bool(who.effects) and is_gone(who.conditions),
        "conditions": conditions(who, clock) if who.effects and not creature.dead else (),
        "raging": who.raging,
    }


@memo
def public_card(who: Stats, clock: int) -> PublicCard:
    return PublicCard(
        **_public_fields(who, clock), shape=who.beast.name.lower() if who.beast else ""
    )


def _shape(who: Stats, clock: int) -> str:
    """Such as "werewolf, in control, 2 rounds"."""
    if not who.beast or not (plan := who.beast.change):
        return ""
    left = plan.rounds_left(clock)
    state = "raging" if who.raging else "in control"
    return f"{who.beast.name.lower()}, {state}" + (f", {time.duration(left)}" if left else "")


def _plight(creature: Creature, clock: int) -> str:
    if creature.hp > 0:
        return ""
    if creature.bleeding_since is not None:
        left = dying.rounds_to_the_gates(creature.health, creature.bleeding_since, clock)
        return f"bleeding, {time.duration(left)} to the Gates"
    return "at the Black Gates" if dying.at_the_gates(creature.health) else ""


@memo
def card(who: Stats, clock: int) -> Card:
    creature = who.creature
    return Card(
        **_public_fields(who, clock),
        shape=_shape(who, clock),
        class_and_level=class_and_level(who),
        is_character=creature.kind == Creature.Kind.CHARACTER,
        hp=creature.hp,
        max_hp=creature.max_hp,
        low=creature.health.low,
        ac=armour.show(who.ac, who.house),
        hidden=creature.hidden,
        away=creature.away,
        waiting=creature.waiting,
        plight=_plight(creature, clock),
        bleeding=creature.bleeding_since is not None,
    )


def class_and_level(who: Stats) -> str:
    sheet = who.sheet
    if sheet is None:
        hit_dice = who.creature.hit_dice
        rank = "normal human" if hit_dice == "NH" else f"HD {hit_dice}"
        return f"{who.creature.kind.title()}, {rank}"
    if not sheet.character_class:
        return "Choosing a class"
    name = sheet.title or sheet.class_.name
    ancestry = "" if sheet.ancestry in ("Human", name) else sheet.ancestry
    return f"{ancestry} {name} {sheet.level}".strip()


def abilities(who: Stats) -> list[dict[str, object]]:
    return [
        {
            "key": ability,
            "short": short(ability),
            "score": who.score(ability),
            "modifier": signed(who.modifiers[ability]),
            "chance": round(100 * odds.ability_check(who.score(ability))),
        }
        for ability in ABILITIES
    ]


def saves(who: Stats) -> list[dict[str, object]]:
    return [_save(name, target, who.save_bonus(name)) for name, target in who.saves.items()]


def _save(name: str, target: int, bonus: int) -> dict[str, object]:
    return {
        "key": name,
        "target": target,
        "bonus": signed(bonus),
        "chance": round(100 * odds.save(target, bonus)),
    }


def weapon_line(weapon: Weapon) -> str:
    """Such as "+2 to hit, 1d8+1"."""
    return f"{weapon.swings[0].bonus:+} to hit, " + " / ".join(map(_damage, weapon.swings))


def _damage(swing: Swing) -> str:
    damage = swing.damage + signed(swing.damage_bonus) if swing.damage else ""
    damage = f"({damage}) × {swing.multiplier}" if swing.multiplier > 1 else damage
    return " + ".join(filter(None, [damage, swing.note])) or "no damage"


def pack(items: list[Item], house: HouseRules) -> dict[str, object]:
    """Someone's gear and coins, or the stash's."""
    heaps = coin_heaps(items)
    # A heap with a note is listed as well as counted, or the note couldn't be read.
    counted = {heap.pk for each in heaps.values() for heap in each if not heap.note}
    order = Item.Kind.values[1:] + Item.Kind.values[:1]
    things = sorted((i for i in items if i.pk not in counted), key=lambda i: order.index(i.kind))
    return {
        "things": [_thing(item, house) for item in things],
        "coins": [
            {"name": coin, "id": each[0].pk if each else None, "amount": f"{total(each):,}"}
            for coin, each in heaps.items()
        ],
    }


def _thing(item: Item, house: HouseRules) -> dict[str, object]:
    suit = item.kind == Item.Kind.ARMOUR and item.ac is not None
    ac = f"AC {armour.show((item.ac or 0) + item.bonus, house)}" if suit else ""
    left = item.quantity if item.charges is None else item.charges
    runs_out = item.charges is not None or item.quantity > 1 or gear.is_used_up(item.name)
    return {
        "id": item.pk,
        "name": str(item),
        "quantity": item.quantity,
        "charges": item.charges,
        "details": " · ".join(filter(None, [item.damage, ac, item.note])),
        "wearable": item.kind in Item.WORN and item.owner_id is not None,
        "worn": item.worn,
        "lights": bool(item.quantity and light.kind_of(item)),
        "usable": runs_out and left > 0 and not light.kind_of(item),
        "heals": healing.heals(item.name),
    }
