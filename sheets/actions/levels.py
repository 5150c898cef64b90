"""Experience, levelling up, and level drain."""

from collections.abc import Sequence

from campaigns.act import Act, Stale
from campaigns.log.lines import Part, die, good, harm, signed, strong
from rules import adventurer
from rules.classes import LAST_HIT_DIE
from rules.refusal import Refusal
from sheets.models import Adventurer
from sheets.models.adventurer import MOST_XP
from sheets.stats import Stats


def earn(act: Act, who: Stats, xp: int, along_with: str = "") -> None:
    creature, total = who.creature, ""
    if sheet := who.sheet:
        xp = adventurer.experience(xp, sheet.xp_bonus)
        act.change(sheet, xp=min(sheet.xp + xp, MOST_XP))
        total = f" with {sheet.xp_bonus:+}%" * bool(sheet.xp_bonus) + f" ({sheet.xp:,})"
    else:
        act.change(creature, short_xp=min(creature.short_xp + xp, MOST_XP))
    earned = strong(f"{xp:,} XP"), total, along_with
    act.say(creature.named, " earns ", earned, ".", secret=creature.secret)


def level_up(act: Act, who: Stats, seen_level: int) -> None:
    creature, sheet = who.creature, full_sheet(who)
    if seen_level != sheet.level:
        raise Stale(f"{creature} is already level {sheet.level}.")
    if sheet.level >= adventurer.HIGHEST_LEVEL:
        raise Refusal(f"Level {adventurer.HIGHEST_LEVEL} is the highest there is.")
    level = sheet.level + 1
    faces, gained = roll_levels(act, who, range(level, level + 1))
    act.change(sheet, level=level, next_level_xp=None, drained=sheet.drained[:-1])
    raised = creature.health.grown(gained)
    act.change(creature, max_hp=raised.max_hp, hp=raised.hp)
    act.say(
        creature.named,
        " reaches ",
        strong(f"level {level}"),
        ", and gains ",
        show_hit_dice(who, faces),
        good(f"{gained} HP"),
        ".",
    )


def drain(act: Act, who: Stats, seen_level: int) -> None:
    """Take a level, its hit points and its XP. Its roll is kept for when it comes back."""
    creature, sheet = who.creature, full_sheet(who)
    level, con = sheet.level, who.base_modifier("constitution")
    if seen_level != level:
        raise Stale(f"{creature} is already level {level}.")
    if level == 1:
        raise Refusal(f"{creature} has no level to spare: draining the last one is death.")
    if level <= LAST_HIT_DIE:
        guess = {str(level): adventurer.likely_roll(creature.max_hp, level, con)}
        act.change(sheet, hit_die_rolls=guess | sheet.hit_die_rolls)
    _, lost = roll_levels(act, who, range(level, level + 1))
    xp = min(sheet.xp, sheet.class_.xp_for(min(level - 1, sheet.class_.top_level)) or 0)
    drained = [*sheet.drained, sheet.xp - xp]
    act.change(sheet, level=level - 1, xp=xp, drained=drained, next_level_xp=None)
    lowered = creature.health.drained(lost)
    act.change(creature, max_hp=lowered.max_hp, hp=lowered.hp)
    act.say(
        creature.named, " is drained to ", harm(f"level {level - 1}"), f", and loses {lost} HP."
    )


def restore(act: Act, who: Stats, seen_level: int) -> None:
    sheet = full_sheet(who)
    if not sheet.drained:
        raise Stale(f"{who.creature} has no drained level to restore.")
    xp = min(sheet.xp + sheet.drained[-1], MOST_XP)
    level_up(act, who, seen_level)
    act.change(sheet, xp=xp)


def show_hit_dice(who: Stats, faces: Sequence[int]) -> Part:
    """A hit die is shown only if CON makes something else of it."""
    con = signed(who.base_modifier("constitution"))
    return [map(die, faces), con, " = "] if faces and con else ""


def full_sheet(who: Stats) -> Adventurer:
    if who.sheet is None:
        raise Refusal(f"{who.creature} has a short sheet, with no class or levels.")
    return who.sheet


def roll_levels(act: Act, who: Stats, levels: range) -> tuple[list[int], int]:
    sheet = full_sheet(who)
    kept = sheet.hit_die_rolls
    new = [level for level in levels if level <= LAST_HIT_DIE and str(level) not in kept]
    rolled = adventurer.roll_hit_dice(sheet.hit_die or sheet.class_.hit_die, new, act.dice)
    act.change(sheet, hit_die_rolls=kept | dict(zip(map(str, new), rolled, strict=True)))
    faces = [sheet.hit_die_rolls[str(level)] for level in levels if level <= LAST_HIT_DIE]
    con = who.base_modifier("constitution")
    return faces, adventurer.hit_points(sheet.class_, levels, faces, con)
