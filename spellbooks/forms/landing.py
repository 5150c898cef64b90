"""The GM's forms for what a spell does: as it goes off, and in the grimoire."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.fields import Ids, Text
from campaigns.models import Member
from rules import attacks, words
from rules.effects import Aim, Effects, describe
from rules.effects.formulas import fixed
from rules.effects.targets import why_immune, within_reach
from rules.effects.vocabulary import NOTHING, PARTS, read_effects
from rules.refusal import Refusal
from rules.spells.wording import for_reading
from sheets import stats
from sheets.display.target_list import Section, sections
from sheets.forms.effects import CoveredEffectsForm
from sheets.stats import Stats
from sheets.targets import as_target, candidates
from spellbooks import rulings, spell_list
from spellbooks.actions.spellcasting import Landing
from spellbooks.casters import Caster
from spellbooks.display.aiming import guide
from spellbooks.models import Casting
from spellbooks.ways import way_of


class LandingForm(CoveredEffectsForm):
    targets = Ids(required=False)
    ruling = Text(2, label="Your ruling, in words", max_length=2000)
    once = forms.BooleanField(label="Just this once: don't keep these figures", required=False)

    # Hidden fields that say which spell it is, if it has yet to be declared.
    carried: Sequence[tuple[str, str]] = ()

    def __init__(
        self, data: QueryDict | None, me: Member, caster: Caster, casting: Casting
    ) -> None:
        super().__init__(data)
        self.me, self.casting, campaign = me, casting, me.campaign
        self.power = way_of(caster, casting.way).power(casting)
        self.groups = candidates(me, caster.who.creature)
        everyone = stats.load((c for group in self.groups for c in group.members), campaign)
        self.known = {who.creature.pk: who for who in everyone}
        listed = spell_list.spells(campaign).by_key.get(casting.spell)
        self.listed = listed and for_reading(listed, self.power)
        ruled = rulings.ruling_on(casting, campaign)
        self.initial["ruling"] = self.text_before = ruled.text if ruled else ""
        self.is_ruled_on = rulings.follows_rulings(casting)
        self.usual, self.is_offered = rulings.effects_of(casting, campaign)
        level = words.suggested_level(caster.level, len(casting.words))
        self.guide = f"As level {level}: {guide(level)}" if casting.words else ""
        self.starts_from_the_guide = bool(casting.words) and not (self.usual or self.text_before)
        start = words.guided_effects(level) if self.starts_from_the_guide else self.usual
        self.start_from(start or NOTHING, casting.name)
        if self.usual is None:
            self.fields["amount"].widget.attrs["data-first-focus"] = True

    def tick(self, ids: Iterable[int]) -> None:
        """As many of these as it can touch, if that takes no roll."""
        ticked = [as_target(self.known[pk]) for pk in ids if pk in self.known]
        if (effects := self.usual) and (most := self._most(effects)) is not None:
            open_to_it = [each for each in ticked if not why_immune(effects, each)]
            ticked = within_reach(effects, open_to_it, most, None)
        self.initial["targets"] = [target.id for target in ticked]

    def suggest(self, query: QueryDict) -> None:
        if "save" in query:  # The open form is asking for its chances again.
            self.initial = {name: query.get(name, "") for name in self.fields}
            self.initial["targets"] = query.getlist("targets")
        elif not self.initial.get("targets"):
            # Whoever is still picked on the tracker must not take the place of the caster's choice.
            picked = [pk for pk in query.getlist("who") if pk != str(self.casting.creature_id)]
            self.initial["targets"] = query.getlist("targets") or picked

    def clean(self) -> dict[str, Any] | None:
        if self.data.keys() & {"lost", "plain"}:
            # Whatever is in the other boxes doesn't matter.
            for name in self.errors.keys() - {"ruling"}:
                del self.errors[name]
            self.effects = NOTHING
            self.cleaned_data |= {"targets": [], "cover": 0, "concealment": 0}
            return self.cleaned_data
        cleaned = super().clean()
        if not self.errors:
            ticked = self._ticked()
            if self.usual is None and ticked:
                self.effects = self._as_first_applied(ticked)
            self._check_targets(ticked)
        return cleaned

    def _as_first_applied(self, ticked: list[Stats]) -> Effects:
        """Whom the GM ticks says how many it touches and whom it is for, unless they typed that."""
        effects, most = self.effects, self._most(self.effects)
        if most and most < len(ticked) and effects.most == self.initial.get("most"):
            effects = replace(effects, most=str(len(ticked)))
        friends = {each.pk for group in self.groups if group.friendly for each in group.members}
        is_for_friends = friends.issuperset(who.creature.pk for who in ticked)
        if is_for_friends and effects.aimed_at == Aim.FOES and not (effects.harms or effects.save):
            effects = replace(effects, aimed_at=Aim.FRIENDS)
        return effects

    def _check_targets(self, ticked: list[Stats]) -> None:
        is_in_a_fight = self.me.campaign.round
        if self.effects.needs_targets and not ticked and is_in_a_fight:
            self.add_error(None, "Tick whom it falls on.")
        most = self._most(self.effects)
        if most is not None and len(ticked) > most:
            self.add_error("most", f"{len(ticked)} are ticked. Raise this, or untick some.")

    def _most(self, effects: Effects) -> int | None:
        return fixed(effects.most, self.power) if effects.most else None

    def _ticked(self) -> list[Stats]:
        return [self.known[pk] for pk in self.cleaned_data["targets"] if pk in self.known]

    def landing(self) -> Landing:
        text = self.cleaned_data["ruling"]
        return Landing(
            self.effects,
            self._ticked(),
            self.cover_bonus,
            is_kept=self.is_ruled_on and not self.cleaned_data.get("once"),
            ruling=None if text == self.text_before else text,
        )

    # For the template.

    def _shown(self) -> Effects:
        """As the boxes stand, or else as it started."""
        typed = {part: self._value(part) for part in PARTS}
        try:
            return read_effects(typed, self.usual_name)
        except Refusal:
            return self.usual or NOTHING

    def _value(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    @property
    def summary(self) -> str:
        return describe(self._shown(), self.power)

    def sides(self) -> list[Section]:
        hidden_by = (self._value(name) or 0 for name in ("cover", "concealment"))
        ticked = {str(pk) for pk in self["targets"].value() or ()}
        cover = -attacks.obstruction(*hidden_by)
        return sections(self.groups, self.known, self._shown(), ticked, cover)


class RulingForm(LandingForm):
    """For a spell that has been cast. It falls on someone only if they are ticked."""

    once = None  # type: ignore[assignment]
    is_afterwards = True

    def __init__(
        self, data: QueryDict | None, me: Member, caster: Caster, casting: Casting
    ) -> None:
        super().__init__(data, me, caster, casting)
        if self.usual is None:
            self.tick(casting.targets)

    def _check_targets(self, ticked: list[Stats]) -> None:
        if ticked:
            super()._check_targets(ticked)

    def landing(self) -> Landing:
        """With its boxes left empty, the GM is asked again when it is next cast."""
        landing = super().landing()
        is_plain = "plain" in self.data or self.usual == NOTHING
        if self.effects.does_anything or is_plain:
            return landing
        return replace(landing, effects=None, targets=())
