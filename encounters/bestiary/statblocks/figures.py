"""The short fields: morale, attack bonus and movement."""

import re

from encounters.bestiary.statblocks.armour import is_basic_fantasy
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.refusal import Refusal

FEARLESS = 12
BONUSES = range(-20, 41)
MAX_MOVE = 60

MORALE = re.compile(r"(\d+)(?![\w%]|\.\d| %)")
# AD&D 2nd edition names its morale, and checks it on 2d10: "Steady (11-12)".
RATED = re.compile(r"[a-z ]+\((\d\d?)(?: ?- ?\d\d?)?\)", re.I)
# For each score out of 20, the score out of 12 that holds about as often.
OUT_OF_TWELVE = dict(enumerate((2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9, 9, 10, 10, 11, 12, 12), 2))
NEVER_CHECKS = re.compile(r"(?:n/?a|nil|none|never|fearless)\b|-$", re.I)
UNSTATED = re.compile(r"(?:by|as|see|varies|variable|special|n/?a|nil|none)\b|[-?]$", re.I)
BONUS = re.compile(r"([-+]? ?\d+)(?:n\b)?(?: ?[\[(]([-+]?\d+)[\])])?")
_WAYS = r"(?:fl(?:y|ying|ight)|swim\w*|climb\w*|burrow\w*|ft\.?|feet|normal|fast|slow)"
_SPEED = rf"(?:{_WAYS} ?)?\d++['\"]?(?: ?{_WAYS})?"
# Terse blocks put unlabelled attacks after the move.
MOVE_BEFORE_DICE = re.compile(
    rf"(?:{_SPEED}|{_WAYS})(?: ?\([^()]*\)|(?: ?/ ?|,? (?=\d+'|{_WAYS})){_SPEED}| {_WAYS})*"
    r"(?=,? .*(?:d\d|\d-\d))",
    re.I,
)


def read_morale(tokens: Tokens, field: Field) -> int | None:
    if (rated := RATED.match(field.value)) and int(rated[1]) in OUT_OF_TWELVE:
        tokens.keep(str(field))
        return OUT_OF_TWELVE[int(rated[1])]
    if NEVER_CHECKS.match(field.value):
        return FEARLESS
    if UNSTATED.match(field.value):
        tokens.leave(field, field.value)
        return None
    match = MORALE.match(field.value)
    if match and FEARLESS < int(match[1]) <= 20:
        scaled = OUT_OF_TWELVE[int(match[1])]
        answers = {f"Out of 20, as in AD&D: {scaled}": str(scaled), "It never flees: 12": "12"}
        raise tokens.ask(
            f"Morale runs from 2 to 12 here. What does “{field}” mean?", field, answers
        )
    if not match or not 2 <= int(match[1]) <= FEARLESS:
        raise Refusal(f"Morale runs from 2 to {FEARLESS}, so “{field}” can't be used.")
    tokens.leave(field, field.value[match.end() :])
    return int(match[1])


def read_attack_bonus(tokens: Tokens) -> int | None:
    """It may be printed in several places, which should agree."""
    own = [tokens.read(_read_bonus, tokens.get(k)) for k in (FieldKind.BONUS, FieldKind.THAC0)]
    printed = [bonus for bonus in (*own, *tokens.bonuses) if bonus is not None]
    usable = [bonus for bonus in printed if bonus in BONUSES]
    if len(set(printed)) > 1 or usable != printed:
        tokens.lose("To hit " + " or ".join(f"{bonus:+}" for bonus in printed), "attack_bonus")
    return usable[0] if usable else None


def _read_bonus(tokens: Tokens, field: Field) -> int | None:
    if UNSTATED.match(field.value):
        tokens.keep(str(field) if re.search(r"\d", field.value) else "")
        return None
    match = BONUS.match(field.value)
    if not match:
        raise Refusal(f"“{field}” needs a number, as in THAC0 17 or AB +2.")
    rest = field.value[match.end() :]
    if re.match(r" ?(?:to|-) ?\d", rest):  # A span for all sizes: the chosen size decides.
        tokens.keep(str(field))
        return None
    bonus = figure = int(match[1].replace(" ", ""))
    if field.kind is FieldKind.THAC0:
        # "19 (17)" is two THAC0s, where "19 [0]" and "17 (+2)" give the bonus.
        printed = match[2] and ("[" in match[0] or match[2][0] in "+-0")
        bonus = int(match[2]) if printed else 19 - figure
        rest = rest if printed else field.value[match.end(1) :].removeprefix("n")
    if bonus not in BONUSES:
        scale = f"{BONUSES[0]} to {BONUSES[-1]:+}"
        raise Refusal(f"An attack bonus of {bonus:+} is off the scale, which runs from {scale}.")
    tokens.leave(field, rest)
    return bonus


def read_move(tokens: Tokens, field: Field) -> str:
    before_dice = MOVE_BEFORE_DICE.match(field.value)
    end = min(before_dice.end() if before_dice else len(field.value), MAX_MOVE)
    tokens.leave(field, field.value[end:])
    move = field.value[:end]
    # Its 30' is B/X's 90' (30'), and nothing in the figure says so.
    if is_basic_fantasy(tokens) and "'" in move and "round" not in move:
        return f"{move} a round"
    return move
