"""Saves, dice, durations and counts, as a passage about one special attack gives them."""

import re
from typing import Any

from rules.defences import Threat
from rules.refusal import Refusal
from rules.special_attacks import SpecialAttack, read_special_attack

WORDS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "thrice": 3}
WORDS |= {"four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
NUMBER = rf"\b(?:\d{{1,2}}|{'|'.join(WORDS)})"
DICE = r"(?<![\w+])(?:\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,2}\b(?!d))?|\d{1,2}-\d{1,3})\b"
UNIT = r"(?:round|rd|turn|minute|hour|day|week)s?\b"
DURATION = rf"(?P<count>{DICE}|{NUMBER}|\bthe)(?: melee| combat)? ?(?P<unit>{UNIT})"
SAVE = r"\b(?:sav(?:e|es|ing)(?: throws?| rolls?)?|sv)"
DIES = r"\b(?:dies?|death(?! ray)|dead|kills?|killed|slain|slays?|fatal|lethal|deadly)\b"
ELEMENTS = {
    Threat.FIRE: r"\b(?:fire(?:ball)?s?|fiery|flam(?:es?|ing)|heat|steam)\b",
    Threat.COLD: r"\b(?:cold(?![- ](?:wrought )?iron|-wrought)|frost|ice|icy|freezing)\b",
    Threat.LIGHTNING: r"\b(?:lightning|electri\w+)",
    Threat.ACID: r"\bacid",
    Threat.POISON: r"\b(?:poison|venom|chlorine)",
}

_SAVES = {
    "death": "poison|death",
    "paralysis": r"paraly\w*|petri\w*|(?:turn(?:ed|ing)? to )?stone",
    "breath": r"(?:dragon )?breath(?: weapons?| attacks?)?|blasts?",
    "spells": "spells?|magic",
    "wands": "wands?",
}
_A_SAVE = "|".join(f"(?P<{name}>{words})" for name, words in _SAVES.items())
_AGAINST = re.compile(
    rf"{SAVE}(?: at [-+]\d)? \(?(?:vs?|versus|against) (?:{_A_SAVE})(?:/\w+| or petri\w+)?"
)
_BONUS = re.compile(
    rf"{SAVE}(?: (?:vs?|versus|against)(?: [a-z]+){{1,2}})?,? ?"
    r"(?:\(|(?:is |are |made )*(?:at|with) (?:a )?)?(?:(?:bonus|penalty) of )?(?P<after>[-+] ?\d)\b"
    r"(?! to (?:hit|attack))"
    rf"|(?<![\w)])(?P<before>[-+]\d) (?:bonus |penalty )?(?:(?:to|on) (?:the |their )?)?{SAVE}"
)
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE})(?! ?(?:{UNIT}|'|feet|ft|times|levels?|%|-in|in \d|on \d?d))"
    r"(?P<per_die>(?: \w+){0,3} ?(?:per|/|for each) ?(?:hd|hit di(?:c?e)))?"
)
_PENALTY = re.compile(r"(-\d)(?: penalty)?(?: (?:to|on))?(?: all)?[- ](?:hit|attack)")
_USES = re.compile(
    rf"({NUMBER}) ?(?:x|×|times|uses)? ?(?:/ ?|(?:per|a|each) )day|({NUMBER}) times daily"
)


def number(written: str) -> int:
    return int(written) if written.isdecimal() else WORDS.get(written, 1)


def without_saves(text: str) -> str:
    """A save against Paralysis or Breath can be for anything, as can one against Death."""
    return _AGAINST.sub("save", text)


def save(text: str, usual: str = "") -> dict[str, Any]:
    """The parts of effects that say which save it takes, and at what bonus."""
    if re.search(rf"\bno {SAVE}", text):
        return {"save": ""}
    against, bonus = _AGAINST.search(text), _BONUS.search(text)
    parts: dict[str, Any] = {"save": against.lastgroup if against else usual}
    if bonus and parts["save"]:
        parts["save_bonus"] = int((bonus["after"] or bonus["before"]).replace(" ", ""))
    return parts


def duration(text: str, after: str = "") -> str:
    """The first, or the first that follows the pattern `after`."""
    found = re.search(after + DURATION, text)
    if found is None:
        return ""
    count = found["count"]
    return f"{count if re.search('[0-9]', count) else number(count)} {found['unit']}"


def lasting(text: str, usual: str = "") -> str:
    return duration(text, r"\b(?:for|lasts?|lasting) (?:up to )?") or duration(text) or usual


def damage(text: str, hit_dice: int = 1) -> str:
    found = _DAMAGE.search(text)
    if found is None:
        flat = re.search(r"\b(\d{1,3}) ?(?:hp|hit points?|points?|damage|dmg)\b", text)
        return flat[1] if flat else ""
    each = re.fullmatch(r"1?(d\d+)", found["dice"])
    return f"{max(hit_dice, 1)}{each[1]}" if found["per_die"] and each else found["dice"]


def attack_penalty(text: str) -> str:
    found = _PENALTY.search(text)
    return found[1] if found else ""


def uses_a_day(text: str) -> int:
    found = _USES.search(text)
    return number(found[1] or found[2]) if found else 0


def element(text: str) -> str:
    """The first that is named, outside any list of examples."""
    text = re.sub(r"\([^(),]*,[^(),]*,[^()]*\bor\b[^()]*\)", "", text)
    named = {t: found.start() for t, words in ELEMENTS.items() if (found := re.search(words, text))}
    return str(min(named, key=lambda threat: named[threat], default=""))


def special_attack(name: str, effects: dict[str, Any], **parts: Any) -> SpecialAttack | None:
    """A figure that is out of range costs only itself, if there can be an attack without it."""
    while True:
        try:
            return read_special_attack({"name": name, "effects": effects, **parts})
        except Refusal as refusal:
            holder = effects if refusal.field in effects else parts
            if refusal.field not in holder:
                return None
            del holder[refusal.field]
