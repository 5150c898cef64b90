"""Foes on their way into a fight: the tracker's box, and its preview."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.forms.fields import Read
from campaigns.models import Campaign
from encounters.bestiary import monster_rows
from encounters.bestiary.forms import StatBlockForm
from encounters.bestiary.statblocks import Foes, plural, read_many_foes
from encounters.bestiary.statblocks.foes import check_count
from encounters.bestiary.statblocks.hit_points import read_hit_points
from encounters.models import Monster
from rules.dice import parse
from rules.refusal import Refusal
from rules.stat_block import StatBlock
from sheets.display.special import guesses, special_lines
from spellbooks.spell_list import spells

NOBODY = "Type who arrives, such as “8 goblins”, or paste a stat block."
DERIVED = {
    "name": "name",
    "hit_dice": "Hit Dice",
    "ac": "AC",
    "attacks": "attacks",
    "damage": "damage",
    "morale": "morale",
    "attack_bonus": "attack bonus",
    "saves": "saves",
}


class FoesForm(forms.Form):
    text = forms.CharField(error_messages={"required": NOBODY})
    # An answer to a question is the text again, made clear.
    answer = forms.CharField(required=False)
    side = forms.CharField(required=False)
    hidden = forms.BooleanField(required=False)


def _hit_points(text: str) -> tuple[int, ...]:
    hp, rest = read_hit_points(text, None)
    if rest.strip():
        raise Refusal("Give one figure for all, or one for each: 5, 9, 7.")
    return hp


class ArrivalForm(StatBlockForm):
    """One kind of foe as it was read, to be corrected."""

    count = Read(parse, label="How many")
    hp = Read(_hit_points, label="HP", required=False, max_length=2000)
    hidden = forms.BooleanField(label="Hidden from players", required=False)
    rows = ("name count", *StatBlockForm.rows[1:], "hidden")

    def __init__(self, data: Any, foes: Foes, campaign: Campaign, prefix: str) -> None:
        house = campaign.house
        figures = monster_rows.as_fields(foes.block)
        band = {"count": str(foes.count), "hp": ", ".join(map(str, foes.block.hp))}
        initial = figures | monster_rows.spell_fields(foes.block) | band | {"hidden": foes.hidden}
        super().__init__(
            data,
            initial,
            derived=foes.derived,
            house=house,
            spell_list=spells(campaign),
            prefix=prefix,
        )
        self.foes = foes
        self.stat_line = monster_rows.stat_line(monster_rows.preview_stats(figures, house), " · ")
        if foes.block.hp:
            self.stat_line += f" · HP {band['hp']}"
        if foes.block.xp is not None:
            self.stat_line += f" · {foes.block.xp:,} XP"
        self.derived = [label for name, label in DERIVED.items() if name in foes.derived]
        block = foes.block
        self.special_lines = special_lines(block.special_attacks, block.defences, block.unsure)
        # Those lines carry their own marks.
        self.guesses = guesses(block.unsure - {"special_attacks", "defences"})

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            try:
                check_count(self.cleaned_data["count"], self.cleaned_data["hp"] or ())
            except Refusal as refusal:
                self.add_error("count", str(refusal))

    def corrected(self) -> Foes:
        data, read = self.cleaned_data, self.foes
        figures = monster_rows.as_fields(read.block) | monster_rows.spell_fields(read.block)
        figures |= {name: data[name] for name in figures if name in data}
        block = monster_rows.as_block(Monster(**figures))
        many = read.plural if block.name == read.block.name else plural(block.name)
        block = replace(block, hp=data["hp"] or (), source=read.block.source)
        block = replace(block, **monster_rows.picture_fields(read.block))
        return replace(read, count=data["count"], block=block, plural=many, hidden=data["hidden"])


class PreviewForm(FoesForm):
    """The box's text, with a form for each kind of foe in it. `sent` is what the page posted."""

    def __init__(
        self, sent: Any, known: Sequence[StatBlock], campaign: Campaign, *, corrected: bool
    ) -> None:
        super().__init__(sent)
        self.full_clean()
        self.wording = self.cleaned_data.get("answer") or sent.get("text", "")
        retyped = corrected and self.wording.split() != sent.get("read", "").split()
        corrections = sent if corrected and not retyped else None
        self.problem: Refusal | None = None
        self.kinds: list[ArrivalForm] = []
        try:
            for errors in self.errors.values():
                raise Refusal(str(errors[0]))
            for number, foes in enumerate(read_many_foes(self.wording, known)):
                foes = replace(foes, hidden=foes.hidden or self.cleaned_data["hidden"])
                self.kinds.append(ArrivalForm(corrections, foes, campaign, f"foe{number}"))
        except Refusal as refusal:
            self.problem = refusal
        if retyped and self.kinds:
            self.add_error(None, "The text changed, so it was read again. Check it, then add.")

    def is_valid(self) -> bool:
        return not self.problem and all(kind.is_valid() for kind in self.kinds)
