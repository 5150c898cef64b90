"""A campaign's own classes and ancestries. Their columns are the shipped data files' fields."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.deconstruct import deconstructible

from campaigns.models import GameRow
from rules.abilities import ABILITIES, short
from rules.classes import KindOfMagic
from rules.classes.definitions import ANY_SCORE
from rules.classes.reading import BLANK_ANCESTRY, BLANK_CLASS, READERS, Fields
from rules.classes.shipped import ANCESTRY_FIELDS, CLASS_FIELDS
from rules.refusal import Refusal
from sheets.models.creature import override
from sheets.validators import between

LONGEST_KEY = 20
LONGEST_TEXT = 4000
KINDS_OF_MAGIC = {
    KindOfMagic.ARCANE.value: "Arcane, as a Magic-User",
    KindOfMagic.DIVINE.value: "Divine, as a Cleric",
}
REROLLS = {ability: short(ability) for ability in ABILITIES} | {ANY_SCORE: "Any one"}


@deconstructible
class Readable:
    """Accepts just the text that the rules can read as this field."""

    def __init__(self, field: str) -> None:
        self.field = field

    def __call__(self, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise ValidationError(f"That is over the limit of {LONGEST_TEXT:,} characters.")
        try:
            READERS[self.field](text)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Readable) and other.field == self.field


class OwnOrigin(GameRow):
    """It stands in for the shipped one of its key. Once archived, it serves those who have it."""

    key = models.SlugField(
        max_length=LONGEST_KEY,
        db_index=False,
        help_text="What sheets store. A shipped one's key, such as “elf”, takes its place.",
    )
    hidden = models.BooleanField(default=False, help_text="Not offered to new characters.")
    name = models.CharField(max_length=40)
    summary = models.CharField("in one line", max_length=120, blank=True)
    languages = models.CharField("languages besides Common", max_length=200, blank=True)
    dark_sight = override("sees in the dark, ft", 0, 999)
    missile_bonus = override("to hit with missiles", -9, 9)
    ac_against_large = override("better AC against large foes", 0, 9)
    shoots_on_the_move = models.BooleanField("shoots on the move with no penalty", default=False)
    immunities = models.CharField("immune to", max_length=200, blank=True)
    traits = models.TextField(
        "other traits",
        blank=True,
        validators=[Readable("traits")],
        help_text="One to a line: “Woodwise: never lost in a forest”.",
    )
    rolls = models.TextField(
        blank=True,
        validators=[Readable("rolls")],
        help_text="One to a line, with a chance for each level or from a level on: "
        "“Climb: 50%, 55%, 60%”, “Track (secret): 2-in-6, 3-in-6 from 5”. Only the GM sees a "
        "secret die. Listen, Secret door, Find trap and Force door better everyone's chance.",
    )

    blank: ClassVar[Fields]
    shipped: ClassVar[Mapping[str, Fields]]

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key"],
                name="one_%(class)s_to_a_key",
                violation_error_message="This campaign has one with that key, perhaps archived.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def check_key(cls, campaign_id: int, key: str, field: str) -> None:
        """For another row's `clean`, whose `field` holds one of these keys."""
        if not key or key in cls.shipped:
            return
        own = list(cls.everything.filter(campaign=campaign_id).values_list("key", flat=True))
        if key not in own:
            known = ", ".join(dict.fromkeys([*cls.shipped, *own]))
            raise ValidationError({field: f"There is no such key here. Use one of {known}."})

    @property
    def stands(self) -> bool:
        """An archived one gives way to the shipped one, if there is one."""
        return not (self.archived and self.key in self.shipped)

    @property
    def written(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.blank}


class OwnAncestry(OwnOrigin):
    reroll = models.CharField("score to reroll", max_length=12, blank=True, choices=REROLLS)

    blank = BLANK_ANCESTRY
    shipped = ANCESTRY_FIELDS

    class Meta(OwnOrigin.Meta):
        verbose_name = "ancestry"
        verbose_name_plural = "ancestries"


class OwnClass(OwnOrigin):
    icon = models.CharField(max_length=40, blank=True)
    hit_die = models.SmallIntegerField("hit die (sides)", default=6, validators=between(2, 20))
    flat_hit_points = models.SmallIntegerField(
        "HP a level after 9", default=0, validators=between(0, 20)
    )
    experience = models.TextField(
        "XP for level 2 onward",
        validators=[Readable("experience")],
        help_text="The last figure is for the top level.",
    )
    attack_and_saves = models.TextField(
        validators=[Readable("attack_and_saves")],
        help_text="A line for each level at which they change: the level, the attack bonus, "
        "then Death, Wands, Paralysis, Breath and Spells.",
    )
    prime_requisites = models.CharField(
        max_length=40,
        blank=True,
        validators=[Readable("prime_requisites")],
        help_text="“STR”, “INT and STR” or “DEX or STR”.",
    )
    minimums = models.CharField(
        "minimum scores",
        max_length=120,
        blank=True,
        validators=[Readable("minimums")],
        help_text="“CON 9, DEX 9”. They only advise.",
    )
    casting = models.CharField("magic", max_length=12, blank=True, choices=KINDS_OF_MAGIC)
    cleaves = models.BooleanField("attacks weak foes once per level", default=False)
    turns_undead = models.BooleanField(default=False)
    backstabs = models.BooleanField(default=False)
    keeps_back = models.BooleanField("keeps to the back", default=False)
    ancestry = models.SlugField(
        max_length=LONGEST_KEY,
        blank=True,
        db_index=False,
        help_text="The key of an ancestry that all of this class have.",
    )
    kit = models.TextField(
        "starting kit",
        blank=True,
        validators=[Readable("kit")],
        help_text="A line for each thing on the price list, the weapon first. “Sword or spear” "
        "takes the first that the gold allows. What follows an empty line is bought last.",
    )

    blank = BLANK_CLASS
    shipped = CLASS_FIELDS

    class Meta(OwnOrigin.Meta):
        verbose_name = "class"
        verbose_name_plural = "classes"

    def clean(self) -> None:
        if self.campaign_id:
            OwnAncestry.check_key(self.campaign_id, self.ancestry, "ancestry")
