"""Putting a stat block together from its fields."""

import re
from dataclasses import dataclass, replace

from encounters.bestiary.statblocks.armour import read_ac
from encounters.bestiary.statblocks.attacks import ROLL as DAMAGE_ROLL
from encounters.bestiary.statblocks.attacks import gives_only_a_number, read_routines
from encounters.bestiary.statblocks.figures import (
    check_bonus,
    read_attack_bonus,
    read_morale,
    read_move,
)
from encounters.bestiary.statblocks.heading import ROOM_SIZE, Heading, check_name, read_heading
from encounters.bestiary.statblocks.hit_dice import (
    Size,
    hit_dice_of_roll,
    read_hit_dice,
    size_of_class,
)
from encounters.bestiary.statblocks.hit_points import ROLL, read_hit_points
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.saves import read_saves
from encounters.bestiary.statblocks.spells import FoundSpells, find_spells
from encounters.bestiary.statblocks.tidy import tidy
from encounters.bestiary.statblocks.tokens import Leftover, Tokens
from rules.damage_by_weapon import with_weapon_dice
from rules.dice import Expression
from rules.monster_attacks import read_attacks
from rules.monsters import DEFAULT_ATTACKS, ONE_HIT_DIE, StatBlock
from rules.refusal import Refusal

NAMELESS = "Monster"
MAX_LOOSE_WORDS = 8  # Longer than this, text with dice in it is description and not an attack.

LOOSE_CLASS = re.compile(r"(?<![\w(])(?:(?:MU ?|[FCMTEH])\d\d?|N[HM])\b")


@dataclass(frozen=True)
class ParsedMonster:
    block: StatBlock
    count: Expression | None
    derived: frozenset[str]  # The block's fields, or "damage", that the text didn't give as such.


def read_block(text: str) -> StatBlock:
    return read(text).block


def read(text: str, spells: FoundSpells | None = None) -> ParsedMonster:
    """Read one pasted monster. Raises `Question` if it is ambiguous, and `Refusal` if unusable.

    `spells` are those of the tidied text, if the caller has already looked for them.
    """
    tidied = tidy(text)
    spells = spells or find_spells(tidied)
    tokens = Tokens(tidied, spells.masked[: len(tidied)])
    sized = tokens.get(FieldKind.HIT_DICE, FieldKind.HIT_POINTS)
    if not sized and not (
        tokens.get(FieldKind.LEVEL) and tokens.get(FieldKind.AC, FieldKind.ASCENDING_AC)
    ):
        raise Refusal("There are no Hit Dice or hit points here, so it isn't a stat block.")
    heading = heading_of(tokens)
    block = fill(StatBlock(heading.name or NAMELESS, source=text.strip()), tokens, heading)
    return ParsedMonster(spells.given_to(block), heading.count, derived_in(block, tokens, heading))


def derived_in(block: StatBlock, tokens: Tokens, heading: Heading) -> frozenset[str]:
    morale = tokens.get(FieldKind.MORALE)
    given = {
        "name": heading.name,
        "hit_dice": tokens.get(FieldKind.HIT_DICE, FieldKind.LEVEL)
        or block.hit_dice != ONE_HIT_DIE,
        "ac": tokens.get(FieldKind.AC, FieldKind.ASCENDING_AC),
        "attacks": block.attacks is not DEFAULT_ATTACKS,
        "damage": not gives_only_a_number(tokens) and not _is_all_by_weapon(block),
        "morale": morale and morale.value[:1].isdigit(),
        "attack_bonus": block.attack_bonus is not None,
        "saves": block.saves,
    }
    return frozenset(name for name in given if not given[name])


def _is_all_by_weapon(block: StatBlock) -> bool:
    has_dice = any(attack.damage for routine in block.attacks for attack in routine)
    return not has_dice and with_weapon_dice(block.attacks) != block.attacks


def heading_of(tokens: Tokens) -> Heading:
    if field := tokens.get(FieldKind.NAME):
        return Heading(check_name(field.value))
    return read_heading(tokens.heading)


