from typing import Any

from django.core.validators import validate_slug
from django.db import models

from campaigns.models import GameRow
from rules.abilities import AVERAGE, short
from rules.classes import CLASSES
from rules.classes.definitions import HIGHEST_LEVEL, MOST_XP
from sheets.models.creature import Creature, override
from sheets.models.own_class import LONGEST_KEY, OwnAncestry, OwnClass
from sheets.validators import between


def _score(ability: str) -> Any:
    return models.SmallIntegerField(short(ability), default=AVERAGE, validators=between(1, 25))


def _modifier(ability: str) -> Any:
    return override(f"{short(ability)} modifier", -9, 9)


def class_choices() -> dict[str, str]:
    """The first migration names this."""
    return {key: each.name for key, each in CLASSES.items()}


class Adventurer(GameRow):
    class Step(models.TextChoices):
        """What a new character has still to settle, once they have a class."""

        KIT = "kit"
        DETAILS = "details", "Languages and alignment"
        PICTURE = "picture"

    creature = models.OneToOneField(Creature, models.RESTRICT, related_name="adventurer")
    character_class = models.CharField(
        "class",
        max_length=LONGEST_KEY,
        validators=[validate_slug],
        blank=True,
        help_text="A class's key. Empty between rolling abilities and choosing.",
    )
    title = models.CharField(
        "call the class",
        max_length=40,
        blank=True,
        help_text="Such as “Knight”. No figure changes.",
    )
    ancestry = models.CharField(max_length=40, blank=True)
    ancestry_key = models.CharField(
        max_length=LONGEST_KEY,
        validators=[validate_slug],
        blank=True,
        help_text="Whose traits they have. If empty, a shipped ancestry that the words above name.",
    )
    languages = models.CharField("other languages", max_length=200, blank=True)
    making = models.CharField("still to choose", max_length=12, blank=True, choices=Step)
    rerolled = models.BooleanField("has rerolled a score", default=False)
    alignment = models.CharField(max_length=40, blank=True)
    level = models.SmallIntegerField(default=1, validators=between(1, HIGHEST_LEVEL))
    xp = models.IntegerField("XP", default=0, validators=between(0, MOST_XP))
    xp_bonus = override("XP bonus, %", -100, 100)
    missile_bonus = override("to hit with missiles", -9, 9)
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

    inseparable = (
        ("character_class", "level", "hit_die_rolls", "drained"),
        ("ancestry", "ancestry_key"),
    )

    def __str__(self) -> str:
        return str(self.creature)

    def clean(self) -> None:
        if self.campaign_id:
            OwnClass.check_key(self.campaign_id, self.character_class, "character_class")
            OwnAncestry.check_key(self.campaign_id, self.ancestry_key, "ancestry_key")

    @property
    def secret(self) -> bool:
        return self.creature.secret
