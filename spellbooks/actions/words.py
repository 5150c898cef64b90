"""Filling a book with Words, and memorising them (W1, W2)."""

from collections.abc import Sequence
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import Part, die, strong
from rules import words
from rules.dice import Ask
from rules.refusal import Refusal
from spellbooks.models import Word
from spellbooks.ways.words import Words
from spellbooks.word_list import word_list

MOST_WORDS = 1000


def learn(act: Act, way: Words, texts: Sequence[str], working: Part = "") -> None:
    if not way.is_theirs:
        raise Refusal(f"{way.caster.who.creature} has no book of Words. The GM can give one.")
    known = {word.text.casefold() for word in way.words}
    new = [text for text in texts if text.casefold() not in known]
    if not new:
        raise Refusal("The book already holds every one of those.", "words")
    if len(known) + len(new) > MOST_WORDS:
        raise Refusal(f"A book holds {MOST_WORDS:,} Words at most.", "words")
    for text in new:
        act.add(Word, creature=way.caster.who.creature, text=text)
    listed = ", ".join(new) if len(new) <= 20 else f"{len(new)} Words"
    way.caster.say(act, " learns ", working, strong(listed), ".")


def learn_by_roll(act: Act, way: Words, count: int) -> None:
    """A Word already known gives way to the next on the list."""
    table = word_list(act.campaign.pk)
    known = {word.text.casefold() for word in way.words}
    (faces,) = act.dice.roll_all([Ask("New Words", len(table), count)])
    new = []
    for face in faces:
        onward = table[face - 1 :] + table[: face - 1]
        if text := next((word for word in onward if word.casefold() not in known), None):
            known.add(text.casefold())
            new.append(text)
    learn(act, way, new, [map(die, faces), " "])


def forget(act: Act, way: Words, ids: Sequence[int]) -> None:
    gone = _chosen(way, ids)
    for word in gone:
        act.remove(word)
    way.caster.say(act, " strikes from the book: ", strong(", ".join(map(str, gone))), ".")


def memorise(act: Act, way: Words, ids: Sequence[int], *, anyway: bool = False) -> None:
    chosen = _chosen(way, ids)
    texts, rested = [word.text for word in chosen], not way.caster.book.memorised_today
    check = partial(words.check_memorising, texts, way.caster.level, rested=rested)
    ruling = gm_override.allow(act, check, anyway=anyway)
    for word in way.words:
        act.change(word, memorised=word in chosen, crossed_off=False)
    way.caster.write(act, memorised_today=True)
    way.caster.say(act, " memorises ", strong(", ".join(texts)), ".", ruling)


def _chosen(way: Words, ids: Sequence[int]) -> list[Word]:
    chosen = [word for word in way.words if word.pk in ids]
    if not ids:
        raise Refusal("Tap some Words first.")
    if len(chosen) < len(set(ids)):
        raise Stale("One of those Words is no longer in the book.")
    return chosen
