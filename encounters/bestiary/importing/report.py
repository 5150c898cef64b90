"""An excerpt as the JSON that `read_monsters` prints. What wasn't printed in the file is null."""

from collections.abc import Sequence
from typing import Any

from encounters.bestiary.statblocks import Excerpt, ParsedMonster, Question
from rules.monster_attacks import Attack, Routine, write_attacks
from rules.special_attacks import write_special_attacks

# The keys that report a stat block's field, where they have another name.
KEYS = {"ac": ["ac_ascending"], "hit_dice": ["hd_dice", "hd_modifier"]}


def report(excerpt: Excerpt) -> dict[str, Any]:
    """Raises `Refusal` if the excerpt can't be read."""
    try:
        figures = _figures(excerpt.read())
    except Question as question:
        answers = [answer.label for answer in question.answers]
        figures = {"name": excerpt.title, "ask": str(question), "answers": answers}
        figures["spells"] = list(excerpt.spells_and_notes()[0].names)
    return (
        figures
        | {"place": excerpt.place}
        | ({"remark": excerpt.remarks} if excerpt.remarks else {})
    )


def _figures(reading: ParsedMonster) -> dict[str, Any]:
    block, count, dice = reading.block, reading.count, reading.block.hit_dice.dice

    def printed(field: str, value: object) -> object:
        return None if field in reading.derived else value

    attacks = [
        {
            "times": attack.times,
            "name": attack.name or None,
            "damage": printed("damage", attack.damage or None),
        }
        for attack in _as_printed(block.attacks)
    ]
    unsure = [key for field in block.unsure for key in KEYS.get(field, [field])]
    unsure += ["count"] if count and "name" in unsure else []  # They are read from the same words.
    return {
        "name": printed("name", block.name),
        "count": count.minimum if count and count.minimum == count.maximum else None,
        "hd_dice": printed("hit_dice", int(dice) if dice.denominator == 1 else float(dice)),
        "hd_modifier": printed("hit_dice", block.hit_dice.modifier),
        "hp": block.hp[0] if len(block.hp) == 1 else list(block.hp) or None,
        "ac_ascending": printed("ac", block.ac),
        "attack_bonus": block.attack_bonus,
        "attacks": printed("attacks", attacks) or [],
        "routines": printed("attacks", write_attacks(block.attacks)),
        "morale": printed("morale", block.morale),
        "saves": block.saves and list(block.saves),
        "move": block.move or None,
        "special": block.special or None,
        "spells": list(block.spells),
        "caster_level": block.caster_level,
        "special_attacks": write_special_attacks(block.special_attacks),
        "defences": block.defences.written,
        "xp": block.xp,
        "appearing": block.appearing or None,
        "treasure": block.treasure or None,
        "unsure": sorted(unsure),
        "leftovers": list(block.leftovers),
    }


def _as_printed(routines: Sequence[Routine]) -> list[Attack]:
    """A dragon's "claws, bite or breath, tail" is two routines, but names each attack once."""
    if len(routines) == 2 and len(routines[0]) == len(routines[1]) > 1:
        pairs = [dict.fromkeys(pair) for pair in zip(*routines, strict=True)]
        choices = [list(pair) for pair in pairs if len(pair) > 1]
        if len(choices) == 1 and choices[0][1].name.endswith("breath"):
            return [attack for pair in pairs for attack in pair]
    return [attack for routine in routines for attack in routine]
