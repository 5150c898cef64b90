"""Rolling effects against some creatures (M3). It changes nothing, but says what befalls each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules import checks, health
from rules.defences import Threat
from rules.dice import Ask, Dice, Expression, Rolled, roll_many
from rules.effects.durations import UNITS, read_duration
from rules.effects.formulas import Power, work_out
from rules.effects.targets import IMMUNE, Target, is_lone, why_immune, within_reach
from rules.effects.vocabulary import (
    CHANGES,
    MOST_CHANGE,
    MOST_HITS,
    Does,
    Effects,
    OnASave,
    read_effects,
)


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
    # The damage that its defences took off (F2).
    halved: int = 0
    drained: int = 0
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
    # By id, for those whose defences worked: what they were spared, with every figure settled.
    spared: dict[int, Effects] = field(default_factory=dict)


def as_magic(effects: Effects) -> Effects:
    """A spell's damage is of some kind, even if it names none."""
    is_plain = effects.amount and effects.does == Does.HURTS and not effects.resisted_as
    return replace(effects, threat=Threat.OTHER_SPELLS) if is_plain else effects


def resolve(
    effects: Effects,
    power: Power,
    targets: Sequence[Target],
    dice: Dice,
    *,
    cover: int = 0,
    name: str = "",
    roller: str = "",
) -> Outcome:
    """Its figures are rolled even if it can touch nobody.

    `cover` is added to each save (C5), and `name` or `roller` labels the caster's dice.
    """
    lone = is_lone(effects, targets)
    immune = {t.id: why for t in targets if (why := why_immune(effects, t, lone=lone))}
    open_to_it = [target for target in targets if target.id not in immune]
    rolls, amounts = _roll_figures(effects, power, dice, name, roller, lone=lone)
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
    condition = _condition(effects, power, rolls)
    spared = {r.target.id: Effects(amount=str(r.halved)) for r in results if r.halved}
    if defended := [pk for pk, why in immune.items() if why.startswith(IMMUNE)]:
        dealt = amounts[:1] if results else amounts
        spared |= dict.fromkeys(defended, _settled(effects, dealt, condition, cover))
    return Outcome(rolls, amounts, condition, results, immune, missed, spared)


def _settled(
    effects: Effects, amounts: Sequence[Roll], condition: Condition | None, cover: int
) -> Effects:
    """As they would have fallen on one creature, with nothing left to roll but its save."""
    parts = {}
    if condition:
        parts = {
            p: v if type(getattr(effects, p)) is not str else str(v or "")
            for p, v in condition.changes.items()
        }
        parts["condition"] = condition.name
        if condition.rounds:
            parts["lasts"] = f"{condition.rounds // UNITS[condition.unit]} {condition.unit}s"
    kept = {
        p: v for p, v in effects.written.items() if p in ("does", "drains", "save", "on_a_save")
    }
    bonus = max(-MOST_CHANGE, min(effects.save_bonus + cover, MOST_CHANGE))
    amount = min(sum(roll.total for roll in amounts), health.MOST)
    return read_effects(kept | parts | {"amount": amount or "", "save_bonus": bonus})


def _roll_figures(
    effects: Effects, power: Power, dice: Dice, name: str, roller: str, *, lone: bool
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
    if roller:
        asked = [(f"{roller}: {label}", expression) for label, expression in asked]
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
    whole = result.damage
    result.damage = whole * result.target.defences.percent(effects.resisted_as) // 100
    result.halved = whole - result.damage
    if saved:
        return
    result.drained = effects.drains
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
    for part in ("least_ac", "least_missile_ac", "light", "saps", "fatal"):
        if value := getattr(effects, part):
            changes[part] = value
    if "extra_hp" in rolls:
        changes["extra_hp"] = rolls["extra_hp"].total
    duration = read_duration(effects.lasts)
    if duration is None:
        return Condition(effects.condition, None, changes)
    rounds = duration.rounds(rolls["lasts"].total)
    return Condition(effects.condition, rounds, changes, duration.unit)
