"""Putting a stat block together from its fields, and saying what is left over and unsure."""

import re
from dataclasses import dataclass, replace
from functools import partial

from encounters.bestiary.abilities import with_abilities
from encounters.bestiary.statblocks.armour import read_ac
from encounters.bestiary.statblocks.attacks import looks_like_an_attack, read_routines
from encounters.bestiary.statblocks.details import with_details
from encounters.bestiary.statblocks.figures import (
    BONUSES,
    read_attack_bonus,
    read_morale,
    read_move,
)
from encounters.bestiary.statblocks.heading import Heading, read_heading
from encounters.bestiary.statblocks.hit_dice import (
    Size,
    hit_dice_of_roll,
    read_hit_dice,
    size_of_class,
)
from encounters.bestiary.statblocks.hit_points import ROLL, read_band
from encounters.bestiary.statblocks.labels import CLASS_TAG, FieldKind
from encounters.bestiary.statblocks.phrases import BLOWS
from encounters.bestiary.statblocks.saves import read_saves
from encounters.bestiary.statblocks.spells import FoundSpells, find_spells
from encounters.bestiary.statblocks.tidy import tidy
from encounters.bestiary.statblocks.tokens import Field, Leftover, Tokens
from rules.damage_by_weapon import with_weapon_dice
from rules.dice import Expression
from rules.monsters import DEFAULT_ATTACKS, ONE_HIT_DIE, StatBlock
from rules.refusal import Refusal

NAMELESS = "Monster"
LOOSE_CLASS = re.compile(rf"(?<![\w(]){CLASS_TAG}")
HAS_A_FIGURE = re.compile(r"[\d½¼]")


@dataclass(frozen=True)
class ParsedMonster:
    block: StatBlock
    count: Expression | None
    derived: frozenset[str]  # The block's fields, or "damage", that the text didn't give as such.


def read_block(text: str) -> StatBlock:
    return with_abilities(read(text).block)


def read(text: str, spells: FoundSpells | None = None) -> ParsedMonster:
    """Read one pasted monster. Raises `Question` if it is ambiguous, and `Refusal` if it is none.

    `spells` are those of the tidied text, if the caller has already looked for them.
    """
    tidied = tidy(text)
    spells = spells or find_spells(tidied)
    tokens = Tokens(tidied, spells.masked[: len(tidied)])
    heading = read_heading(tokens, text)
    sized = tokens.get(FieldKind.HIT_DICE, FieldKind.HIT_POINTS)
    armoured = tokens.get(FieldKind.AC, FieldKind.ASCENDING_AC)
    if not sized and not (armoured and (tokens.get(FieldKind.LEVEL) or heading.class_tag)):
        raise Refusal("There are no Hit Dice or hit points here, so it isn't a stat block.")
    block = fill(StatBlock(heading.name or NAMELESS, source=text.strip()), tokens, heading)
    derived = derived_in(block, tokens, heading)
    if tokens.problems and {"hit_dice", "ac"} <= derived and not block.hp:
        raise tokens.problems[0]  # A blank template has labels, and nothing else.
    return ParsedMonster(spells.given_to(block), heading.count, derived)


def derived_in(block: StatBlock, tokens: Tokens, heading: Heading) -> frozenset[str]:
    morale = tokens.get(FieldKind.MORALE)
    has_dice = any(attack.damage for routine in block.attacks for attack in routine)
    given = {
        "name": heading.name,
        "hit_dice": block.hit_dice is not ONE_HIT_DIE,
        "ac": tokens.get(FieldKind.AC, FieldKind.ASCENDING_AC) and "ac" not in tokens.derived,
        "attacks": block.attacks is not DEFAULT_ATTACKS,
        "damage": "damage" not in tokens.derived
        and (has_dice or with_weapon_dice(block.attacks) == block.attacks),
        "morale": morale and morale.value[:1].isdigit() and "morale" not in tokens.derived,
        "attack_bonus": block.attack_bonus is not None,
        "saves": block.saves,
    }
    return frozenset(name for name in given if not given[name])


def fill(block: StatBlock, tokens: Tokens, heading: Heading) -> StatBlock:
    """`block`, with every figure that the text gives in place of its own."""
    if field := tokens.get(FieldKind.ASCENDING_AC, FieldKind.AC):
        ac = tokens.attempt(field, partial(read_ac, tokens, field))
        block = block if ac is None else replace(block, ac=ac)
    if field := tokens.get(FieldKind.MORALE):
        morale = tokens.attempt(field, partial(read_morale, tokens, field))
        block = replace(block, morale=morale or block.morale)
    if field := tokens.get(FieldKind.MOVE):
        block = replace(block, move=read_move(tokens, field))
    block = with_details(_fill_size(block, tokens, heading), tokens, heading.count)
    if field := tokens.get(FieldKind.SAVES):
        block = replace(block, saves=read_saves(tokens, field, block.hit_dice) or block.saves)
    for field in filter(None, map(tokens.get, (FieldKind.THAC0, FieldKind.BONUS))):
        bonus = tokens.attempt(field, partial(read_attack_bonus, tokens, field))
        tokens.bonuses[:0] = [] if bonus is None else [bonus]
    block = _fill_attacks(block, tokens)
    return _settle_account(block, tokens)


