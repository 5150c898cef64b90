"""Filling a book, and memorising from it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import Part, die, strong
from rules import words as magic
from rules.dice import Ask
from rules.refusal import Refusal
from spellbooks.casters import Caster
from spellbooks.models import Spell, Spellbook, Word, WordList

OUR_LIST = magic.read_words(Path(__file__).with_name("words.txt").read_text(encoding="utf-8"))
MOST_WORDS = 1000


def word_list(campaign_id: int) -> list[str]:
    own = WordList.objects.filter(campaign=campaign_id).exclude(text="").first()
    return magic.read_words(own.text) if own else OUR_LIST


def learn(act: Act, caster: Caster, texts: Sequence[str], working: Part = "") -> None:
    if not caster.has_words:
        raise Refusal(f"{caster.who.creature} has no book of Words. The GM can give one.")
    known = {word.text.casefold() for word in caster.words}
    new = [text for text in texts if text.casefold() not in known]
    if not new:
        raise Refusal("The book already holds every one of those.", "words")
    if len(known) + len(new) > MOST_WORDS:
        raise Refusal(f"A book holds {MOST_WORDS:,} Words at most.", "words")
    for text in new:
        act.add(Word, creature=caster.who.creature, text=text)
    listed = ", ".join(new) if len(new) <= 20 else f"{len(new)} Words"
    caster.say(act, " learns ", working, strong(listed), ".")


def learn_by_roll(act: Act, caster: Caster, count: int) -> None:
    """A Word already known gives way to the next on the list."""
    table = word_list(act.campaign.pk)
    known = {word.text.casefold() for word in caster.words}
    (faces,) = act.dice.roll_all([Ask("New Words", len(table), count)])
    new = []
    for face in faces:
        onward = table[face - 1 :] + table[: face - 1]
        if text := next((word for word in onward if word.casefold() not in known), None):
            known.add(text.casefold())
            new.append(text)
    learn(act, caster, new, [map(die, faces), " "])


def forget(act: Act, caster: Caster, ids: Sequence[int]) -> None:
    gone = _chosen(caster, ids)
    for word in gone:
        act.remove(word)
    caster.say(act, " strikes from the book: ", strong(", ".join(map(str, gone))), ".")


def memorise(act: Act, caster: Caster, ids: Sequence[int], *, anyway: bool = False) -> None:
    chosen = _chosen(caster, ids)
    texts, rested = [word.text for word in chosen], not caster.book.memorised_today
    check = partial(magic.check_memorising, texts, caster.level, rested=rested)
    ruling = gm_override.allow(act, check, anyway=anyway)
    for word in caster.words:
        act.change(word, memorised=word in chosen, crossed_off=False)
    caster.write(act, memorised_today=True)
    caster.say(act, " memorises ", strong(", ".join(texts)), ".", ruling)


def _chosen(caster: Caster, ids: Sequence[int]) -> list[Word]:
    chosen = [word for word in caster.words if word.pk in ids]
    if not ids:
        raise Refusal("Tap some Words first.")
    if len(chosen) < len(set(ids)):
        raise Stale("One of those Words is no longer in the book.")
    return chosen


def list_spells(act: Act, caster: Caster, level: int, names: Sequence[str]) -> None:
    listed = {spell.name.casefold() for spell in caster.spells if spell.level == level}
    new = [name for name in names if name.casefold() not in listed]
    if not new:
        raise Refusal("The list already has those.", "names")
    for name in new:
        act.add(Spell, creature=caster.who.creature, name=name, level=level)
    caster.say(act, f" lists at level {level}: ", strong(", ".join(new)), ".")


def refresh_after_rest(act: Act) -> None:
    for book in Spellbook.objects.filter(campaign=act.campaign):
        act.change(book, memorised_today=False, slots_used=[])
