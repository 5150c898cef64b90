"""Effects in a line, such as "3d6 damage, save against Spells for half"."""

from rules import armour
from rules.defences import ELEMENTS
from rules.effects.durations import read_duration
from rules.effects.formula_words import show
from rules.effects.formulas import Power
from rules.effects.vocabulary import Does, Effects, OnASave, Only
from rules.house_rules import PHASED
from rules.time import count

_FIGURES = {
    "ac": "AC",
    "attack": "to hit",
    "damage": "damage",
    "saves": "to saves",
    "morale": "morale",
}


def describe(effects: Effects, power: Power | None = None) -> str:
    """With no `power`, formulas are put in words. Empty if it does nothing."""
    if not effects.does_anything:
        return ""
    said = [*_at_once(effects, power), _condition(effects, power), describe_save(effects)]
    what, whom = ", ".join(filter(None, said)), _whom(effects, power)
    return f"{what}; {whom}" if whom else what


def _at_once(effects: Effects, power: Power | None) -> list[str]:
    said = []
    if effects.amount:
        amount = show(effects.amount, power)
        if effects.hits and (hits := show(effects.hits, power)) != "1":
            amount = f"{hits} hits of {amount}"
        kind = f"{effects.threat} " if effects.threat in ELEMENTS else ""
        said.append(f"heals {amount}" if effects.does == Does.HEALS else f"{amount} {kind}damage")
    elif effects.does in (Does.KILLS, Does.REVIVES):
        said.append("kills" if effects.does == Does.KILLS else "brings back to life")
    if effects.drains:
        said.append(f"drains {count(effects.drains, 'level')}")
    if effects.ended:
        said.append(f"ends {effects.ended[0]}{' and the like' if effects.ended[1:] else ''}")
    if effects.dispels:
        said.append("ends spells")
    return said


def _condition(effects: Effects, power: Power | None) -> str:
    if not effects.condition:
        return ""
    does = []
    for part, figure in _FIGURES.items():
        if formula := getattr(effects, part):
            change = show(formula, power)
            does.append(f"{change if change.startswith('-') else f'+{change}'} {figure}")
    # Both ways, as the Phased preset shows AC, so that it reads rightly at any table.
    if effects.least_ac:
        does.append(f"AC {armour.show(effects.least_ac, PHASED)}")
    if effects.least_missile_ac:
        does.append(f"{armour.show(effects.least_missile_ac, PHASED)} against missiles")
    for formula, wording in (
        (effects.extra_damage, "+{} damage"),
        (effects.each_round, "{} damage a round"),
        (effects.extra_hp, "{} extra HP"),
    ):
        if formula:
            does.append(wording.format(show(formula, power)))
    if effects.saps:
        does.append(f"-{effects.saps} STR")
    if effects.light and "light" not in effects.condition.casefold():
        does.append("gives light")
    said = f"{effects.condition} ({', '.join(does)})" if does else effects.condition
    duration = read_duration(effects.lasts)
    if duration:
        said += f" for {duration.shown(power)}"
    return f"{said}, and then dies" if effects.fatal else said


def describe_save(effects: Effects, *, hurts: bool = False) -> str:
    """`hurts` is for effects whose amount is still to be filled in."""
    if not effects.save:
        return ""
    said = f"save against {effects.save.title()}"
    if effects.save_bonus:
        said += f" at {effects.save_bonus:+}"
    if effects.lone_save_bonus:
        said += f" ({effects.lone_save_bonus:+} if alone)"
    hurts |= bool(effects.amount) and effects.does == Does.HURTS
    halves = hurts and effects.on_a_save == OnASave.HALF
    return f"{said} for half" if halves else f"{said} negates"


def _whom(effects: Effects, power: Power | None) -> str:
    said = []
    if effects.most and (most := show(effects.most, power)) != "1":
        said.append(f"up to {most} creatures")
    if effects.hit_dice:
        said.append(f"{show(effects.hit_dice, power)} HD in all")
    if effects.most_hit_dice:
        said.append(f"none over {effects.most_hit_dice} HD")
    if effects.only and effects.does != Does.HEALS:
        said.append("not undead" if effects.only == Only.LIVING else f"{effects.only} only")
    return ", ".join(said)
