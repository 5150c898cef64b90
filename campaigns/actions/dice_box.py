"""Any roll that no rule asks for."""

from campaigns.act import Act
from campaigns.log.lines import faces, good, harm, strong
from rules.dice import Expression

MOST_SHOWN = 30


def roll(act: Act, expression: Expression, written: str, *, secret: bool = False) -> None:
    rolled = expression.roll(act.dice, written)
    shown = faces(rolled) if len(rolled.faces) <= MOST_SHOWN else []
    if expression.is_chance:
        result = good("Success") if rolled.total else harm("Failure")
    else:
        result = strong(f"{rolled.total:,}")
    how = " in secret" if secret else ""
    act.say(f"{act.me.name} rolls {written}{how}: ", shown, " ", result, secret=secret)
