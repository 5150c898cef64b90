"""What a passage says becomes of a victim, as the parts of `Effects`."""

import re
from typing import Any

from encounters.bestiary.abilities import figures
from encounters.bestiary.abilities.figures import DIES
from rules.defences import Threat
from rules.usual_special_attacks import BEWITCHED, KILLED, PARALYSED, PETRIFIED

Parts = dict[str, Any]

# Before a noun, as in "petrified short sword", the word tells what was done to that thing.
_OF_A_VICTIM = (
    r"(?!\w*ed (?!(?:for|until|till|if|unless|on|by|in|into|and|or|with|as|after|when|while|at|to"
    r"|but|from|saves?|no|forever|\w+ly|victims?|creatures?|characters?|targets?)\b)[a-z])"
)
PARALYSES = re.compile(r"\bparal[yi]")
PETRIFIES = re.compile(
    rf"\bpetrif{_OF_A_VICTIM}|\b(?:turn\w*|transform\w*) (?:[\w']+ ){{0,4}}(?:in)?to stone"
)
CHARMS = re.compile(rf"\bcharm{_OF_A_VICTIM}|\benthral|\bbeguil")
SLEEPS = re.compile(r"\b(?:asleep|sleep|unconscious)")
SICKENS = re.compile(r"\b(?:sick|nause|retch|ill\b|weak(?:ness|ened)|incapacitat|unable to)")
KILLS = re.compile(DIES)


def paralysed(text: str) -> Parts:
    lasts = figures.lasting(text, PARALYSED["lasts"])
    return PARALYSED | {"lasts": lasts} | figures.save(text, "paralysis")


def petrified(text: str) -> Parts:
    return PETRIFIED | figures.save(text, "paralysis")


def charmed(text: str) -> Parts:
    return BEWITCHED | figures.save(text, "spells")


def asleep(text: str, save: str) -> Parts:
    sleep = {"condition": "Asleep", "lasts": figures.lasting(text), "threat": Threat.SLEEP.value}
    return sleep | figures.save(text, save)


def sickened(text: str, condition: str, *, lasts: str = "", attack: str = "") -> Parts:
    return {
        "condition": condition,
        "lasts": figures.lasting(text, lasts),
        "attack": figures.attack_penalty(text) or attack,
        "threat": Threat.POISON.value,
    } | figures.save(text, "death")


def killed(text: str, condition: str, save: str = "death") -> Parts:
    """At once, or when `condition` runs out."""
    delay = figures.duration(text, rf"{DIES}(?: \w+){{0,2}}? \(?(?:in|within|after) ")
    slowly = {"condition": condition, "lasts": delay, "fatal": True}
    return (slowly if delay else KILLED) | figures.save(text, save)


def hurt(text: str, amount: str, save: str, *, halves: bool) -> Parts:
    """`halves` is what a save does if the text doesn't say."""
    if re.search(r"\bhalf|\bhalve|1/2|½", text):
        halves = True
    elif re.search(r"\bnegates|\bto avoid", text):
        halves = False
    on_a_save = "half" if halves else "negates"
    return {"amount": amount, "on_a_save": on_a_save} | figures.save(text, save)


def stated(text: str, save: str) -> Parts:
    """For a breath or a gaze, which might do anything but damage. Empty if it says nothing."""
    said = figures.without_saves(text)
    found = {
        kind: match.start()
        for kind in (PETRIFIES, PARALYSES, CHARMS, SLEEPS)
        if (match := kind.search(said))
    }
    first = min(found, key=lambda kind: found[kind], default=None)
    if first is PETRIFIES:
        return petrified(text)
    if first is PARALYSES:
        return paralysed(text)
    if first is CHARMS:
        return charmed(text)
    if first is SLEEPS:
        return asleep(text, save)
    if re.search(r'\bor (?:be )?(?:die|slain|killed)\b(?!")|\bdeath gaze|\bkills\b', said):
        return killed(text, "Dying", save)
    return {}
