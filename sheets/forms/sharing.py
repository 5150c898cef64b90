from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML
from django import forms
from django.utils.html import escape

from campaigns.forms.base import Form
from campaigns.forms.fields import Number, Read
from rules.coins import COINS
from rules.gear.things import MOST
from rules.refusal import Refusal
from sheets.actions.sharing import Division
from sheets.models import Creature

ABOUT_SHARES = "Shares, such as 1, 1/2 or 0, are kept for next time. Hirelings earn half their XP."
MOST_FIGHTS_NAMED = 10


def _share(text: str) -> Fraction:
    text = text.replace("½", ".5").replace(",", ".")
    try:
        share = Fraction(text) if len(text) < 8 and "e" not in text.lower() else Fraction(-1)
    except (ValueError, ZeroDivisionError):
        share = Fraction(-1)
    if not 0 <= share <= 100:
        raise Refusal("A share is a number such as 1, 0.5 or 0.")
    return share


def _who_takes_less(party: Sequence[Creature], coin_terms: Mapping[Creature, Fraction]) -> str:
    told = []
    for part, words in ((0, "No coin"), (Fraction(1, 2), "Half coin")):
        if names := [str(each) for each in party if coin_terms.get(each) == part]:
            told.append(f"{words} otherwise for {', '.join(names)}.")
    return " ".join(told)


class SharesForm(Form):
    """Who takes what share."""

    coin_for_all = forms.BooleanField(label="Hirelings take coin in full this time", required=False)
    many_levels = forms.BooleanField(label="This may give more than one level", required=False)

    def __init__(
        self,
        data: Any,
        party: Sequence[Creature],
        present: set[int],
        coin_terms: Mapping[Creature, Fraction],
    ) -> None:
        """`coin_terms` has those who take less of the coin than their share, and what part."""
        self.party = {f"share_{creature.pk}": creature for creature in party}
        self.present, self.coin_terms = present, coin_terms
        initial = {name: c.share if c.pk in present else 0 for name, c in self.party.items()}
        super().__init__(data, initial=initial)
        self.fields |= {
            name: Read(_share, label=str(c), required=False) for name, c in self.party.items()
        }
        if otherwise := _who_takes_less(party, coin_terms):
            self.fields["coin_for_all"].help_text = escape(otherwise)
        else:
            del self.fields["coin_for_all"]

    @property
    def shares(self) -> dict[Creature, Fraction]:
        return {c: share for name, c in self.party.items() if (share := self.cleaned_data[name])}

    @property
    def division(self) -> Division:
        shares = self.shares
        terms = {} if self.cleaned_data.get("coin_for_all") else self.coin_terms
        return Division(
            shares,
            {creature: share * terms.get(creature, 1) for creature, share in shares.items()},
            # Those who aren't here start at 0, which is no choice of the GM's to be kept.
            left_out=[c for c in self.party.values() if c.pk in self.present and c not in shares],
            one_level_at_most=not self.cleaned_data["many_levels"],
        )

    def clean(self) -> None:
        if not self.errors and not self.shares:
            raise forms.ValidationError("Give someone a share.")


class SharingForm(SharesForm):
    """XP and coins that the GM types."""

    xp = Number(0, 9_999_999, label="XP for monsters and deeds", required=False)
    stashed = forms.BooleanField(label="These coins are in the stash now", required=False)
    # What the fights owed when it was opened.
    owed = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: Any,
        party: Sequence[Creature],
        present: set[int],
        owed: Sequence[tuple[str, int]],
        coin_terms: Mapping[Creature, Fraction],
    ) -> None:
        super().__init__(data, party, present, coin_terms)
        self.owed_now = sum(xp for _, xp in owed)
        self.initial.update(xp=self.owed_now or None, owed=self.owed_now)
        self.fields |= {coin: Number(0, MOST, label=coin, required=False) for coin in COINS}
        fights = "".join(f"{name}, {xp:,} XP. " for name, xp in owed[:MOST_FIGHTS_NAMED])
        if earlier := owed[MOST_FIGHTS_NAMED:]:
            fights += f"{len(earlier):,} earlier, {sum(xp for _, xp in earlier):,} XP. "
        about_coins = "Coins add 1 XP for each gp, unless they are the stash's and have given it."
        self.fields["xp"].help_text = escape(fights + about_coins)
        coins, shares = " ".join(COINS), " ".join(self.party)
        self.rows = ("xp", coins, "stashed", shares, "coin_for_all", "many_levels")

    @property
    def helper(self) -> FormHelper:
        helper = super().helper
        about_shares = HTML(f'<p class="form-text mt-0 mb-2">{ABOUT_SHARES}</p>')
        helper.layout.insert(self.rows.index(" ".join(self.party)) + 1, about_shares)
        return helper

    @property
    def coins(self) -> dict[str, int]:
        return {coin: count for coin in COINS if (count := self.cleaned_data[coin])}

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if not self.coins and not self.cleaned_data["xp"]:
            self.add_error("xp", "There is nothing to share: give some XP or some coins.")
        elif self.cleaned_data["xp"] and (self.cleaned_data["owed"] or 0) > self.owed_now:
            self.add_error("xp", "Some of this XP has just been shared. Cancel, and look again.")
