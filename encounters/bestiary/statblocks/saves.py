"""Saving throws: five figures, one figure, or a class and level to save as."""

import re
from fractions import Fraction

from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.classes import CLASSES, Saves
from rules.monsters import NORMAL_HUMAN_SAVES, HitDice

# The classes of other editions save as the nearest of ours.
CLASS_NAMES = {
    "fighter": "fighter|fighting.man|ftr|paladin|pal|ranger|rgr|rng|barbarian|bbn|bar|knight|f",
    "cleric": "cleric|clr|cle|cl|priest|druid|drd|dru|monk|mnk|c",
    "magic-user": "magic[- ]user|m-?u|mage|wizard|wiz|illusionist|ill|sorcerer|sor|m",
    "thief": "thief|thf|th|rogue|rog|assassin|asn|ass|bard|brd|t",
    "dwarf": "dwarf|dwf|dw|d",
    "elf": "elf|e",
    "halfling": "halfling|hlf|hfl|h",
}
CLASS_NAME = "|".join(CLASS_NAMES.values())
CLASS_AND_LEVEL = re.compile(rf"({CLASS_NAME})[-: ]{{0,2}}(\d\d?)\b", re.I)
NORMAL_HUMAN = re.compile(r"(?:n[hm]|normal (?:hu)?man|0[- ]level(?: human)?)\b", re.I)
FIVE = re.compile(
    r"\[?"
    + r"(?:[ ,/]+|(?=[A-Z]))".join([r"(?:[A-Z]:? ?)?(\d\d?)"] * 5)
    + r"\]?(?: ?\([a-z -]*(?:[0-3]?\d|NH)\))?",
    re.I,
)
ONE = re.compile(r"(\d\d?)\+?(?![\d/])")


def read_saves(tokens: Tokens, field: Field, hit_dice: HitDice) -> Saves | None:
    saves: Saves | None = None
    if match := FIVE.match(field.value):
        death, wands, paralysis, breath, spells = map(int, match.groups())
        saves = (death, wands, paralysis, breath, spells)
    elif match := CLASS_AND_LEVEL.match(field.value) or NORMAL_HUMAN.match(field.value):
        saves = saves_as(match[0])
    # Swords & Wizardry has one save, near 18 less the Hit Dice. A low figure must mean a level.
    elif (match := ONE.match(field.value)) and int(match[1]) + hit_dice.dice >= 12:
        save = int(match[1])
        saves = (save, save, save, save, save)
    if match and saves and all(1 <= save <= 30 for save in saves):
        tokens.leave(field, field.value[match.end() :])
        return saves
    if not re.match(r"(?:by|as) h(?:d|it dice)", field.value, re.I):
        tokens.lose(str(field), "saves" if re.search(r"\d", field.value) else "")
    return None


def saves_as(text: str) -> Saves:
    """The saves of "F4" or "Magic-User: 2". Anything else is a normal human."""
    match = CLASS_AND_LEVEL.match(text)
    if not match or not (level := int(match[2])):
        return NORMAL_HUMAN_SAVES
    name = next(name for name, spelt in CLASS_NAMES.items() if re.fullmatch(spelt, match[1], re.I))
    # The monsters' table carries on where the Fighter's ends.
    return HitDice(Fraction(level)).saves if name == "fighter" else CLASSES[name].saves(level)
