"""Rolling effects against some creatures (M3). It changes nothing, but says what befalls each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules import checks, health
from rules.dice import Ask, Dice, Expression, Rolled, roll_many
from rules.effects.durations import read_duration
from rules.effects.formulas import Power, work_out
from rules.effects.targets import Target, is_lone, why_immune, within_reach
from rules.effects.vocabulary import CHANGES, MOST_CHANGE, MOST_HITS, Does, Effects, OnASave


@dataclass(frozen=True)
class Roll:
    """Dice, and what they came to."""

    dice: Expression
    rolled: Rolled

    @property
    def total(self) -> int:
        return min(max(0, self.rolled.total), health.MOST)


@dataclass(frozen=True)
class Condition:
    name: str
    # None if it lasts until it is removed.
    rounds: int | None
    # By part of `Effects`: a number, dice for later, or whether it gives light.
    changes: dict[str, int | str | bool]
    # What its duration was rolled in.
    unit: str = "round"


@dataclass
class Result:
    """What befalls one creature that was touched."""

    target: Target
    save: checks.Check | None = None
    # The rolls of damage or healing that it is dealt.
    rolls: list[Roll] = field(default_factory=list)
    damage: int = 0
    healing: int = 0
    dies: bool = False
    revives: bool = False
    gains_the_condition: bool = False
    # The names of its conditions that end, and of those that a dispelling failed to.
    ended: list[str] = field(default_factory=list)
    resisted: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Outcome:
    # By part of `Effects`, for those that were rolled.
    rolls: dict[str, Roll]
    # One for all, or one for each hit.
    amounts: list[Roll]
    condition: Condition | None
    results: list[Result]
    # By id, with the reason.
    immune: dict[int, str]
    out_of_reach: list[int]


def resolve(
    effects: Effects,
    power: Power,
    targets: Sequence[Target],
    dice: Dice,
    *,
    cover: int = 0,
    name: str = "",
) -> Outcome:
    """Its figures are rolled even if it can touch nobody.

    `cover` is added to each save (C5), and `name` labels the caster's dice.
    """
    lone = is_lone(effects, targets)
    immune = {t.id: why for t in targets if (why := why_immune(effects, t, lone=lone))}
    open_to_it = [target for target in targets if target.id not in immune]
    rolls, amounts = _roll_figures(effects, power, dice, name, lone=lone)
    most, hit_dice = (rolls[part].total if part in rolls else None for part in ("most", "hit_dice"))
    touched = within_reach(effects, open_to_it, 1 if lone else most, hit_dice)
    if effects.hits:
        touched = touched[: len(amounts)]
    results = [Result(target) for target in touched]
    if effects.save:
        bonus = effects.lone_save_bonus if lone and effects.lone_save_bonus else effects.save_bonus
        _roll_saves(results, effects.save, bonus + cover, dice)
    for n, result in enumerate(results):
        result.rolls = amounts[n :: len(results)] if effects.hits else amounts
        _settle(effects, result)
    if effects.dispels:
        _dispel(results, power.level, dice)
    missed = [target.id for target in open_to_it if target not in touched]
    return Outcome(rolls, amounts, _condition(effects, power, rolls), results, immune, missed)


def _roll_figures(
    effects: Effects, power: Power, dice: Dice, name: str, *, lone: bool
) -> tuple[dict[str, Roll], list[Roll]]:
    """All at once, so that someone with real dice is asked only once."""
    duration = read_duration(effects.lasts)
    wanted = {
        "most": ("How many it touches", "" if lone else effects.most),
        "hit_dice": ("Hit Dice that it touches", "" if lone else effects.hit_dice),
        "lasts": (f"How many {duration.unit}s", duration.count) if duration else ("", ""),
        "extra_hp": ("Extra HP", effects.extra_hp),
    }
    parts = {part: (label, work_out(f, power)) for part, (label, f) in wanted.items() if f}
    hits = work_out(effects.hits or "1", power).roll(dice, "How many hits").total
    label = "Healing" if effects.does == Does.HEALS else "Damage"
    each = [(label, work_out(effects.amount, power))] if effects.amount else []
    asked = [*parts.values(), *each * min(max(1, hits), MOST_HITS)]
    if name:
        asked = [(f"{label} ({name})", expression) for label, expression in asked]
    rolled = list(map(Roll, (expression for _, expression in asked), roll_many(dice, asked)))
    return dict(zip(parts, rolled, strict=False)), rolled[len(parts) :]


def _roll_saves(results: Sequence[Result], against: str, bonus: int, dice: Dice) -> None:
    savers = []
    for target in (result.target for result in results):
        needs, adds = target.saves[against]
        label = f"{target.label}: save against {against.title()}"
        savers.append(checks.Saver(label, needs, adds + bonus))
    for result, check in zip(results, checks.saves(savers, dice), strict=True):
        result.save = check


def _settle(effects: Effects, result: Result) -> None:
    total = sum(roll.total for roll in result.rolls)
    saved = result.save is not None and result.save.passed
    if effects.does == Does.HEALS:
        result.healing = total
    elif saved:
        result.damage = checks.after_a_save(total, for_half=effects.on_a_save == OnASave.HALF)
    else:
        result.damage = total
    if saved:
        return
    result.dies = effects.does == Does.KILLS
    result.revives = effects.does == Does.REVIVES
    result.gains_the_condition = bool(effects.condition)
    ended = {name.casefold() for name in effects.ended}
    result.ended = [name for name in result.target.conditions if name.casefold() in ended]


def _dispel(results: Sequence[Result], level: int, dice: Dice) -> None:
    """A stronger caster's magic holds 1 time in 20 for each level that they have over this one."""
    bearers: dict[tuple[str, int], list[Result]] = defaultdict(list)
    for result in results:
        if not (result.save and result.save.passed):
            for name, cast_at in result.target.conditions.items():
                if cast_at and name not in result.ended:
                    bearers[name, cast_at].append(result)
    stronger = [magic for magic in bearers if magic[1] > level]
    faces = dice.roll_all([Ask("Dispelling", 20) for _ in stronger])
    holds = {each for each, (face,) in zip(stronger, faces, strict=True) if face <= each[1] - level}
    for magic, these in bearers.items():
        for result in these:
            (result.resisted if magic in holds else result.ended).append(magic[0])


def _condition(effects: Effects, power: Power, rolls: dict[str, Roll]) -> Condition | None:
    if not effects.condition:
        return None
    changes: dict[str, int | str | bool] = {}
    for part in CHANGES:
        if formula := getattr(effects, part):
            changes[part] = max(-MOST_CHANGE, min(work_out(formula, power).minimum, MOST_CHANGE))
    for part in ("extra_damage", "each_round"):
        if formula := getattr(effects, part):
            changes[part] = str(work_out(formula, power))
    for part in ("least_ac", "least_missile_ac", "light"):
        if value := getattr(effects, part):
            changes[part] = value
    if "extra_hp" in rolls:
        changes["extra_hp"] = rolls["extra_hp"].total
    duration = read_duration(effects.lasts)
    if duration is None:
        return Condition(effects.condition, None, changes)
    rounds = duration.rounds(rolls["lasts"].total)
    return Condition(effects.condition, rounds, changes, duration.unit)
