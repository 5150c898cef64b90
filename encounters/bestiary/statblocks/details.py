"""What a module prints besides the fighting figures: XP, number appearing and treasure type."""

import re
from dataclasses import replace
from functools import partial
from statistics import mean

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.dice import Expression
from rules.refusal import Refusal
from rules.stat_block import StatBlock

MAX_XP = 1_000_000
MAX_APPEARING = 60
MAX_TREASURE = 120

AMOUNT = r"(?:\d{1,3}(?:[,.]\d{3}|(?<!\d{3}) \d{3})++|\d++)(?![d%]|\.\d)"
XP = re.compile(
    rf"(?P<amounts>{AMOUNT}(?:, {AMOUNT}(?! ?[^\W\d]))*)(?: ?xp)?"
    r"(?: ?\+ ?(?P<per_hp>\d+) ?(?:/|per) ?(?:hp|hit point))?"
    r"(?: ?\(?(?:(?P<each>ea(?:ch)?|apiece|per \w+)"
    r"|(?P<total>(?:in )?total|in all|for (?:all|the \w+)))\b\.?\)?)?",
    re.I,
)
LEVEL_FIRST = re.compile(r"[^/]{1,6}/ ?")  # The 6 of "CL/XP 6/400".
UNSTATED = re.compile(r"(?:varies|variable|special|see|by|n/?a|nil|none)\b\D*$|[-?]?$", re.I)


def with_details(block: StatBlock, tokens: Tokens, count: Expression | None) -> StatBlock:
    if field := tokens.get(FieldKind.XP):
        block = replace(block, xp=tokens.read(partial(_read_xp, block=block, count=count), field))
    if field := tokens.get(FieldKind.APPEARING):
        block = replace(block, appearing=_as_printed(tokens, field, MAX_APPEARING))
    if field := tokens.get(FieldKind.TREASURE):
        block = replace(block, treasure=_as_printed(tokens, field, MAX_TREASURE))
    return block


def _read_xp(
    tokens: Tokens, field: Field, block: StatBlock, count: Expression | None
) -> int | None:
    """What each one is worth."""
    level = LEVEL_FIRST.match(field.value) if "/" in field.label else None
    value = field.value[level.end() :] if level else field.value
    if UNSTATED.match(value):
        return None
    found = XP.match(value)
    if not found:
        raise Refusal(f"“{field}” needs a number, as in XP 25.")
    amounts = [int(re.sub(r"\D", "", amount)) for amount in found["amounts"].split(", ")]
    xp = mean(amounts)  # Old modules give each of a band its own.
    if found["per_hp"]:
        xp += int(found["per_hp"]) * float(
            mean(block.hp) if block.hp else block.hit_dice.hit_points.mean
        )
    if found["total"] or "total" in field.label.lower():
        band = count.minimum if count else len(block.hp) or 1
        if band < 1 or (count and count.maximum != band):
            raise Refusal(f"“{field}” can't be shared among {count}. Give each one's.")
        xp /= band
    if xp > MAX_XP:
        raise Refusal(f"XP runs up to {MAX_XP:,}, so “{field}” can't be used.")
    if xp != round(xp) or len(set(amounts)) > 1 or (found["per_hp"] and not block.hp):
        tokens.lose(str(field), "xp")
    tokens.leave(field, value[found.end() :])
    return round(xp)


def _as_printed(tokens: Tokens, field: Field, longest: int) -> str:
    if len(field.value) > longest:
        tokens.keep(str(field))
    return field.value[:longest].strip()
