"""An entry as the JSON that `read_monsters` prints. What wasn't printed in the file is null."""

from typing import Any

from encounters.bestiary.statblocks import Excerpt, ParsedMonster, Question
from rules.monster_attacks import write_attacks


def report(entry: Excerpt) -> dict[str, Any]:
    """Raises `Refusal` if the entry can't be read."""
    try:
        figures = _figures(entry.read())
    except Question as question:
        answers = [answer.label for answer in question.answers]
        figures = {"name": entry.title, "ask": str(question), "answers": answers}
        figures["spells"] = list(entry.spells_and_notes()[0].names)
    return figures | {"place": entry.place} | ({"remark": entry.remarks} if entry.remarks else {})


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
        for routine in block.attacks
        for attack in routine
    ]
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
    }
