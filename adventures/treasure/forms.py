"""Correcting a hoard, naming a magic item, and sharing the haul."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from django import forms
from django.utils.html import escape

from adventures.models import RandomTable
from adventures.treasure.actions import Unidentified
from adventures.treasure.haul import Haul
from adventures.treasure.hoards import HoardLeft
from campaigns.forms.base import Form
from campaigns.forms.fields import Number, Read
from campaigns.models import Campaign
from rules.gear import Gear
from rules.gear.lists import LONGEST_THING
from rules.gear.wares import PriceList
from rules.treasure import rolling
from rules.treasure.rolling import ToRoll
from sheets import access, price_list
from sheets.forms.gear import LONGEST_LIST
from sheets.forms.sharing import SharesForm
from sheets.models import Creature

MOST_XP = 9_999_999


class HoardForm(Form):
    """A box for each thing, which is taken if it is ticked."""

    seen = forms.CharField(widget=forms.HiddenInput)
    only = forms.CharField(widget=forms.HiddenInput, required=False)
    to = forms.ChoiceField(
        required=False, error_messages={"invalid_choice": "They are no longer with the party."}
    )
    unidentified = forms.ChoiceField(
        label="Leave unidentified",
        choices={
            Unidentified.MAGIC.value: "Magic items",
            Unidentified.VALUABLES_TOO.value: "Magic and valuables",
            Unidentified.NOTHING.value: "Nothing",
        },
    )
    leave_the_rest = forms.BooleanField(
        label="Where I have written fewer, the rest stay here", required=False, initial=True
    )

    def __init__(self, data: Any, hoard: HoardLeft, campaign: Campaign, only: str) -> None:
        super().__init__(data, initial={"seen": hoard.token, "only": only})
        self.hoard, self.prices = hoard, price_list.of(campaign)
        self.party = {str(c.pk): c for c in access.friends(campaign) if not c.dead}
        takers = [("", "The party's stash"), *((pk, str(c)) for pk, c in self.party.items())]
        self.fields["to"].choices = takers  # type: ignore[attr-defined]
        read = partial(_read_line, prices=self.prices)
        for at, line in enumerate(hoard.lines):
            self.fields[f"take_{at}"] = forms.BooleanField(required=False, initial=True)
            # What is left where it is needn't be readable.
            is_taken = data is None or f"take_{at}" in data
            self.fields[f"line_{at}"] = Read(
                read if is_taken else str,
                required=False,
                initial=line.text,
                max_length=LONGEST_THING,
                help_text=escape(line.doubt),
            )
        self.fields["more"] = Read(
            read, label="Anything else", required=False, max_length=LONGEST_LIST
        )
        self.hint(more="1d4 gems, 2 magic items")

    @property
    def lines(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"take_{at}"], self[f"line_{at}"]) for at in range(len(self.hoard.lines))]

    @property
    def ticked(self) -> dict[int, list[Gear | ToRoll]]:
        places = (at for at in range(len(self.hoard.lines)) if self.cleaned_data[f"take_{at}"])
        return {at: self.cleaned_data[f"line_{at}"] or [] for at in places}

    @property
    def things(self) -> list[Gear | ToRoll]:
        ticked = [thing for things in self.ticked.values() for thing in things]
        return [*ticked, *(self.cleaned_data["more"] or [])]

    @property
    def left(self) -> dict[int, str]:
        """What stays of each line that is ticked."""
        if not self.cleaned_data["leave_the_rest"]:
            return dict.fromkeys(self.ticked, "")
        return {
            at: rolling.rest_of(self.hoard.lines[at].text, self.data.get(f"line_{at}", ""))
            for at in self.ticked
        }

    def clean(self) -> None:
        if not self.errors and not self.things:
            raise forms.ValidationError("Tick something for them to take.")


def _read_line(text: str, prices: PriceList) -> list[Gear | ToRoll]:
    return rolling.read_hoard([text], prices)


class MagicItemForm(Form):
    table = forms.ChoiceField(label="Or roll on", required=False)
    is_known = forms.BooleanField(label="The party knows what it is", required=False)

    rows = ("name", "table", "is_known")

    def __init__(self, data: Any, tables: Sequence[RandomTable], prices: PriceList) -> None:
        super().__init__(data)
        read = partial(rolling.read_things, prices=prices)
        self.fields["name"] = Read(read, label="What it is", required=False)
        self.hint(name="wand of fear (2d10 charges)")
        self.tables = {str(table.pk): table for table in tables}
        choices = [("", "No table"), *((pk, table.title) for pk, table in self.tables.items())]
        self.fields["table"].choices = choices  # type: ignore[attr-defined]
        if not tables:
            del self.fields["table"]

    def clean(self) -> None:
        named, table = self.cleaned_data.get("name"), self.cleaned_data.get("table")
        if not self.errors and not (named or table):
            self.add_error("name", "Write what it is, such as “sword +1”.")
        elif named and table:
            self.add_error("name", "Write what it is or pick a table, and not both.")


class TownForm(SharesForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    counted = forms.MultipleChoiceField(required=False)
    more_xp = Number(-MOST_XP, MOST_XP, label="More XP, or less", required=False)
    divide = forms.BooleanField(label="Divide the haul's coins in the stash too", required=False)

    def __init__(
        self,
        data: Any,
        haul: Haul,
        party: Sequence[Creature],
        coin_terms: Mapping[Creature, Fraction],
    ) -> None:
        super().__init__(data, party, {c.pk for c in party if not c.away}, coin_terms)
        self.fields["counted"].choices = [(lot.key, "") for lot in haul.lots]  # type: ignore[attr-defined]
        self.hint(more_xp="0")

    @property
    def share_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.party]