def fill(block: StatBlock, tokens: Tokens, heading: Heading) -> StatBlock:
    """`block`, with every figure that the text gives in place of its own."""
    if DAMAGE_ROLL.search(heading.rest):
        loose = "" if ROOM_SIZE.search(heading.rest) else heading.rest
        tokens.leftovers.append(Leftover(loose, heading.rest))
    if field := tokens.get(FieldKind.ASCENDING_AC, FieldKind.AC):
        block = replace(block, ac=read_ac(tokens, field))
    block = _fill_size(block, tokens, heading)
    if field := tokens.get(FieldKind.SAVES):
        block = replace(block, saves=read_saves(tokens, field, block.hit_dice) or block.saves)
    if field := tokens.get(FieldKind.MORALE):
        block = replace(block, morale=read_morale(tokens, field) or block.morale)
    if field := tokens.get(FieldKind.MOVE):
        block = replace(block, move=read_move(tokens, field))
    if (bonus := read_attack_bonus(tokens)) is not None:
        block = replace(block, attack_bonus=bonus)
    routines = read_routines(tokens)
    if routines is None and (loose := _take_loose_attacks(tokens)):
        routines = read_attacks(loose)
    notes = dict.fromkeys([block.special, *(leftover.note for leftover in tokens.leftovers)])
    return replace(
        block,
        attacks=block.attacks if routines is None else routines,
        special=_sentences([note for note in notes if re.search(r"\w", note)]),
    )


def _fill_size(block: StatBlock, tokens: Tokens, heading: Heading) -> StatBlock:
    """Hit Dice and hit points, which stand in for each other."""
    field, points = (
        tokens.get(FieldKind.HIT_DICE, FieldKind.LEVEL),
        tokens.get(FieldKind.HIT_POINTS),
    )
    size = read_hit_dice(tokens, field) if field else None
    if tag := heading.class_tag or _take_loose_class(tokens):
        as_class = size_of_class(tag)
        size = replace(size, saves=size.saves or as_class.saves) if size else as_class
    hp = size.hp if size else ""
    if points:
        hp = points.value
    if roll := ROLL.match(hp):  # "HP 3d8 (13)"
        size = size or Size(hit_dice_of_roll(roll[1]))
        hp = f"{roll[2]}{hp[roll.end() :]}" if roll[2] else ""
    elif points and not hp:
        raise Refusal(f"“{points.label}” needs a number after it.")
    if size:
        # What a bestiary entry printed for its own Hit Dice doesn't hold for others.
        bonus = size.attack_bonus and check_bonus(size.attack_bonus)
        block = replace(block, hit_dice=size.hit_dice, hp=(), saves=size.saves, attack_bonus=bonus)
    if hp:
        count = heading.count
        fixed = count.minimum if count and count.minimum == count.maximum else None
        figures, rest = read_hit_points(hp, fixed)
        block = replace(block, hp=figures)
        if points:
            tokens.leave(points, rest)
    return block


def _take_loose_class(tokens: Tokens) -> str:
    """An unlabelled "F6" among the figures."""
    for i, leftover in enumerate(tokens.leftovers):
        if _is_terse(leftover) and (tag := LOOSE_CLASS.search(leftover.text)):
            rest = leftover.text.replace(tag[0], "").strip(" ,")
            tokens.leftovers[i] = Leftover(rest, rest)
            return tag[0]
    return ""


def _take_loose_attacks(tokens: Tokens) -> str:
    """Unlabelled attacks among the figures, as in "HD 2 AC 7 spear d6"."""
    loose = [
        leftover
        for leftover in tokens.leftovers
        if _is_terse(leftover) and DAMAGE_ROLL.search(leftover.text) and leftover.text[0] != "("
    ]
    tokens.leftovers = [leftover for leftover in tokens.leftovers if leftover not in loose]
    return ", ".join(leftover.text for leftover in loose)


def _is_terse(leftover: Leftover) -> bool:
    return len(leftover.text.split()) <= MAX_LOOSE_WORDS and not re.search(r"[.:]", leftover.text)


def _sentences(notes: list[str]) -> str:
    ended = [note if note.endswith((".", ":", "!")) else f"{note};" for note in notes[:-1]]
    return " ".join(ended + notes[-1:])
