"""A monster's special attacks (F1): riders that come with a hit, and breath and gazes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from rules import conditions
from rules.effects import Does, Effects, describe, read_effects
from rules.effects.wording import describe_save
from rules.refusal import Refusal

MOST_SPECIAL_ATTACKS = 6
LONGEST_NAME = 40
LONGEST_ATTACK_NAMES = 200


@dataclass(frozen=True, kw_only=True)
class SpecialAttack:
    """A rider, unless it is `declared`. It is stored and shipped under these names."""

    name: str
    effects: Effects
    # Names from the monster's attacks, with commas between. A rider comes with a hit by one of
    # them, or by any if there are none. A declared attack takes their place.
    attacks: str = ""

    # For a rider: it takes so many hits on one victim, as a bear's hug takes two.
    hits_needed: int = 1
    # It comes with only one hit in so many.
    one_in: int = 1
    # The monster hangs on and makes no attack, and the condition ends when it falls.
    clings: bool = False

    # Breath, a gaze or a song. It is aimed like a spell, and takes no attack roll.
    declared: bool = False
    # Its damage is as much as the monster's own hit points.
    by_current_hp: bool = False
    # In a day. 0 is no limit.
    uses: int = 0
    # The monster also strikes in the round that it uses this.
    strikes_too: bool = False

    @property
    def written(self) -> dict[str, Any]:
        """As it is stored: only the parts that it has."""
        parts = {p.name: getattr(self, p.name) for p in fields(self) if p.name != "effects"}
        own = {name: value for name, value in parts.items() if value != _USUAL.get(name)}
        return own | {"effects": self.effects.written}

    @property
    def does_damage(self) -> bool:
        return self.by_current_hp or (bool(self.effects.amount) and self.effects.harms)

    @property
    def is_deadly(self) -> bool:
        """Worse than any damage: it kills, drains, or puts its victim out of the fight."""
        effects = self.effects
        ends_a_fight = effects.does == Does.KILLS or conditions.out([effects.condition])
        return bool(ends_a_fight or effects.fatal or effects.drains) and self.one_in == 1

    def goes_with(self, attack: str, note: str = "") -> bool:
        """Whether `attacks` names this one. "claw" names "claws", and "bite" a "lion bite".

        One with no name goes by its note, as "1d4 + poison" does.
        """
        named = [_singular(name) for name in self.attacks.split(",") if name.strip()]
        if not named:
            return not self.declared
        return any(f" {name} " in f" {_singular(attack or note)} " for name in named)


_USUAL = {p.name: p.default for p in fields(SpecialAttack) if p.name not in ("name", "effects")}
_RANGES = {"hits_needed": (1, 9), "one_in": (1, 100), "uses": (0, 99)}
_OF_A_RIDER = ("hits_needed", "one_in", "clings")
_OF_A_DECLARED = ("by_current_hp", "uses", "strikes_too")


def _singular(name: str) -> str:
    return " ".join(word.removesuffix("s") for word in name.casefold().replace(",", " ").split())


def write_special_attacks(special_attacks: Sequence[SpecialAttack]) -> list[dict[str, Any]]:
    return [each.written for each in special_attacks]


def read_special_attacks(written: Any) -> tuple[SpecialAttack, ...]:
    if not isinstance(written, list | tuple) or not all(isinstance(e, Mapping) for e in written):
        raise Refusal("Special attacks are a list of objects, each with a name and effects.")
    if len(written) > MOST_SPECIAL_ATTACKS:
        raise Refusal(f"A monster has {MOST_SPECIAL_ATTACKS} special attacks at most.")
    found = tuple(map(read_special_attack, written))
    if len({each.name.casefold() for each in found}) < len(found):
        raise Refusal("Give each special attack a name of its own.", "name")
    return found


def read_special_attack(written: Mapping[str, Any]) -> SpecialAttack:
    """A refusal's field is the part at fault, which may be one of its effects'."""
    name, effects = _text(written.get("name"), "name", LONGEST_NAME), written.get("effects", {})
    if not name:
        raise Refusal("Name the special attack.", "name")
    if not isinstance(effects, Mapping):
        raise Refusal('Effects are an object of parts, such as {"amount": "2d6"}.')
    parts = {p: _read_part(p, v) for p, v in written.items() if p not in ("name", "effects")}
    for part in _OF_A_RIDER if parts.get("declared") else _OF_A_DECLARED:
        parts.pop(part, None)
    special = SpecialAttack(name=name, effects=read_effects(effects, name), **parts)
    if not (special.effects.does_anything or special.by_current_hp):
        raise Refusal(f"Say what {name} does: damage, death, a condition or a drain.", "amount")
    if special.clings and not special.effects.condition:
        raise Refusal("Name the condition that lasts while it hangs on.", "condition")
    return special


def _read_part(part: str, value: Any) -> Any:
    if part not in _USUAL:
        raise Refusal(f"“{part[:30]}” isn't one of the parts of a special attack.")
    if part == "attacks":
        return _text(value, part, LONGEST_ATTACK_NAMES)
    if part in _RANGES:
        low, high = _RANGES[part]
        if type(value) is not int or not low <= value <= high:
            raise Refusal(f"This runs from {low} to {high}.", part)
    elif type(value) is not bool:
        raise Refusal("This should be true or false.", part)
    return value


def _text(value: Any, part: str, longest: int) -> str:
    if not isinstance(value, str) or "\0" in value or len(value) > longest:
        raise Refusal(f"This should be text of up to {longest} characters.", part)
    return " ".join(value.split())


def describe_special_attack(special: SpecialAttack) -> str:
    """Such as "on a hit by claw: Paralysed for 2d4 turns, save against Paralysis negates"."""
    if special.by_current_hp:
        save = describe_save(special.effects, hurts=True)
        does = ", ".join(filter(None, ["damage of its current HP", save]))
    else:
        does = describe(special.effects)
    if special.declared:
        return f"{does}; {special.uses} a day" if special.uses else does
    when = "a hit" if special.hits_needed == 1 else f"{special.hits_needed} hits"
    if special.attacks:
        when += f" by {special.attacks}"
    if special.one_in > 1:
        when += f", 1 time in {special.one_in}"
    return f"on {when}: {does}{', while it hangs on' if special.clings else ''}"
