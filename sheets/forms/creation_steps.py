"""What is chosen at each step of making a character."""

from typing import Any

from django import forms

from campaigns.forms.fields import like
from campaigns.models import Campaign
from rules import languages
from rules.abilities import ABILITIES
from rules.adventurer import ALIGNMENTS
from sheets import class_list
from sheets.forms import origins
from sheets.models import Adventurer, OwnTrait


def _plain(words: tuple[str, ...]) -> dict[str, str]:
    return {word: word for word in words}


class ChooseAncestryForm(forms.Form):
    """With none, the choice is opened again."""

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        field = origins.one_of(class_list.ancestries(campaign).offered, "Ancestry")
        field.required = False
        self.fields["ancestry"] = field


class RerollForm(forms.Form):
    ability = forms.ChoiceField(choices=_plain(ABILITIES))


class ChooseClassForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offered = class_list.offered_classes(campaign)
        self.fields["character_class"] = origins.one_of(offered, "Class")


class DetailsForm(forms.Form):
    alignment = forms.ChoiceField(choices=_plain(ALIGNMENTS), required=False)
    languages = forms.MultipleChoiceField(choices=_plain(languages.OTHERS), required=False)
    trade = like(OwnTrait, "name", required=False)
    skill = like(OwnTrait, "name", required=False)
    conviction = like(OwnTrait, "name", required=False)

    @property
    def own_traits(self) -> dict[str, str]:
        typed = self.cleaned_data
        return {kind: name for kind, name in typed.items() if name and kind in OwnTrait.Kind.values}


class StepForm(forms.Form):
    step = forms.ChoiceField(choices=Adventurer.Step)
