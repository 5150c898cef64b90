"""A spell as a list of spells words it, mostly where no caster's level is known."""

from dataclasses import replace

from rules.effects import Effects, Power, describe
from rules.effects.durations import read_duration
from rules.effects.formula_words import fill_in
from rules.effects.formulas import fixed
from rules.refusal import Refusal
from rules.spells.definitions import CLASSIC, SpellDefinition, Use

# As far as the classes go.
LEVELS = range(1, 15)
MOST_STEPS = 4


def level_name(school: str, level: int) -> str:
    if school in CLASSIC:
        return f"Level {level}"
    return "With dice" if level else "Cantrips"


def for_reading(spell: SpellDefinition, power: Power | None = None) -> SpellDefinition:
    """With no formula left in its range, its duration or its line."""
    return replace(
        spell,
        range=fill_in(spell.range, power),
        duration=fill_in(spell.duration, power),
        summary=fill_in(spell.summary, power),
    )


def figures(spell: SpellDefinition) -> str:
    return fill_in(" · ".join(filter(None, (spell.range, spell.duration))), None)


def applied(effects: Effects) -> str:
    """A figure that grows every few levels is easier to read as steps than as a formula."""
    written = describe(effects)
    if "/" not in written or "dice" in written or "magic die" in written:
        return written.replace("*", "×")
    steps: dict[str, int] = {}
    for level in LEVELS:
        steps.setdefault(describe(effects, Power(level)), level)
    if len(steps) > MOST_STEPS:
        return written
    return "; ".join(f"from level {at}, {text}" if at > 1 else text for text, at in steps.items())


def each_use(spell: SpellDefinition) -> list[tuple[str, str]]:
    """What each use is called and what it applies. The usual one needs no name."""
    lines = []
    for use in spell.uses:
        name = "" if use is spell.uses[0] else use.name.removeprefix(f"{spell.name}, ")
        is_the_reverse = use is next((each for each in spell.uses if each.is_reversed), None)
        name = f"{name} (reversed)" if is_the_reverse else name
        if name or use.effects.does_anything:
            lines.append((name, _applied_by(use)))
    return lines


def _applied_by(use: Use) -> str:
    said, effects = applied(use.effects), use.effects
    is_only_noted = effects.written.keys() <= {"condition", "lasts", "aimed_at", "most"}
    if is_only_noted and effects.condition == use.name:
        noted = "on the clock" if read_duration(effects.lasts) else "noted until it is removed"
        return said.replace(use.name, noted, 1)
    return said


def is_a_time(duration: str) -> bool:
    """Whether a spell's duration, as it is written for reading, is worth putting on the clock."""
    try:
        lasts = read_duration(duration)
    except Refusal:
        return False
    return lasts is not None and (lasts.unit, fixed(lasts.count, Power())) != ("round", 1)
