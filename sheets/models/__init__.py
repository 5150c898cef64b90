from sheets.models.adventurer import Adventurer
from sheets.models.barbarian import Barbarian
from sheets.models.black_gates import Gates
from sheets.models.creature import Creature, Effect, Statistics, Wound
from sheets.models.curse import Beast, Curse
from sheets.models.employment import Employment
from sheets.models.item import Item, OwnWare, SpentHaul
from sheets.models.light import Light
from sheets.models.own_class import OwnAncestry, OwnClass
from sheets.models.portrait import Portrait
from sheets.models.resisted import Resisted
from sheets.models.skill import Knack
from sheets.models.trait import OwnTrait

__all__ = [
    "Adventurer",
    "Barbarian",
    "Beast",
    "Creature",
    "Curse",
    "Effect",
    "Employment",
    "Gates",
    "Item",
    "Knack",
    "Light",
    "OwnAncestry",
    "OwnClass",
    "OwnTrait",
    "OwnWare",
    "Portrait",
    "Resisted",
    "SpentHaul",
    "Statistics",
    "Wound",
]
