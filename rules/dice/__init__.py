"""Dice notation, and the sources that rules roll from."""

from rules.dice.asks import Ask, Faces, Stated, Total, Typed
from rules.dice.expressions import BadDice, Expression, Face, Rolled, roll_many
from rules.dice.notation import parse
from rules.dice.sources import Dice, DiceNeeded, RandomDice, ScriptedDice, TableDice, Throw

__all__ = [
    "Ask",
    "BadDice",
    "Dice",
    "DiceNeeded",
    "Expression",
    "Face",
    "Faces",
    "RandomDice",
    "Rolled",
    "ScriptedDice",
    "Stated",
    "TableDice",
    "Throw",
    "Total",
    "Typed",
    "parse",
    "roll_many",
]
