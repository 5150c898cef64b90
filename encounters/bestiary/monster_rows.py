"""Stat blocks as database rows, and the monsters that a GM can add to a fight by name."""

import hashlib
import json
from collections.abc import Container
from itertools import chain, count, islice, product
from string import ascii_uppercase
from typing import Any

from campaigns.models import User
from campaigns.snapshot.memo import memo
from encounters.bestiary.statblocks.heading import MAX_NAME
from encounters.bestiary.statblocks.shipped import SHIPPED
from encounters.models import Monster
from rules import armour
from rules.damage_by_weapon import with_weapon_dice
from rules.defences import read_defences
from rules.house_rules import PHASED, HouseRules
from rules.monster_attacks import read_attacks, write_attacks
from rules.monsters import DEFAULT_AC, DEFAULT_MORALE, HitDice
from rules.special_attacks import read_special_attacks, write_special_attacks
from rules.stat_block import StatBlock
from sheets.models import Creature
from sheets.models.creature import SAVE_FIELDS
from sheets.stats import Stats

CLASSICS = frozenset(block.name.casefold() for block in SHIPPED)


def blocks(user_id: int | None) -> list[StatBlock]:
    """A GM's own come first, so they win over a shipped monster of the same name."""
    return [*map(as_block, Monster.objects.filter(owner=user_id)), *SHIPPED]


def as_fields(block: StatBlock) -> dict[str, Any]:
    return {
        "name": block.name,
        "hit_dice": str(block.hit_dice),
        "ac": block.ac,
        "attack_bonus": block.attack_bonus,
        "attacks": write_attacks(with_weapon_dice(block.attacks)),
        "morale": block.morale,
        "move": block.move[:120],
        "special": block.special,
        "special_attacks": write_special_attacks(block.special_attacks),
        "defences": block.defences.written,
        "xp": block.xp,
        "appearing": block.appearing[:60],
        "treasure": block.treasure[:120],
        "unsure": sorted(block.unsure),
        **dict(zip(SAVE_FIELDS, block.saves or [None] * 5, strict=True)),
    }


def picture_fields(holder: StatBlock | Monster) -> dict[str, Any]:
    return {"icon": holder.icon, "portrait_id": holder.portrait_id}


def spell_fields(block: StatBlock) -> dict[str, Any]:
    return {"spells": list(block.spells), "caster_level": block.caster_level}


def as_row(block: StatBlock) -> dict[str, Any]:
    """A bestiary entry's fields. Hit points for each of a band belong to that band alone."""
    hp = block.hp[0] if len(block.hp) == 1 else None
    return as_fields(block) | {"hp": hp, "source": block.source} | spell_fields(block)


def as_block(monster: Monster) -> StatBlock:
    hit_dice = HitDice.parse(monster.hit_dice)
    typed = [getattr(monster, name) for name in SAVE_FIELDS]
    death, wands, paralysis, breath, spells = (
        save or usual for save, usual in zip(typed, hit_dice.saves, strict=True)
    )
    return StatBlock(
        monster.name,
        hit_dice=hit_dice,
        ac=DEFAULT_AC if monster.ac is None else monster.ac,
        attacks=read_attacks(monster.attacks),
        morale=monster.morale or DEFAULT_MORALE,
        attack_bonus=monster.attack_bonus,
        saves=(death, wands, paralysis, breath, spells) if any(typed) else None,
        hp=(monster.hp,) if monster.hp else (),
        move=monster.move,
        special=monster.special,
        special_attacks=read_special_attacks(monster.special_attacks),
        defences=read_defences(monster.defences),
        xp=monster.xp,
        appearing=monster.appearing,
        treasure=monster.treasure,
        unsure=frozenset(monster.unsure),
        spells=tuple(monster.spells),
        caster_level=monster.caster_level,
        source=monster.source,
        **picture_fields(monster),
    )


def fingerprint(block: StatBlock) -> str:
    """The same for two monsters that differ only in the text they were read from."""
    figures = as_row(block) | {"attacks": write_attacks(block.attacks), "source": ""}
    if not block.spells:  # Fingerprints are stored, and the first had no place for spells.
        del figures["spells"], figures["caster_level"]
    for later in ("special_attacks", "defences", "xp", "appearing", "treasure", "unsure"):
        del figures[later]
    return hashlib.sha256(json.dumps(figures).encode()).hexdigest()


def free_name(name: str, taken: Container[str]) -> str:
    """Goblin, then Goblin (B), and so on. `taken` is casefolded. A number would read as a count."""
    letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
    lettered = (f"{name[: MAX_NAME - 3 - len(tag)]} ({tag})" for tag in islice(letters, 1, None))
    return next(free for free in chain([name], lettered) if free.casefold() not in taken)


def names(user_id: int) -> dict[str, int]:
    """The ids of a GM's own monsters, by casefolded name."""
    rows = Monster.objects.filter(owner=user_id).values_list("name", "pk")
    return {name.casefold(): pk for name, pk in rows}


def letter_namesakes(kept: User, other: User) -> None:
    """Before two bestiaries become one, so that each monster can still be called by name."""
    mine = names(kept.pk)
    taken = {*mine, *names(other.pk)}
    for monster in other.monsters.all():
        if monster.name.casefold() in mine:
            monster.name = free_name(monster.name, taken)
            taken.add(monster.name.casefold())
            monster.save(update_fields=["name"])


def preview_stats(fields: dict[str, Any], house: HouseRules = PHASED) -> Stats:
    """The figures that a monster with these fields would have."""
    return Stats(Creature(**fields), house)


@memo
def stat_line(who: Stats, between: str = ", ") -> str:
    creature = who.creature
    parts = [
        f"AC {armour.show(who.ac, who.house)}",
        f"HD {creature.hit_dice}",
        write_attacks(with_weapon_dice(read_attacks(creature.attacks))),
        f"ML {who.morale}",
    ]
    return between.join(filter(None, parts))
