from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameRow
from campaigns.models.campaign import WAYS_OF_CASTING
from rules import spell_slots, words
from rules.magic_dice import DOOMS, MOST_DICE
from rules.refusal import Refusal
from sheets import validators
from sheets.models import Creature
from sheets.models.creature import override
from sheets.validators import between

UNARCHIVED = models.Q(archived=False)


def readable_slots(text: str) -> None:
    try:
        spell_slots.read_slots(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


class OfACaster(GameRow):
    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")

    class Meta:
        abstract = True

    @property
    def secret(self) -> bool:
        return self.creature.is_monster


class Spellbook(OfACaster):
    """Where a caster stands today. It is made when there is first something to record."""

    given = models.BooleanField(
        "has a spellbook", default=False, help_text="Magic-Users and Elves always have one."
    )
    # Empty for the campaign's (H12).
    way = models.CharField("casts by", max_length=12, blank=True, choices=WAYS_OF_CASTING)
    level = override("caster level", 1, 40)
    # Today's Words, or a wizard's spells in mind, are settled.
    memorised_today = models.BooleanField(default=False)

    slots = models.CharField(
        "spell slots",
        max_length=40,
        blank=True,
        validators=[readable_slots],
        help_text="By spell level, such as 2/2/1.",
    )
    slots_used = models.JSONField(default=list, editable=False)
    # Each is a `rules.memorising.Slot`.
    memorised = models.JSONField(default=list, editable=False)
    innate = models.BooleanField("a rest brings the same spells back", default=False)

    school = models.CharField(max_length=60, blank=True)
    magic_dice = override("magic dice", 0, MOST_DICE)
    dice_spent = models.SmallIntegerField(default=0, validators=between(0, MOST_DICE))
    dooms = models.SmallIntegerField("dooms met", default=0, validators=between(0, DOOMS))

    inseparable = (("slots", "slots_used", "memorised"),)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["creature"], condition=UNARCHIVED, name="one_book_each")
        ]

    def __str__(self) -> str:
        return f"{self.creature}'s spellbook"


class Word(OfACaster):
    text = models.CharField(max_length=words.LONGEST_WORD)
    # A crossed-off Word is still one of the day's, which is what "same as yesterday" repeats.
    memorised = models.BooleanField(default=False)
    crossed_off = models.BooleanField(default=False)

    inseparable = (("memorised", "crossed_off"),)

    def __str__(self) -> str:
        return self.text


class Spell(OfACaster):
    """A spell in a book, or one that a cleric has besides the cleric's list."""

    name = models.CharField(max_length=80)
    level = models.SmallIntegerField(validators=between(1, spell_slots.HIGHEST_SPELL))
    # Slots and magic dice each keep their own book.
    way = models.CharField(max_length=12, default="slots", editable=False)
    # Its key in the spell list. Without one it is a bare name, on which the GM rules.
    key = models.CharField(max_length=60, blank=True, editable=False)
    stays_bare = models.BooleanField("isn't the listed spell of a like name", default=False)
    # What a bare name starts with, until there is a ruling.
    effects = models.JSONField(null=True, blank=True, validators=[validators.effects])
    in_mind = models.BooleanField("held in mind", default=False)

    def __str__(self) -> str:
        return self.name


class WordList(GameRow):
    """The campaign's own table to roll Words on."""

    text = models.TextField("Words", blank=True)

    writing = ("text", "archived")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=UNARCHIVED, name="one_word_list")
        ]

    def __str__(self) -> str:
        return "Word list"
