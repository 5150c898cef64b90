"""When a monster in a forecast uses its breath or its gaze, and on whom."""

from math import ceil

from rules.combat.battle import Battle
from rules.combat.declarations import DeclaredAction, Intent, Squad
from rules.combat.special_attacks import has_done_its_worst, uses_left
from rules.dice import Dice
from rules.effects import Aim
from rules.forecast.spell_tactics import MOST_IN_AN_AREA

IN_WORDS = (
    "A monster opens with its breath or its gaze, and then uses it in half of the rounds while it "
    "can. One that costs it no attack is used in every round, unless it is limited."
)


def choose(battle: Battle, squad: Squad, dice: Dice) -> Intent | None:
    """None if they just attack."""
    members = battle.standing(squad.members)
    for special in members[0].special_attacks if members else ():
        if uses_left(members[0], special) == 0:
            continue
        is_free = special.strikes_too and not special.uses
        if not is_free and battle.round > 1 and dice.roll("", 2) == (2,):
            continue
        foes = [
            foe.id
            for foe in battle.fighters.values()
            if foe.side != members[0].side and foe.fighting
            if not has_done_its_worst(special, foe)
        ]
        caught = len(members)
        if special.effects.aimed_at == Aim.AREA or not special.effects.most:
            caught = min(ceil(len(foes) / 2), MOST_IN_AN_AREA)
        if foes:
            return Intent(
                DeclaredAction.SPECIAL, targets=tuple(foes[:caught]), special=special.name
            )
    return None
