"""What pages are told of a character's class and ancestry."""

from sheets.stats import Stats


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
