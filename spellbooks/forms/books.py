import re
from typing import Any

from django import forms

from campaigns.forms.base import EditForm
from campaigns.forms.fields import Ids, Number, Read, like
from campaigns.models import Member
from rules.refusal import Refusal
from rules.spell_slots import HIGHEST_SPELL
from rules.words import read_words
from spellbooks.casters import Caster
from spellbooks.models import Spellbook, readable_slots


class WordsForm(forms.Form):
    words = Read(
        read_words, max_length=50_000, error_messages={"required": "Type some Words first."}
    )


class RollForm(forms.Form):
    count = Number(1, 20, required=False)


class ChosenForm(forms.Form):
    word = Ids(required=False)


def _names(text: str) -> list[str]:
    names = {name.strip().casefold(): name.strip() for name in re.split(r"[,;\n]", text)}
    names.pop("", None)
    if not 0 < len(names) <= 50 or any(len(name) > 80 for name in names):
        raise Refusal("Give up to 50 spells' names, of 80 letters at most, with commas between.")
    return [name[0].upper() + name[1:] for name in names.values()]


class ListForm(forms.Form):
    level = Number(1, HIGHEST_SPELL)
    names = Read(_names, max_length=5000, error_messages={"required": "Name a spell first."})


class BookForm(EditForm):
    given = like(Spellbook, "given")
    level = like(Spellbook, "level")
    slots = like(Spellbook, "slots", validators=[readable_slots])
    rows = ("given", "level slots")

    def __init__(self, data: Any, caster: Caster, me: Member) -> None:
        names = ("level", "slots", "given") if me.is_gm else ("level", "slots")
        super().__init__(data, {name: getattr(caster.book, name) for name in names})
        self.hint(level=caster.who.level, slots="/".join(map(str, caster.natural_slots)) or "none")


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
