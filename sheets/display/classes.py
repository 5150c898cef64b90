"""What pages are told of a character's class and ancestry."""

from collections.abc import Mapping

from rules.abilities import short
from rules.classes import CharacterClass
from rules.classes.shipped import ANCESTRIES, USUAL_ANCESTRY
from sheets.icons import ICONS
from sheets.models import Creature
from sheets.pictures.display import ShownPortrait, of_icon
from sheets.stats import Stats

USUAL = ANCESTRIES[USUAL_ANCESTRY].name


def class_and_level(who: Stats) -> str:
    sheet = who.sheet
    if sheet is None:
        hit_dice = who.creature.hit_dice
        rank = "normal human" if hit_dice == "NH" else f"HD {hit_dice}"
        return f"{who.creature.kind.title()}, {rank}"
    if not sheet.character_class:
        return "Choosing a class"
    name = sheet.title or who.class_.name
    # It goes without saying, if it is the usual one or the class's own.
    implied = who.ancestries[0].name if who.class_.ancestry and not sheet.title else name
    ancestry = "" if sheet.ancestry in (USUAL, name, implied) else sheet.ancestry
    described = f"{ancestry} {name} {sheet.level}".strip()
    return f"Hireling, {described}" if who.creature.kind == Creature.Kind.HIRELING else described


def minimums(scores: Mapping[str, int]) -> str:
    return " and ".join(f"{short(ability)} {least}" for ability, least in scores.items())


def class_picture(class_: CharacterClass) -> ShownPortrait:
    return of_icon(ICONS.get(class_.icon, ICONS["stranger"]))
