"""What a creature is immune to or takes half from, and how it regenerates (F2)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from rules.refusal import Refusal
from rules.time import count

MOST_REGENERATED = 99
MIGHTY = 5


class Threat(StrEnum):
    """What a blow, a spell or a special attack is, as far as defences care. These are stored."""

    PLAIN_WEAPONS = "plain weapons"
    SILVER = "silver"
    MAGIC_WEAPONS = "magic weapons"
    FIRE = "fire"
    COLD = "cold"
    LIGHTNING = "lightning"
    ACID = "acid"
    # Damage from a spell that is none of the others.
    OTHER_SPELLS = "other spells"
    POISON = "poison"
    SLEEP = "sleep"
    CHARM = "charm"
    PARALYSIS = "paralysis"
    # Elves are immune to this alone (K4). Whatever resists paralysis resists it too.
    GHOULS = "ghouls' paralysis"
    PETRIFICATION = "petrification"


ELEMENTS = (Threat.FIRE, Threat.COLD, Threat.LIGHTNING, Threat.ACID)
WEAPONS = (Threat.PLAIN_WEAPONS, Threat.SILVER, Threat.MAGIC_WEAPONS)


@dataclass(frozen=True, kw_only=True)
class Defences:
    immune_to: tuple[Threat, ...] = ()
    half_from: tuple[Threat, ...] = ()
    # HP a round, from so many rounds after it is first wounded.
    regenerates: int = 0
    regenerates_after: int = 0
    # Damage of these kinds is never regenerated.
    scarred_by: tuple[Threat, ...] = ()
    # It regenerates even from 0 HP, and so gets up again.
    rises: bool = False

    def __bool__(self) -> bool:
        return bool(self.immune_to or self.half_from or self.regenerates)

    @property
    def written(self) -> dict[str, Any]:
        """As it is stored: only the parts that it has."""
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        return {
            name: list(map(str, value)) if isinstance(value, tuple) else value
            for name, value in parts.items()
            if value
        }

    def percent(self, threat: str) -> int:
        """How much of it gets through."""
        is_ghouls = threat == Threat.GHOULS and Threat.PARALYSIS in self.immune_to
        if is_ghouls or threat in self.immune_to:
            return 0
        return 50 if threat in self.half_from else 100

    def takes_a_blow_as(self, threat: str) -> str:
        """Where it takes magic to hurt it, a torch or burning oil is one more plain weapon."""
        needs_magic = Threat.PLAIN_WEAPONS in self.immune_to and self.percent(Threat.MAGIC_WEAPONS)
        return Threat.PLAIN_WEAPONS if threat == Threat.FIRE and needs_magic else threat

    def percent_of_a_blow(self, threat: str) -> int:
        return self.percent(self.takes_a_blow_as(threat))

    def also_immune_to(self, threats: Iterable[Threat]) -> "Defences":
        return replace(self, immune_to=_in_order([*self.immune_to, *threats]))


NO_DEFENCES = Defences()


def strikes_as_magic(defences: Defences, hit_dice: int) -> bool:
    """Claws need no enchanting if their owner is great enough, or is itself proof against steel."""
    return hit_dice >= MIGHTY or Threat.PLAIN_WEAPONS in defences.immune_to


def _in_order(threats: Iterable[str]) -> tuple[Threat, ...]:
    named = set(threats)
    return tuple(threat for threat in Threat if threat in named)


def read_defences(written: Any) -> Defences:
    """A refusal's field is the part at fault."""
    if not isinstance(written, Mapping):
        raise Refusal('Defences are an object of parts, such as {"immune_to": ["fire"]}.')
    defences = Defences(**{part: _read_part(part, value) for part, value in written.items()})
    if both := [threat for threat in defences.half_from if threat in defences.immune_to]:
        raise Refusal(f"It can't both be immune to {both[0]} and take half.", "half_from")
    if not defences.regenerates:
        return Defences(immune_to=defences.immune_to, half_from=defences.half_from)
    return defences


def _read_part(part: str, value: Any) -> Any:
    if part in ("immune_to", "half_from", "scarred_by"):
        if not isinstance(value, list | tuple) or any(each not in list(Threat) for each in value):
            raise Refusal(f"This should list some of: {', '.join(Threat)}.", part)
        return _in_order(value)
    if part in ("regenerates", "regenerates_after"):
        if type(value) is not int or not 0 <= value <= MOST_REGENERATED:
            raise Refusal(f"This runs from 0 to {MOST_REGENERATED}.", part)
        return value
    if part != "rises":
        raise Refusal(f"“{part[:30]}” isn't one of the parts of a monster's defences.")
    if type(value) is not bool:
        raise Refusal("This should be true or false.", part)
    return value


def describe_defences(defences: Defences) -> list[str]:
    """Such as "immune to fire and cold" and "regenerates 3 HP a round"."""
    said = []
    if defences.immune_to:
        said.append(f"immune to {_listed(defences.immune_to)}")
    if defences.half_from:
        said.append(f"half from {_listed(defences.half_from)}")
    if defences.regenerates:
        rate = f"regenerates {defences.regenerates} HP a round"
        if defences.regenerates_after:
            rate += f" after {count(defences.regenerates_after, 'round')}"
        if defences.rises:
            rate += ", even from 0"
        if defences.scarred_by:
            rate += f", but not from {_listed(defences.scarred_by, 'or')}"
        said.append(rate)
    return said


def _listed(threats: tuple[Threat, ...], last: str = "and") -> str:
    if set(WEAPONS) <= set(threats):
        names = ["all weapons", *(threat for threat in threats if threat not in WEAPONS)]
    else:
        names = list(threats)
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
