"""Putting a stat block together from its fields, and saying what is left over and unsure."""

import re
from dataclasses import dataclass, replace
from functools import partial

from encounters.bestiary.statblocks.armour import read_ac
from encounters.bestiary.statblocks.attacks import read_routines
from encounters.bestiary.statblocks.details import with_details
from encounters.bestiary.statblocks.figures import read_attack_bonus, read_morale, read_move
from encounters.bestiary.statblocks.heading import Heading, read_heading
from encounters.bestiary.statblocks.hit_dice import read_size
from encounters.bestiary.statblocks.hit_points import read_band
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.loose_attacks import may_hide_an_attack
from encounters.bestiary.statblocks.saves import read_saves
from encounters.bestiary.statblocks.spells import FoundSpells
from encounters.bestiary.statblocks.tidy import tidy
from encounters.bestiary.statblocks.tokens import Tokens
from rules.damage_by_weapon import with_weapon_dice
from rules.dice import Expression
from rules.monsters import DEFAULT_ATTACKS, ONE_HIT_DIE
from rules.refusal import Refusal
from rules.stat_block import StatBlock

NAMELESS = "Monster"
HAS_A_FIGURE = re.compile(r"[\d½¼]")


@dataclass(frozen=True)
class ParsedMonster:
    block: StatBlock
    count: Expression | None
    derived: frozenset[str]  # The block's fields, or "damage", that the text didn't give as such.


def read(text: str, spells: FoundSpells) -> ParsedMonster:
    """Read one pasted monster. Raises `Question` if it is ambiguous, and `Refusal` if it is none.

    `spells` are those of the tidied text.
    """
    tidied = tidy(text)
    tokens = Tokens(tidied, spells.masked[: len(tidied)])
    heading = read_heading(tokens, text)
    sized = tokens.get(FieldKind.HIT_DICE, FieldKind.HIT_POINTS)
    armoured = tokens.get(FieldKind.AC, FieldKind.ASCENDING_AC)
    if not sized and not (armoured and (tokens.get(FieldKind.LEVEL) or heading.class_tag)):
        raise Refusal("There are no Hit Dice or hit points here, so it isn't a stat block.")
    as_printed = re.search(re.escape(heading.name).replace("'", "['’]"), text)
    name = as_printed[0] if as_printed else heading.name
    block = fill(StatBlock(name or NAMELESS, source=text.strip()), tokens, heading)
    derived = derived_in(block, tokens, heading)
    if tokens.problems and {"hit_dice", "ac"} <= derived and not block.hp:
        raise Refusal(tokens.problems[0])  # A blank template has labels, and nothing else.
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
    ac = tokens.read(read_ac, tokens.get(FieldKind.ASCENDING_AC, FieldKind.AC))
    morale = tokens.read(read_morale, tokens.get(FieldKind.MORALE))
    move = tokens.read(read_move, tokens.get(FieldKind.MOVE))
    if size := read_size(tokens, heading.class_tag):
        # What a bestiary entry printed for its own Hit Dice doesn't hold for others.
        block = replace(block, hp=(), attack_bonus=None, xp=None)
        block = replace(block, hit_dice=size.hit_dice, saves=size.saves)
    hp = tokens.read(partial(read_band, count=heading.count), tokens.get(FieldKind.HIT_POINTS))
    if size and hp and max(hp) > 12 * (size.hit_dice.whole_dice or 1) + size.hit_dice.modifier + 3:
        tokens.unsure.add("hp")  # More than even d12s could give.
    block = with_details(replace(block, hp=hp or block.hp), tokens, heading.count)
    saves = tokens.read(partial(read_saves, hit_dice=block.hit_dice), tokens.get(FieldKind.SAVES))
    routines, bonus = read_routines(tokens), read_attack_bonus(tokens)
    block = replace(
        block,
        ac=block.ac if ac is None else ac,
        morale=morale or block.morale,
        move=block.move if move is None else move,
        saves=saves or block.saves,
        attacks=block.attacks if routines is None else routines,
        attack_bonus=block.attack_bonus if bonus is None else bonus,
    )
    return _settle_account(block, tokens)


def _settle_account(block: StatBlock, tokens: Tokens) -> StatBlock:
    """What no reader took goes to the notes, and a figure in it casts doubt on its neighbour."""
    lost = [e for e in tokens.leftovers if HAS_A_FIGURE.search(e.text) or (e.beside and not e.text)]
    unsure = tokens.unsure | {each.beside for each in lost}
    if any(may_hide_an_attack(each, block.attacks is DEFAULT_ATTACKS) for each in tokens.leftovers):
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
