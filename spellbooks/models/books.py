from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameRow
from rules import spell_slots, words
from rules.refusal import Refusal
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
        "has a book of Words", default=False, help_text="Magic-Users and Elves always have one."
    )
    level = override("caster level", 1, 40)
    memorised_today = models.BooleanField(default=False)
    slots = models.CharField(
        "spell slots",
        max_length=40,
        blank=True,
        validators=[readable_slots],
        help_text="By spell level, such as 2/2/1.",
    )
    slots_used = models.JSONField(default=list, editable=False)

    inseparable = (("slots", "slots_used"),)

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
    """A line of a by-the-book caster's list."""

    name = models.CharField(max_length=80)
    level = models.SmallIntegerField(validators=between(1, spell_slots.HIGHEST_SPELL))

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
