from typing import Any

from django.db import models

from campaigns.models import GameRow
from rules.abilities import AVERAGE, short
from rules.classes import CLASSES, CharacterClass
from rules.levels import HIGHEST_LEVEL, MOST_XP
from sheets.models.creature import Creature, override
from sheets.validators import between


def _score(ability: str) -> Any:
    return models.SmallIntegerField(short(ability), default=AVERAGE, validators=between(1, 25))


def _modifier(ability: str) -> Any:
    return override(f"{short(ability)} modifier", -9, 9)


def class_choices() -> dict[str, str]:
    return {key: each.name for key, each in CLASSES.items()}


class Adventurer(GameRow):
    creature = models.OneToOneField(Creature, models.RESTRICT, related_name="adventurer")
    character_class = models.CharField(
        "class",
        max_length=20,
        choices=class_choices,
        blank=True,
        help_text="Empty between rolling abilities and choosing.",
    )
    title = models.CharField(
        "call the class", max_length=40, blank=True, help_text="For a class of your own."
    )
    ancestry = models.CharField(max_length=40, blank=True)
    alignment = models.CharField(max_length=40, blank=True)
    level = models.SmallIntegerField(default=1, validators=between(1, HIGHEST_LEVEL))
    xp = models.IntegerField("XP", default=0, validators=between(0, MOST_XP))
    xp_bonus = models.SmallIntegerField("XP bonus, %", default=0, validators=between(-100, 100))
    next_level_xp = models.IntegerField(
        "XP for next level", null=True, blank=True, validators=between(0, MOST_XP)
    )
    cleaves = models.BooleanField(
        "attacks weak foes once per level", default=False, help_text="Fighters always do."
    )
    hit_die = override("hit die (sides)", 2, 20)
    # By level, where it was rolled here.
    hit_die_rolls = models.JSONField(default=dict, editable=False)
    # The XP lost with each level drained, the latest last.
    drained = models.JSONField(default=list, editable=False)

    strength = _score("strength")
    intelligence = _score("intelligence")
    wisdom = _score("wisdom")
    dexterity = _score("dexterity")
    constitution = _score("constitution")
    charisma = _score("charisma")
    strength_modifier = _modifier("strength")
    intelligence_modifier = _modifier("intelligence")
    wisdom_modifier = _modifier("wisdom")
    dexterity_modifier = _modifier("dexterity")
    constitution_modifier = _modifier("constitution")
    charisma_modifier = _modifier("charisma")

    inseparable = (("character_class", "level", "hit_die_rolls", "drained"),)

    def __str__(self) -> str:
        return str(self.creature)

    @property
    def secret(self) -> bool:
        return self.creature.secret

    @property
    def class_(self) -> CharacterClass:
        return CLASSES[self.character_class or "fighter"]
