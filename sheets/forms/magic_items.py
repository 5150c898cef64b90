"""Saying what a potion, a scroll or a wand does (M5)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import EditForm
from campaigns.forms.fields import like
from campaigns.models import Member
from rules.effects import Aim, Effects, Power, describe
from rules.gear import Gear, magic
from rules.gear.magic_items import MAGIC_ITEMS
from rules.gear.magic_names import read_magic
from rules.gear.things import Purpose
from rules.spells import SpellList
from rules.spells.wording import applied
from sheets import stats
from sheets.forms.effects import EffectsForm
from sheets.models import Item
from sheets.stats import Stats
from sheets.targets import candidates

# The answers to "What it does" that aren't keys. No key has a colon.
UNSAID, NOTHING, OWN, REVERSED = "", ":nothing", ":own", ":reversed"
Group = tuple[str, list[tuple[str, str]]]


class MagicForm(EditForm):
    """The part of a thing's form that picks its spell, or else edits the `parts` of its effects."""

    def __init__(self, data: Any, current: dict[str, Any], thing: Gear, spells: SpellList) -> None:
        self.thing, self.spells = thing, spells
        self.is_magic = magic.may_be_magic(thing) or bool(magic.magic_of(thing, spells))
        self.usual = self._usual_effects(_answer(thing))
        shown = {"does": _answer(thing), "cast_at": thing.cast_at, "parts": self.usual.written}
        super().__init__(data, current | shown)
        self.lists_everything = self.is_bound
        self.fields["does"] = forms.ChoiceField(
            label="What it does", choices=self._choices, required=False
        )
        self.fields["cast_at"] = like(Item, "cast_at", label="Its magic works at level")
        self.hint(cast_at="reader's" if thing.purpose == Purpose.SCROLL else magic.USUAL_LEVEL)
        self.parts = EffectsForm(data, prefix="part")
        self.parts.start_from(self.usual, thing.name)

    def suggest(self, query: QueryDict) -> None:
        """The open form asks for the list of spells, or for the parts of one that is picked."""
        self.lists_everything = "pick" in query
        if "does" in query:
            self.initial["does"] = query["does"]
            self.usual = self._usual_effects(str(query["does"]))
            self.parts = EffectsForm(prefix="part")
            self.parts.start_from(self.usual)

    def _usual_effects(self, answer: str) -> Effects:
        if does := magic.magic_of(_as_answered(self.thing, answer), self.spells):
            return does.uses[0].effects
        return Effects(aimed_at=Aim.FRIENDS if magic.works_at_once(self.thing) else Aim.FOES)

    def _choices(self) -> list[Any]:
        """The whole list is long, so it comes only once it is asked for."""
        thing, spells = self.thing, self.spells
        guessed = read_magic(replace(thing, spell="", effects=None), spells).gear
        shipped = sorted(_shipped(), key=lambda group: thing.purpose not in group[0].lower())
        listed = list(_spells(spells, thing.spell))
        groups = listed + shipped if thing.purpose == Purpose.SCROLL else shipped + listed
        labels = {value: label for _, options in groups for value, label in options}
        first = {
            UNSAID: "Go by its name" if _answer(guessed) else "Nobody has said",
            NOTHING: "Nothing to apply",
            OWN: "Effects of its own",
        }
        for answer in (_answer(thing), _answer(guessed)):
            if not (self.lists_everything and answer in labels):
                first.setdefault(answer, labels.get(answer, "A spell that is no longer listed"))
        return [*first.items(), *(groups if self.lists_everything else ())]

    @property
    def summary(self) -> str:
        is_known = self.thing.purpose != Purpose.SCROLL or self.thing.cast_at
        power = Power(magic.level_of(self.thing, None))
        return describe(self.usual, power) if is_known else applied(self.usual)

    @property
    def has_magic_errors(self) -> bool:
        """Among the fields that are folded away with its figures."""
        in_what_it_does = self["does"].errors or self.parts.errors
        return bool(self["cast_at"].errors or (in_what_it_does and not self.is_magic))

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.parts.is_valid()])

    def edits(self) -> dict[str, Any]:
        """A spell that is picked gives way to parts that are edited, which become its own."""
        edits = super().edits()
        answer = edits.pop("does", None)
        typed = self.parts.effects.written
        unedited = [self.cleaned_data["seen"].get("parts", typed)]
        if answer is not None:
            unedited.append(self._usual_effects(answer).written)
        if typed not in unedited or answer == OWN:
            return edits | {"spell": "", "is_reversed": False, "effects": typed}
        if answer is None:
            return edits
        picked = _as_answered(self.thing, answer).written
        return edits | {name: picked[name] for name in ("spell", "is_reversed", "effects")}


def _as_answered(thing: Gear, answer: str) -> Gear:
    if answer == OWN:
        return thing
    if answer == NOTHING:
        return replace(thing, spell="", is_reversed=False, effects=Effects())
    key = answer.removesuffix(REVERSED)
    return replace(thing, spell=key, is_reversed=key != answer, effects=None)


def _answer(thing: Gear) -> str:
    if thing.effects is not None:
        return OWN if thing.effects.does_anything else NOTHING
    return thing.spell + (REVERSED if thing.spell and thing.is_reversed else "")


def _shipped() -> Iterator[Group]:
    for form in dict.fromkeys(item.form for item in MAGIC_ITEMS.values()):
        alike = [(item.key, item.name) for item in MAGIC_ITEMS.values() if item.form == form]
        yield f"{form.title()}s", alike


def _spells(spells: SpellList, own_key: str) -> Iterator[Group]:
    for school, title in spells.list_names.items():
        options = []
        for spell in spells.by_key.values():
            if spell.school == school and (spell.key == own_key or not spell.hidden):
                options.append((spell.key, spell.name))
                reverse = next((use for use in spell.uses if use.is_reversed), None)
                options += [(spell.key + REVERSED, reverse.name)] if reverse else []
        yield f"{title} spells", sorted(options, key=lambda option: option[1])


class DrinkForm(EffectsForm):
    """The GM's, for a potion that does something else this once."""

    on = forms.ChoiceField()

    def __init__(self, data: Any, me: Member, item: Item, usual: Effects) -> None:
        super().__init__(data, initial={"on": item.owner_id})
        self.me = me
        self.near = {str(c.pk): c for group in candidates(me, item.owner) for c in group.members}
        self.fields["on"].choices = [(pk, str(c)) for pk, c in self.near.items()]  # type: ignore[attr-defined]
        self.start_from(usual, item.name)

    def drinkers(self) -> list[Stats]:
        return stats.load([self.near[self.cleaned_data["on"]]], self.me.campaign)
