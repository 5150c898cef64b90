"""Experience, levelling up, and level drain."""

from collections.abc import Sequence
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import Part, comes_to, die, gm_only, good, harm, signed, strong
from rules import adventurer, levels
from rules.classes import CharacterClass
from rules.classes.definitions import MOST_XP
from rules.levels import Career, LevelChange
from rules.refusal import Refusal
from sheets import stats
from sheets.actions import hit_points
from sheets.models import Adventurer, Creature
from sheets.stats import Stats


def earn(
    act: Act, who: Stats, xp: int, along_with: str = "", *, one_level_at_most: bool = False
) -> None:
    creature, total, lost = who.creature, "", 0
    if sheet := who.sheet:
        xp = adventurer.experience(xp, who.xp_bonus)
        lost = past_one_level(who, xp) if one_level_at_most else 0
        xp -= lost
        act.change(sheet, xp=min(sheet.xp + xp, MOST_XP))
        bonus = f" with {who.xp_bonus:+}%" if who.xp_bonus else ""
        total = f"{bonus} ({sheet.xp:,} in all)"
    else:
        act.change(creature, short_xp=min(creature.short_xp + xp, MOST_XP))
    earned = strong(f"{xp:,} XP"), total, along_with
    stopped = f" One award gives one level at most, so {lost:,} XP are lost." if lost else ""
    act.say(creature.named, " earns ", earned, ".", stopped, secret=creature.secret)


def past_one_level(who: Stats, xp: int) -> int:
    """How many of these XP one award can't give them (E8)."""
    sheet = full_sheet(who)
    most = levels.most_xp_from_one_award(who.class_, sheet.level, sheet.xp, sheet.next_level_xp)
    return 0 if most is None else max(0, sheet.xp + xp - most)


def allow_level(act: Act, class_: CharacterClass, level: int, *, anyway: bool) -> str:
    """Returns words for the log if the GM goes past the class's top."""
    return gm_override.allow(act, partial(levels.check_level, class_, level), anyway=anyway)


def level_up(act: Act, who: Stats, seen_level: int, *, anyway: bool = False) -> None:
    _check_unchanged(who, seen_level)
    aside = allow_level(act, who.class_, who.level + 1, anyway=anyway)
    _gain(act, who, levels.level_up(_career(who), act.dice), aside)


def restore(act: Act, who: Stats, seen_level: int) -> None:
    if not full_sheet(who).drained:
        raise Stale(f"{who.creature} has no drained level to restore.")
    _check_unchanged(who, seen_level)
    _gain(act, who, levels.restore(_career(who), act.dice))


def drain(act: Act, who: Stats, seen_level: int) -> None:
    _check_unchanged(who, seen_level)
    change = levels.drain(_career(who), str(who.creature))
    _store(act, who, change.after)
    level = harm(f"level {change.after.level}")
    act.say(who.creature.named, " is drained to ", level, f", and loses {change.hit_points} HP.")


def suffer_drain(act: Act, creature: Creature, how_many: int) -> None:
    """A monster's drain (F1). Losing the last level is death."""
    for _ in range(how_many):
        who = stats.load_one(creature, act.campaign)
        if not levels.survives_a_drain(who.level):
            hit_points.kill(act, creature, " is drained of all life.")
            return
        if who.sheet:
            drain(act, who, who.level)
            continue
        hit_dice, left = levels.drain_hit_dice(who.hit_dice, creature.health)
        act.change(creature, hit_dice=str(hit_dice), hp=left.hp, max_hp=left.max_hp)
        figure = gm_only(" to ", harm(f"{hit_dice} HD"), when=creature.is_monster)
        act.say(creature.named, " is drained", figure, ".", secret=creature.secret)


def roll_hit_points(act: Act, who: Stats, up_to_level: int) -> LevelChange:
    """For a new character. The rolls are kept on the sheet."""
    rolled = levels.roll_hit_points(_career(who), range(1, up_to_level + 1), act.dice)
    _store_rolls(act, who, rolled.after)
    return rolled


def show_hit_dice(who: Stats, faces: Sequence[int]) -> Part:
    """A hit die is shown only if CON makes something else of it."""
    con = who.base_modifier("constitution")
    if not (faces and con):
        return ""
    raised = sum(faces) + con < levels.LEAST_FROM_A_DIE
    return [map(die, faces), signed(con), comes_to(raised=raised)]


def full_sheet(who: Stats) -> Adventurer:
    if who.sheet is None:
        raise Refusal(f"{who.creature} has a short sheet, with no class or levels.")
    return who.sheet


def _check_unchanged(who: Stats, seen_level: int) -> None:
    level = full_sheet(who).level
    if seen_level != level:
        raise Stale(f"{who.creature} is already level {level}.")


def _gain(act: Act, who: Stats, change: LevelChange, aside: str = "") -> None:
    _store(act, who, change.after)
    act.say(
        [who.creature.named, " reaches ", strong(f"level {change.after.level}")],
        [", and gains ", show_hit_dice(who, change.faces), good(f"{change.hit_points} HP"), "."],
        aside,
    )


def _career(who: Stats) -> Career:
    sheet = full_sheet(who)
    return Career(
        who.class_,
        hit_die=sheet.hit_die or who.class_.hit_die,
        con=who.base_modifier("constitution"),
        level=sheet.level,
        xp=sheet.xp,
        health=who.creature.health,
        hit_die_rolls={int(level): face for level, face in sheet.hit_die_rolls.items()},
        drained=tuple(sheet.drained),
    )


def _store(act: Act, who: Stats, career: Career) -> None:
    _store_rolls(act, who, career)
    # XP for the next level, if it was typed, was for another level.
    act.change(
        full_sheet(who),
        level=career.level,
        xp=career.xp,
        drained=list(career.drained),
        next_level_xp=None,
    )
    act.change(who.creature, hp=career.health.hp, max_hp=career.health.max_hp)


def _store_rolls(act: Act, who: Stats, career: Career) -> None:
    rolls = {str(level): face for level, face in career.hit_die_rolls.items()}
    act.change(full_sheet(who), hit_die_rolls=rolls)
