"""Casting by Magic Words (W1-W8)."""

from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.forms.fields import Ids
from campaigns.log.lines import strong
from campaigns.web import clean
from rules import words
from rules.effects import Power, read_effects
from rules.random_character import pick_several
from rules.refusal import Refusal
from spellbooks.models import Casting, Ruling, Spellbook, Word
from spellbooks.ways.base import ReadySpell, SpellPlan, Way
from spellbooks.word_list import word_list


class WordSpellForm(forms.Form):
    word = Ids(required=False)
    name = forms.CharField(max_length=100, required=False)
    keep = forms.CharField(required=False)


class Words(Way):
    key = "words"
    template = "spellbooks/ways/words.html"

    @cached_property
    def words(self) -> list[Word]:
        return self.caster.campaign.snapshot.filter(Word, creature=self.caster.who.creature.pk)

    @property
    def unspent(self) -> list[str]:
        return [word.text for word in self.words if word.memorised and not word.crossed_off]

    @property
    def is_theirs(self) -> bool:
        return self.caster.books_way == self.key

    @property
    def known(self) -> list[str]:
        return [word.text for word in self.words]

    def ready(self) -> list[ReadySpell]:
        """What has been ruled on, and then each Word that is in none of that.

        Each can be cast once, as it crosses off a Word.
        """
        by_folded = {text.casefold(): text for text in self.unspent}
        once = partial(ReadySpell, power=Power(self.caster.level), castings=1)
        found = []
        for ruling in self.caster.campaign.snapshot.filter(Ruling) if by_folded else ():
            needed = ruling.combination.split(" + ")
            if ruling.effects is not None and by_folded.keys() >= set(needed):
                name = ruling.name or " ".join(by_folded[word] for word in needed)
                effects = read_effects(ruling.effects)
                found.append(once(name=name, effects=effects, draws_on=frozenset(needed)))
        ruled = {word for spell in found for word in spell.draws_on}
        return found + [
            once(name=text, effects=None, draws_on=frozenset([word]))
            for word, text in by_folded.items()
            if word not in ruled
        ]

    def panel(self) -> dict[str, Any]:
        listed = [
            {"id": w.pk, "text": w.text, "memorised": w.memorised, "crossed_off": w.crossed_off}
            for w in self.words
        ]
        by_name = sorted(listed, key=lambda word: str(word["text"]).casefold())
        return {
            "capacity": words.capacity(self.caster.level),
            "rested": not self.caster.book.memorised_today,
            "words": by_name,
            "memorised": [word for word in listed if word["memorised"]],
            "todays": [word["text"] for word in by_name if word["memorised"]],
            # On paper the day's come first, in case there isn't room for them all.
            "todays_first": sorted(by_name, key=lambda word: not word["memorised"]),
        }

    @staticmethod
    def after_a_rest(book: Spellbook) -> dict[str, Any]:
        return {"memorised_today": False}

    def start_by_chance(self, act: Act) -> None:
        table = word_list(act.campaign.pk)
        chosen = pick_several(table, words.capacity(self.caster.level), act.dice)
        for text in chosen:
            act.add(Word, creature=self.caster.who.creature, text=text, memorised=True)
        self.caster.write(act, memorised_today=True)
        self.caster.say(act, " learns and memorises ", strong(", ".join(chosen)), ".")

    def plan(self, data: QueryDict) -> SpellPlan:
        typed = clean(WordSpellForm(data))
        known = {word.pk: word.text for word in self.words}
        if not typed["word"]:
            raise Refusal("Tap one, two or three Words first.")
        if not known.keys() >= set(typed["word"]):
            raise Refusal("A spell takes only memorised Words, and one of those isn't in the book.")
        chosen = [known[pk] for pk in typed["word"]]
        keep = typed["keep"] if len(chosen) > 1 and typed["keep"] in chosen else ""
        name = typed["name"] or " ".join(chosen)
        return SpellPlan(way=self.key, name=name, cost={"words": chosen, "keep": keep})

    def check(self, plan: SpellPlan) -> None:
        self.check_is_theirs()
        words.check_spell(plan.cost["words"], self.unspent)

    def check_is_complete(self, plan: SpellPlan) -> None:
        words.crossed_off(plan.cost["words"], plan.cost["keep"])

    def pay(self, act: Act, casting: Casting) -> None:
        spent = words.crossed_off(casting.words, casting.keep)
        for word in self.words:
            if word.text in spent and word.memorised:
                act.change(word, crossed_off=True)

    def cost_in_words(self, casting: Casting) -> str:
        keeping = f", keeping {casting.keep}" if casting.keep else ""
        if casting.name.casefold() == " ".join(casting.words).casefold():
            return keeping
        return f" ({' + '.join(casting.words)}{keeping})"
