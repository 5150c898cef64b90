"""All that a stat block says of one kind of monster."""

from dataclasses import dataclass

from rules.classes import Saves
from rules.defences import NO_DEFENCES, Defences
from rules.monster_attacks import Routine
from rules.monsters import DEFAULT_AC, DEFAULT_ATTACKS, DEFAULT_MORALE, ONE_HIT_DIE, HitDice
from rules.special_attacks import SpecialAttack


@dataclass(frozen=True)
class StatBlock:
    """A kind of monster. What is None or empty was not printed, and follows from `hit_dice`."""

    name: str
    hit_dice: HitDice = ONE_HIT_DIE
    ac: int = DEFAULT_AC  # Ascending.
    attacks: tuple[Routine, ...] = DEFAULT_ATTACKS
    morale: int = DEFAULT_MORALE
    attack_bonus: int | None = None
    saves: Saves | None = None
    hp: tuple[int, ...] = ()  # One value for all, or one each.
    move: str = ""
    special: str = ""
    spells: tuple[str, ...] = ()  # Names, one for each casting.
    caster_level: int | None = None
    special_attacks: tuple[SpecialAttack, ...] = ()
    defences: Defences = NO_DEFENCES
    xp: int | None = None  # For each one.
    # As they were printed, such as "2d4 (6d10)" and "R (C)".
    appearing: str = ""
    treasure: str = ""
    # The names of the fields above that rest on a guess.
    unsure: frozenset[str] = frozenset()
    # Pieces of its text whose figures found no place. Only their copy in `special` is stored.
    leftovers: tuple[str, ...] = ()
    source: str = ""  # The text that it was read from.
    # The picture that was chosen for it, if any.
    icon: str = ""
    portrait_id: int | None = None
