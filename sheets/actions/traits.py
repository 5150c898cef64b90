"""Traits of the player's own (K4)."""

from typing import Any

from campaigns.act import Act
from campaigns.log.lines import strong
from sheets.models import Creature, OwnTrait


def save(act: Act, creature: Creature, trait: OwnTrait | None, fields: dict[str, Any]) -> None:
    if trait is None:
        trait = act.add(OwnTrait, creature=creature, **fields)
    elif not act.change(trait, **fields):
        return
    has = f" has a {trait.get_kind_display().lower()}: "
    act.say(creature.named, has, strong(trait.name), ".", secret=creature.is_monster)


def drop(act: Act, trait: OwnTrait) -> None:
    act.remove(trait)
    creature = trait.creature
    act.say(creature.named, f" no longer has “{trait}”.", secret=creature.is_monster)
