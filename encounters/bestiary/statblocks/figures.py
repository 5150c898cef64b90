"""The short fields: morale, attack bonus and movement."""

import re

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.refusal import Refusal

FEARLESS = 12
BONUSES = range(-20, 41)
MAX_MOVE = 60

MORALE = re.compile(r"(\d+)(?![\w%]|\.\d)")
# AD&D 2nd edition names its morale, and checks it on 2d10: "Steady (11-12)".
RATED = re.compile(r"[a-z ]+\((\d\d?)(?: ?- ?\d\d?)?\)", re.I)
# For each score out of 20, the score out of 12 that holds about as often.
OUT_OF_TWELVE = dict(enumerate((2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9, 9, 10, 10, 11, 12, 12), 2))
NEVER_CHECKS = re.compile(r"(?:n/?a|nil|none|never|fearless)\b|-$", re.I)
UNSTATED = re.compile(r"(?:by|as|see|varies|variable|special|n/?a|nil|none)\b|[-?]$", re.I)
BONUS = re.compile(r"([-+]? ?\d+)(?:n\b)?(?: ?[\[(]([-+]?\d+)[\])])?")
BONUS_IN_ATTACK = re.compile(r"(?:^|\()([-+]\d+)(?=,| to hit|(?<=^..) )")
# In place of attacks: "+3", "+2/+2" or "2 at +4".
ONLY_BONUSES = re.compile(r"(?:(\d+) (?:at |@ ?)?)?\(?([-+]\d+)((?:/[-+]\d+)*)\)?(?: to hit)?")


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
        readings = {f"Out of 20, as in AD&D: {scaled}": scaled, "It never flees: 12": FEARLESS}
        raise Question(
            f"Morale runs from 2 to {FEARLESS} here. What does “{field}” mean?",
            (
                Interpretation(label, tokens.rewrite({field: str(n)}))
                for label, n in readings.items()
            ),
        )
    if not match or not 2 <= int(match[1]) <= FEARLESS:
        raise Refusal(f"Morale runs from 2 to {FEARLESS}, so “{field}” can't be used.")
    tokens.leave(field, field.value[match.end() :])
    return int(match[1])


def read_attack_bonus(tokens: Tokens) -> int | None:
    field = tokens.get(FieldKind.BONUS, FieldKind.THAC0)
    if not field:
        attacks = tokens.get(FieldKind.ATTACKS)
        if attacks and (only := ONLY_BONUSES.fullmatch(attacks.value)):
            return check_bonus(int(only[2]))
        match = BONUS_IN_ATTACK.search(attacks.value) if attacks else None
        return check_bonus(int(match[1])) if match else None
    if UNSTATED.match(field.value):
        return None
    match = BONUS.match(field.value)
    if not match:
        raise Refusal(f"“{field}” needs a number, as in THAC0 17 or AB +2.")
    rest = field.value[match.end() :]
    tokens.leave(field, rest)
    if re.match(r" ?(?:to|-) ?\d", rest):  # A span for all sizes: the chosen size decides.
        return None
    figure = int(match[1].replace(" ", ""))
    if field.kind is FieldKind.BONUS:
        return check_bonus(figure)
    # "19 (17)" is two THAC0s, where "19 [0]" and "17 (+2)" give the bonus.
    printed = match[2] and ("[" in match[0] or match[2][0] in "+-0")
    return check_bonus(int(match[2]) if printed else 19 - figure)


def check_bonus(bonus: int) -> int:
    if bonus not in BONUSES:
        scale = f"{BONUSES[0]} to {BONUSES[-1]:+}"
        raise Refusal(f"An attack bonus of {bonus:+} is off the scale, which runs from {scale}.")
    return bonus


def read_move(tokens: Tokens, field: Field) -> str:
    # Terse blocks put unlabelled attacks after the move.
    attack = re.search(r"(?:, [^,]*?| )\b\d*d\d", field.value)
    end = min(attack.start() if attack else len(field.value), MAX_MOVE)
    tokens.leave(field, field.value[end:])
    return field.value[:end]
