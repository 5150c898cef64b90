"""What pages are told of a creature. Templates get these, and never the rows."""

from dataclasses import dataclass
from typing import Any

from campaigns.log.lines import signed
from campaigns.snapshot.memo import memo
from rules import armour, dying, odds, time
from rules.abilities import ABILITIES, short
from rules.conditions import gone as is_gone
from sheets.actions.conditions import MISHAP
from sheets.display.classes import class_and_level
from sheets.models import Creature, Effect
from sheets.pictures.display import ShownPortrait, picture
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
    picture: ShownPortrait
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
        Condition(each.pk, each.name, _left(each, clock, is_monster=who.creature.is_monster))
        for each in who.effects
    )


def _left(effect: Effect, clock: int, *, is_monster: bool) -> str:
    """Such as "4 HP, 2 turns". Players read this of monsters too."""
    left = [f"{effect.extra_hp} HP"] if effect.extra_hp and not is_monster else []
    if effect.ends_at is not None:
        left.append(time.duration(effect.ends_at - clock))
    return ", ".join(left)


def _public_fields(who: Stats, clock: int) -> dict[str, Any]:
    creature, health = who.creature, who.creature.health
    return {
        "id": creature.pk,
        "name": str(creature),
        "number": creature.number or 1,
        "picture": picture(who),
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
