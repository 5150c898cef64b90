"""The parts that effects are made of (M3). They are stored and shipped under these names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import partial
from typing import Any

from rules import armour, checks, conditions, health
from rules.checks import SAVES
from rules.defences import Threat
from rules.effects.durations import read_duration
from rules.effects.formulas import read_formula
from rules.monsters import HitDice
from rules.refusal import Refusal

LONGEST_CONDITION = 40
MOST_CHANGE = 20
MOST_HITS = 99
MOST_DRAINED = 9
CHANGES = ("ac", "attack", "damage", "saves", "morale")

_THREATS = {
    **dict.fromkeys(("asleep", "sleeping"), Threat.SLEEP),
    **dict.fromkeys(("charmed", conditions.CHARMED.casefold()), Threat.CHARM),
    **dict.fromkeys(("paralysed", "paralyzed"), Threat.PARALYSIS),
    "petrified": Threat.PETRIFICATION,
    "poisoned": Threat.POISON,
}


class Does(StrEnum):
    HURTS = "hurts"
    HEALS = "heals"
    KILLS = "kills"
    REVIVES = "revives"


class Aim(StrEnum):
    FOES = "foes"
    FRIENDS = "friends"
    CASTER = "caster"
    # The GM says who is caught.
    AREA = "area"


class Only(StrEnum):
    ANYONE = ""
    LIVING = "living"
    PERSONS = "persons"
    UNDEAD = "undead"


class OnASave(StrEnum):
    HALF = "half"
    NEGATES = "negates"


@dataclass(frozen=True, kw_only=True)
class Effects:
    """Every part is optional. Those that are text are formulas, unless a comment says otherwise."""

    # What it does at once. `amount` is the damage or the healing.
    does: Does = Does.HURTS
    amount: str = ""
    # So many bolts, each of which rolls `amount`, are shared among the targets.
    hits: str = ""
    # The names of conditions that it ends, with commas between.
    ends: str = ""
    # It ends the conditions that magic began.
    dispels: bool = False
    # Levels that it takes for good (F1).
    drains: int = 0
    # One of `Threat`, which some creatures resist (F2).
    threat: str = ""

    # One of `SAVES`. Whoever saves is spared all but half of the damage, or that too.
    save: str = ""
    on_a_save: OnASave = OnASave.HALF
    save_bonus: int = 0
    # In place of `save_bonus`, if it is aimed at just one.
    lone_save_bonus: int = 0

    # A condition's name and duration, and then what that condition does.
    condition: str = ""
    lasts: str = ""
    ac: str = ""
    attack: str = ""
    damage: str = ""
    saves: str = ""
    morale: str = ""
    # An ascending AC that its bearer has at least.
    least_ac: int = 0
    least_missile_ac: int = 0
    # Dice that are rolled afresh with each of the bearer's hits, and against them each round.
    extra_damage: str = ""
    each_round: str = ""
    extra_hp: str = ""
    light: bool = False
    # STR that it takes. A second dose adds to the first.
    saps: int = 0
    # Whoever still has it when it runs out dies, as of a slow poison.
    fatal: bool = False

    # Whom it can touch: how many, and how many Hit Dice in all.
    aimed_at: Aim = Aim.FOES
    only: Only = Only.ANYONE
    most: str = ""
    hit_dice: str = ""
    # Hit Dice such as "4+1": the most that each may have.
    most_hit_dice: str = ""
    # If it is aimed at just one, the most that one may have. No total is then rolled.
    lone_hit_dice: str = ""

    @property
    def written(self) -> dict[str, Any]:
        """As it is stored: only the parts that it has."""
        parts = {name: getattr(self, name) for name in PARTS}
        return {
            name: str(value) if isinstance(value, str) else value
            for name, value in parts.items()
            if value != getattr(NOTHING, name)
        }

    @property
    def does_anything(self) -> bool:
        at_once = self.amount or self.ends or self.dispels or self.drains
        return bool(at_once or self.condition or self.does in (Does.KILLS, Does.REVIVES))

    @property
    def needs_targets(self) -> bool:
        return self.does_anything and self.aimed_at != Aim.CASTER

    @property
    def harms(self) -> bool:
        hurts = self.does == Does.HURTS and bool(self.amount)
        kills = self.does == Does.KILLS or self.fatal
        return hurts or kills or bool(self.each_round or self.drains or self.saps)

    @property
    def is_hostile(self) -> bool:
        """Whether a friend would mind."""
        at_others = self.aimed_at in (Aim.FOES, Aim.AREA) and bool(self.condition or self.dispels)
        return self.harms or at_others

    @property
    def resisted_as(self) -> str:
        """Its `threat`, or else the one that its condition's name implies."""
        return self.threat or _THREATS.get(self.condition.casefold(), "")

    @property
    def after_a_save(self) -> "Effects":
        """All that is left of it for one who has saved. Its `amount` must be a plain number."""
        is_halved = self.amount and self.does == Does.HURTS and self.on_a_save == OnASave.HALF
        left = checks.after_a_save(int(self.amount), for_half=True) if is_halved else 0
        return Effects(amount=str(left or ""), threat=self.threat)

    @property
    def ended(self) -> list[str]:
        return [name for each in self.ends.split(",") if (name := each.strip())]


