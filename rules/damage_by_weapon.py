"""Damage "by weapon": the named weapon's die, or else a d6, plus any printed bonus (X6)."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.dice import parse
from rules.monster_attacks import PLAIN_DAMAGE, Attack, Routine
from rules.monster_weapons import named_by

BONUS = r"(?: ?([-+]) ?(\d{1,3})\b)?"
WEAPON = r"(?:(?:by|as|per) )?(?:(?:melee|missile|hand|magic) )?weapons?(?: type)?"
# A name that is only the word, or a note that starts with it. A breath weapon is neither.
ONLY_THE_WORD = re.compile(rf"{WEAPON}{BONUS}", re.I)
IN_A_NOTE = re.compile(rf"(?:^| \+ ){WEAPON}{BONUS}(?=$| \+ )", re.I)
NAME_AND_BONUS = re.compile(rf"(.*?){BONUS}")
PRINTED = re.compile(r"(?<!or )\b(?:by|as|per) weapon(?: type)? ?([-+−–]) ?(\d{1,3})\b", re.I)
WITHOUT_DICE = re.compile(r"(?<!breath )\bweapon(?=$|,| or | \+ \D)")


def with_printed_bonus(attacks: str, stat_block: str) -> str:
    """Give each bare "weapon" the bonus that the stat block prints for it."""
    if not (printed := PRINTED.search(stat_block)):
        return attacks
    bonus = f"{'+' if printed[1] == '+' else '-'}{printed[2]}"
    return WITHOUT_DICE.sub(f"weapon {bonus}", attacks)


def with_weapon_dice(routines: Sequence[Routine]) -> tuple[Routine, ...]:
    """Attacks that have dice, or aren't made with a weapon, are left as they are."""
    return tuple(tuple(map(_with_dice, routine)) for routine in routines)


def _with_dice(attack: Attack) -> Attack:
    named = NAME_AND_BONUS.fullmatch(attack.name)
    if attack.damage or not named:
        return attack
    die = named[1] and named_by(named[1]).damage
    nameless, noted = ONLY_THE_WORD.fullmatch(attack.name), IN_A_NOTE.search(attack.note)
    # "staff (sleep)" tells of an effect, and does no damage.
    if not (nameless or noted or (die and not attack.note)):
        return attack
    sign, bonus = noted.groups("") if noted and noted[2] else named.groups("")[1:]
    return replace(
        attack,
        name="weapon" if nameless else attack.name,
        damage=str(parse(f"{die or PLAIN_DAMAGE}{sign}{bonus}")),
        note=IN_A_NOTE.sub("", attack.note).removeprefix(" + "),
    )
