"""Casting by Magic Words (W1-W8)."""

from django import forms
from django.http import QueryDict

from campaigns.act import Act
from campaigns.forms.fields import Ids
from campaigns.web import clean
from rules import words
from rules.refusal import Refusal
from spellbooks.models import Casting
from spellbooks.ways.base import SpellPlan, Way


class WordSpellForm(forms.Form):
    word = Ids(required=False)
    name = forms.CharField(max_length=100, required=False)
    keep = forms.CharField(required=False)


class Words(Way):
    key = "words"

    @property
    def is_theirs(self) -> bool:
        return self.caster.has_words

    @property
    def known(self) -> list[str]:
        return [word.text for word in self.caster.words]

    def plan(self, data: QueryDict) -> SpellPlan:
        typed = clean(WordSpellForm(data))
        known = {word.pk: word.text for word in self.caster.words}
        if not typed["word"]:
            raise Refusal("Tap one, two or three Words first.")
        if not known.keys() >= set(typed["word"]):
            raise Refusal("A spell takes only memorised Words, and one of those isn't in the book.")
        chosen = [known[pk] for pk in typed["word"]]
        keep = typed["keep"] if len(chosen) > 1 and typed["keep"] in chosen else ""
        name = typed["name"] or " ".join(chosen)
        return SpellPlan(way=self.key, name=name, cost={"words": chosen, "keep": keep})

    def check(self, plan: SpellPlan) -> None:
        words.check_spell(plan.cost["words"], self.caster.ready)

    def check_is_complete(self, plan: SpellPlan) -> None:
        words.crossed_off(plan.cost["words"], plan.cost["keep"])

    def pay(self, act: Act, casting: Casting) -> None:
        spent = words.crossed_off(casting.words, casting.keep)
        for word in self.caster.words:
            if word.text in spent and word.memorised:
                act.change(word, crossed_off=True)

    def cost_in_words(self, casting: Casting) -> str:
        keeping = f", keeping {casting.keep}" if casting.keep else ""
        if casting.name.casefold() == " ".join(casting.words).casefold():
            return keeping
        return f" ({' + '.join(casting.words)}{keeping})"