NOTHING = Effects()
PARTS = tuple(part.name for part in fields(Effects))
_OF_A_CONDITION = (
    *("lasts", *CHANGES, "least_ac", "least_missile_ac"),
    *("extra_damage", "each_round", "extra_hp", "light", "saps", "fatal"),
)


def read_effects(written: Mapping[str, Any], name: str = "") -> Effects:
    """A refusal's field is the part at fault. `name` is that of a condition that is given none."""
    parts = {}
    for part, value in written.items():
        if part not in PARTS:
            raise Refusal(f"“{part[:30]}” isn't one of the parts of an effect.")
        if value is not None and value != "":
            try:
                parts[part] = _read_part(part, value)
            except Refusal as refusal:
                raise Refusal(str(refusal), part) from None
    effects = Effects(**parts)
    if not effects.condition and any(getattr(effects, part) for part in _OF_A_CONDITION):
        if not name.strip():
            raise Refusal("Name the condition that does this.", "condition")
        effects = replace(effects, condition=name[:LONGEST_CONDITION].strip())
    if not effects.amount and (effects.hits or effects.does == Does.HEALS):
        raise Refusal("Say how much, such as 1d6+1.", "amount")
    if effects.fatal and read_duration(effects.lasts) is None:
        raise Refusal("Say how long it takes to kill, such as 1d4 turns.", "lasts")
    if effects.does in (Does.KILLS, Does.REVIVES):
        effects = replace(effects, amount="", hits="")
    if effects.does in (Does.HEALS, Does.REVIVES) and effects.aimed_at == Aim.FOES:
        effects = replace(effects, aimed_at=Aim.FRIENDS)
    return effects


def _read_part(part: str, value: Any) -> Any:
    usual = getattr(NOTHING, part)
    if isinstance(usual, str) and type(value) is int:
        value = str(value)
    wanted = str if isinstance(usual, str) else type(usual)
    if type(value) is not wanted or "\0" in str(value):
        kinds = {str: "text", int: "a whole number", bool: "true or false"}
        raise Refusal(f"This should be {kinds[wanted]}.")
    return _READERS[part](value) if part in _READERS else value


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise Refusal(f"This should be one of {', '.join(filter(None, choices))}.")
        return choices[choices.index(text)]

    return read


def _between(low: int, high: int) -> Callable[[int], int]:
    def read(number: int) -> int:
        if not low <= number <= high:
            raise Refusal(f"This runs from {low} to {high}.")
        return number

    return read


def _name(text: str, longest: int = LONGEST_CONDITION) -> str:
    if len(text) > longest:
        raise Refusal(f"That is too long: the most is {longest} characters.")
    return " ".join(text.split())


def _lasts(text: str) -> str:
    duration = read_duration(text)
    return duration.written if duration else "until removed"


def _change(text: str) -> str:
    change = read_formula(text, -MOST_CHANGE, MOST_CHANGE, may_roll=False)
    return "" if change == "0" else change


def _hit_dice(text: str) -> str:
    return str(HitDice.parse(text))


_amount = partial(read_formula, low=1, high=health.MOST)
_READERS: dict[str, Callable[[Any], Any]] = {
    "does": _one_of(*Does),
    "hits": partial(read_formula, low=1, high=MOST_HITS),
    "ends": partial(_name, longest=200),
    "threat": _one_of(*Threat),
    **dict.fromkeys(("drains", "saps"), _between(0, MOST_DRAINED)),
    "save": _one_of(*SAVES),
    "on_a_save": _one_of(*OnASave),
    "condition": _name,
    "lasts": _lasts,
    "aimed_at": _one_of(*Aim),
    "only": _one_of(*Only),
    **dict.fromkeys(("save_bonus", "lone_save_bonus"), _between(-MOST_CHANGE, MOST_CHANGE)),
    **dict.fromkeys(("least_ac", "least_missile_ac"), _between(0, armour.HIGHEST)),
    **dict.fromkeys(CHANGES, _change),
    **dict.fromkeys(("amount", "extra_hp", "most", "hit_dice"), _amount),
    **dict.fromkeys(("extra_damage", "each_round"), _amount),
    **dict.fromkeys(("most_hit_dice", "lone_hit_dice"), _hit_dice),
}
