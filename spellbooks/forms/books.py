import re
from typing import Any

from django import forms

from campaigns.forms.base import EditForm
from campaigns.forms.fields import Ids, Number, Read, like
from campaigns.models import Member
from campaigns.models.campaign import WAYS_OF_CASTING
from rules.magic_dice import dice_at
from rules.refusal import Refusal
from rules.spell_slots import HIGHEST_SPELL, write_slots
from rules.words import read_words
from spellbooks.casters import Caster
from spellbooks.models import Spellbook, readable_slots
from spellbooks.ways.magic_dice import MagicDice
from spellbooks.ways.slots import Slots


class WordsForm(forms.Form):
    words = Read(
        read_words, max_length=50_000, error_messages={"required": "Type some Words first."}
    )


class RollForm(forms.Form):
    count = Number(1, 20, required=False)


class ChosenForm(forms.Form):
    word = Ids(required=False)


class MindForm(forms.Form):
    spell = Ids(required=False)


def _names(text: str) -> list[str]:
    names = {name.strip().casefold(): name.strip() for name in re.split(r"[,;\n]", text)}
    names.pop("", None)
    if not 0 < len(names) <= 50 or any(len(name) > 80 for name in names):
        raise Refusal("Give up to 50 spells' names, of 80 letters at most, with commas between.")
    return list(names.values())


class ListForm(forms.Form):
    level = Number(1, HIGHEST_SPELL, required=False)
    names = Read(_names, max_length=5000, error_messages={"required": "Name a spell first."})


class BookForm(EditForm):
    """It has only the boxes that matter to this caster."""

    given = like(Spellbook, "given")
    way = like(Spellbook, "way", choices=[("", "The table's way"), *WAYS_OF_CASTING.items()])
    level = like(Spellbook, "level")
    slots = like(Spellbook, "slots", validators=[readable_slots])
    innate = like(Spellbook, "innate")
    school = forms.ChoiceField(required=False)
    magic_dice = like(Spellbook, "magic_dice")
    dice_spent = like(Spellbook, "dice_spent")
    dooms = like(Spellbook, "dooms")
    rows = ("given", "way level", "slots", "innate", "school magic_dice", "dice_spent dooms")

    def __init__(self, data: Any, caster: Caster, me: Member) -> None:
        slots, dice = Slots(caster), MagicDice(caster)
        wanted = {
            "given": me.is_gm and (caster.book.given or not caster.has_a_book),
            "way": me.is_gm or caster.has_a_book or caster.is_divine,
            "level": True,
            "slots": bool(caster.book.slots) or slots.is_theirs or not caster.own_way,
            "innate": me.is_gm and slots.is_theirs,
            **dict.fromkeys(("school", "magic_dice"), dice.is_theirs),
            **dict.fromkeys(("dice_spent", "dooms"), dice.is_theirs and me.is_gm),
        }
        names = [name for name, is_wanted in wanted.items() if is_wanted]
        super().__init__(data, {name: getattr(caster.book, name) for name in names})
        if isinstance(school := self.fields.get("school"), forms.ChoiceField):
            schools = dice.spells.schools.values()
            school.choices = [("", "None yet"), *((each.key, each.name) for each in schools)]
        self.hint(
            level=caster.who.level,
            slots=write_slots(slots.natural_slots) or "none",
            magic_dice=dice_at(caster.level),
        )


def _tidy_list(text: str) -> str:
    words = read_words(text)
    if not 2 <= len(words) <= 1000:
        raise Refusal("A list to roll on has from 2 to 1,000 Words.")
    return ", ".join(words)


class WordListForm(EditForm):
    text = Read(
        _tidy_list,
        label="Words",
        required=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 8}),
        help_text="Lines, commas or a numbered table. Leave it empty for Wardrum's hundred.",
    )