def _fill_size(block: StatBlock, tokens: Tokens, heading: Heading) -> StatBlock:
    """Hit Dice and hit points, which stand in for each other."""
    field = tokens.get(FieldKind.HIT_DICE, FieldKind.LEVEL)
    points = tokens.get(FieldKind.HIT_POINTS)
    if (level := tokens.get(FieldKind.LEVEL)) and level is not field:
        tokens.leftovers.append(Leftover(level.value.lstrip("0123456789, "), str(level)))
    size = tokens.attempt(field, partial(read_hit_dice, tokens, field)) if field else None
    if tag := heading.class_tag or _take_loose_class(tokens):
        as_class = size_of_class(tag)
        size = replace(size, saves=size.saves or as_class.saves) if size else as_class
    hp = points.value if points else size.hp if size else ""
    if points and (roll := ROLL.match(hp)):  # "HP 3d8 (13)"
        size = size or tokens.attempt(points, lambda: Size(hit_dice_of_roll(roll[1])))
        hp = f"{roll[2]}{hp[roll.end() :]}" if roll[2] else ""
        tokens.leave(points, "" if hp else points.value[roll.end() :])
    elif points and not hp:
        tokens.problems.append(Refusal(f"“{points.label}” needs a number after it."))
    if size:
        # What a bestiary entry printed for its own Hit Dice doesn't hold for others.
        block = replace(
            block, hit_dice=size.hit_dice, hp=(), saves=size.saves, attack_bonus=None, xp=None
        )
    if hp:
        points = points or Field(FieldKind.HIT_POINTS, "hp", hp, 0, 0)
        band = tokens.attempt(points, partial(read_band, tokens, points, hp, heading.count))
        block = replace(block, hp=band or ())
    return block


def _take_loose_class(tokens: Tokens) -> str:
    """An unlabelled "F6" among the figures."""
    for i, leftover in enumerate(tokens.leftovers):
        if tag := LOOSE_CLASS.search(leftover.text):
            rest = leftover.text.replace(tag[0], "").strip(" ,")
            tokens.leftovers[i] = replace(leftover, text=rest, note=rest)
            return tag[0]
    return ""


def _fill_attacks(block: StatBlock, tokens: Tokens) -> StatBlock:
    given = [tokens.get(FieldKind.ATTACKS), tokens.get(FieldKind.DAMAGE)]
    loose = [each.text for each in tokens.leftovers if looks_like_an_attack(each.text)]
    said = "; ".join([*map(str, filter(None, given)), *loose])
    routines = tokens.attempt(
        Field(FieldKind.ATTACKS, "", said, 0, 0), partial(read_routines, tokens)
    )
    if routines is not None:
        block = replace(block, attacks=routines)
    bonuses = [bonus for bonus in tokens.bonuses if bonus in BONUSES]
    if len(set(bonuses)) > 1 or bonuses != tokens.bonuses:
        tokens.lose("To hit " + " or ".join(f"{n:+}" for n in tokens.bonuses), "attack_bonus")
    return replace(block, attack_bonus=bonuses[0]) if bonuses else block


def _settle_account(block: StatBlock, tokens: Tokens) -> StatBlock:
    """What no reader took goes to the notes, and a figure in it casts doubt on its neighbour."""
    lost = [e for e in tokens.leftovers if HAS_A_FIGURE.search(e.text) or (e.beside and not e.text)]
    unsure = tokens.unsure | {each.beside for each in lost}
    unarmed = block.attacks is DEFAULT_ATTACKS
    for each in tokens.leftovers:
        if looks_like_an_attack(each.text) or (
            unarmed and (BLOWS.search(each.text) or re.search(r"\b\d*d\d", each.note))
        ):
            unsure.add("attacks")
    retyped = {kind.fills for kind in tokens.fields}
    notes = dict.fromkeys([block.special, *(leftover.note for leftover in tokens.leftovers)])
    return replace(
        block,
        special=_sentences([note for note in notes if re.search(r"\w", note)]),
        leftovers=tuple(dict.fromkeys(each.note for each in lost)),
        unsure=(block.unsure - retyped) | (unsure - {""}),
    )


def _sentences(notes: list[str]) -> str:
    ended = [note if note.endswith((".", ":", "!")) else f"{note};" for note in notes[:-1]]
    return " ".join(ended + notes[-1:])
