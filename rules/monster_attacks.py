"""A monster's attacks, and the short text they are written and stored as.

Commas join the attacks of one routine, and "or" parts one routine from the next:
"2 × claw 1d3, bite 1d6 + poison or spear 1d6".
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from rules.dice import BadDice, parse
from rules.refusal import Refusal

MAX_TIMES = 30

DASHES = str.maketrans(dict.fromkeys("−–—", "-"))
QUOTES = str.maketrans("“”", '""')

_ABILITY = (
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
# What makes the figure before it a duration, a distance or a loss, and not damage.
MEASURED = (
    r"(?:(?:melee )?rounds?|rds?|turns?|segments?|min(?:ute)?s?|hours?|hrs?|days?|weeks?|months?"
    rf"|years?|ft|feet|yards?|levels?|(?:(?:points?|pts?) (?:of )?)?(?:{_ABILITY}))\b"
)
_DICE = rf"(?:\d+d|d(?=[\d%]))[\w%!×]*+(?! {MEASURED})(?:/\d+\b(?!-\d))?"
_NUMBER = rf"\d+(?![\d%'’′\"”″]|d| ?{MEASURED})"
_TERM = rf"(?:{_DICE}|{_NUMBER})"
# A number straight after a sign is a bonus, as in "sword +1", and starts no damage.
_FIRST = rf"(?<!\w)(?:{_DICE}|(?<![-+])(?<![-+] ){_NUMBER})"
DAMAGE = re.compile(rf"{_FIRST}(?: ?(?:[-+]|plus) ?(?>{_TERM})(?!/r| per ))*", re.I)
UNITS = re.compile(r"^ ?(?:hp|hit points?|points?|pts?)?(?: of)? ?(?:damage|dmg)?\b", re.I)
BRACKETS = re.compile(r"\([^()]*\)")
BY_WEAPON = re.compile(r",? or (?:by|as|per) weapons?(?: type)?(?P<bonus> ?[-+] ?\d+\b)?", re.I)
TIMES_BEFORE = re.compile(r"^(\d{1,9})(?: ?[×*] ?|x ?| x | (?=[a-z])(?!d\d|hp\b|point|plus))", re.I)
TIMES_AFTER = re.compile(r" \(?[x×] ?(\d{1,9})\b\)?", re.I)
MULTIPLIED = re.compile(r"(d\d+) ?[x×] ?(?=10+\b)")  # 1d6 × 10 is one great blow.
DIVIDED = re.compile(r"[^/]*d\d+/\d+(?: [^/]*)?")  # 1d8/2 is one roll.
TWO_NAMES = re.compile(r"(?:1 |\d+ ?[x×] ?)[a-z ]+/[a-z ]+(?:\(?\d*d\d[^/]*)?", re.I)
# The fallback for names and notes that would not otherwise read back as they were.
QUOTED = re.compile(r"(?:(\d{1,9}) × )?“([^“”]*)”(?: ([^“”]+?))?(?: \+ “([^“”]*)”)?")

REMARK = re.compile(r"(?:(\d*d\d\S*) )?((?:for|on|if|when|vs\.?|against) .*)", re.I)

# A note that only says why its damage has a bonus.
EXPLANATION = re.compile(r"due to\b|(?:for|from) str", re.I)
PLAIN_DAMAGE = "1d6"
EFFECT = re.compile(r"\b(?:paraly|petrif|charm|sleep|drain|gaze|entangl|special|no damage)", re.I)

OR = r"(?<!save )\bor\b"
AND = r"[,;&]|\band\b"
SLASH = r"/(?! ?(?:rounds?|rd|turn|day)\b)"


@dataclass(frozen=True)
class Attack:
    name: str = ""
    damage: str = ""  # Canonical dice notation, or "" if it does none.
    times: int = 1
    note: str = ""  # What else a hit does, such as "poison".


Routine = tuple[Attack, ...]


def write_attacks(routines: Sequence[Routine]) -> str:
    return " or ".join(", ".join(map(_write, routine)) for routine in routines if routine)


@lru_cache(maxsize=8192)
def read_attacks(text: str) -> tuple[Routine, ...]:
    """Read what `write_attacks` wrote, or what a person would type: "2 claws (1d4), bite d8"."""
    routines = (
        tuple(attack for piece in split(choice, AND) for attack in _read_slashed(piece))
        for choice in split(text, OR)
    )
    return tuple(
        routine for i, routine in enumerate(routines) if routine and not (i and _by_weapon(routine))
    )


def read_attack(text: str) -> Attack:
    """Read one attack: how many times, its name, its damage and what else it does."""
    if quoted := QUOTED.fullmatch(text):
        times, name, damage, note = quoted.groups("")
        return Attack(name, damage and str(parse(damage)), check_times(int(times or 1)), note)
    text = BY_WEAPON.sub("", " ".join(text.translate(DASHES).translate(QUOTES).split()))
    text = MULTIPLIED.sub(r"\1×", text)
    times = "1"
    if match := TIMES_BEFORE.match(text) or TIMES_AFTER.search(text):
        times, text = match[1], f"{text[: match.start()]} {text[match.end() :]}".strip()
    name, damage, after = _around_damage(text)
    name, *effects = re.split(r"\(| \+(?! ?\d+\b)|(?<=[a-z])\+(?!\d)|\bplus\b", name, maxsplit=1)
    name, after = _trim(name), _trim(after, keep="+")
    if not name and damage and not re.match(r"\+|plus\b", after):
        name, after = _name_and_note(after)
    note = " + ".join(filter(None, map(_trim, [*effects, after])))
    name = "" if name.lower() in ("attack", "attacks") and not damage else _trim(name)
    return Attack(name, damage, check_times(int(times)), re.sub(r"^plus ", "", note))


def split(text: str, separator: str) -> list[str]:
    """Split where the pattern matches outside brackets and quotes, dropping empty pieces."""
    pieces, start = [], 0
    pattern = rf"“[^“”]*”|\((?:[^()]|\([^()]*\))*\)|(?P<cut>{separator})"
    for match in re.finditer(pattern, text, re.I):
        if match["cut"]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in [*pieces, text[start:]] if piece.strip()]


def gather(attacks: Iterable[Attack]) -> Routine:
    """Turn claw, claw, bite into 2 × claw, bite."""
    runs = groupby(attacks, key=lambda attack: replace(attack, times=1))
    return tuple(replace(kind, times=check_times(sum(a.times for a in run))) for kind, run in runs)


def check_times(times: int) -> int:
    if not 1 <= times <= MAX_TIMES:
        raise Refusal(f"An attack is made 1 to {MAX_TIMES} times a round, not {times}.")
    return times


def _read_slashed(text: str) -> Routine:
    """Read "claw/claw/bite 1d3/1d3/1d6", "1d3/1d3", or an attack with no slashes."""
    # "1 × tusk/bite (2d6)" is one blow that goes by two names.
    if QUOTED.fullmatch(text) or DIVIDED.fullmatch(text) or TWO_NAMES.fullmatch(text):
        return (read_attack(text),)
    if listed := re.fullmatch(r"([a-z ]+(?:/[a-z ]+)+):? \(?(d?\d[^()]*)\)?", text, re.I):
        names, damages = listed[1].split("/"), split(listed[2], SLASH)
        if len(names) != len(damages):
            raise Refusal(f"“{text}” needs one damage roll for each attack.")
        text = "/".join(f"{name} {damage}" for name, damage in zip(names, damages, strict=True))
    return gather(read_attack(piece) for piece in split(text, SLASH))


def _name_and_note(after: str) -> tuple[str, str]:
    """Of what follows the damage: "bite + poison", "sword +2" or "2d6 on a charge"."""
    if remark := REMARK.fullmatch(after):
        return "", f"{remark[2]}: {remark[1]}" if remark[1] else after
    name, *note = re.split(r"\+(?! ?\d+$| ?\d+ \+)", after, maxsplit=1)
    return name, "".join(note)


def _around_damage(text: str) -> tuple[str, str, str]:
    """The text before the damage, the damage in canonical form, and the text after it."""
    bracket = next((b for b in BRACKETS.finditer(text) if DAMAGE.search(b[0])), None)
    match = DAMAGE.search(text)
    if match and match[0].isdecimal():
        if bracket:  # In "bite 2 (1d4)" the dice are the damage.
            match = DAMAGE.search(text, bracket.start())
        elif " + " in text[: match.start()]:  # In "bite + swallows on 20" nothing is.
            match = None
    if not match:
        return text, "", ""
    before, after = text[: match.start()], UNITS.sub("", text[match.end() :])
    if after.strip(" )") in ("+", "-"):
        raise BadDice(f"The damage in “{text}” is unfinished.")
    before = re.sub(
        r"\(\s*[-+]\d+(?: to hit)?[,;]", "(", before
    )  # "(+2, 1d4)" starts with a bonus.
    return before, str(parse(match[0].lower().replace("plus", "+").removesuffix("hp"))), after


def _trim(text: str, keep: str = "") -> str:
    words = " ".join(re.sub(r"[()\[\]]", " ", text).split())
    return words.strip("".join(set(" +-,;:.*") - set(keep)))


def _by_weapon(routine: Routine) -> bool:
    """In "1d6 or by weapon" the second half is advice to the GM, not another attack."""
    return len(routine) == 1 and bool(BY_WEAPON.fullmatch(f" or {routine[0].name}"))


@lru_cache(maxsize=8192)
def _write(attack: Attack) -> str:
    times = f"{attack.times} ×" if attack.times != 1 or "/" in attack.name else ""
    name = attack.name or ("" if attack.damage else "attack")
    plain = _join(times, name, attack.damage, attack.note and f"+ {attack.note}")
    with suppress(Refusal):
        if read_attacks(f"{plain} or {plain}") == ((attack,), (attack,)):
            return plain
    name, note = (f"“{text.translate(QUOTES)}”" for text in (attack.name, attack.note))
    return _join(times, name, attack.damage, attack.note and f"+ {note}")


def _join(*words: str) -> str:
    return " ".join(filter(None, words))
