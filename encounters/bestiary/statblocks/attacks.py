"""Attacks, which a block gives whole or as two lists to be paired: what, and for how much."""

import re
from dataclasses import replace

from encounters.bestiary.statblocks.figures import ONLY_BONUSES
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.pairing import Routines, pair
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.monster_attacks import (
    AND,
    BY_WEAPON,
    OR,
    PLAIN_DAMAGE,
    SLASH,
    Attack,
    Routine,
    check_times,
    gather,
    read_attack,
    read_attacks,
    split,
    write_attacks,
)
from rules.monsters import DEFAULT_ATTACKS

ROLL = re.compile(r"(?<![a-z])d\d|\d-\d", re.I)
NONE = re.compile(r"(?:0|nil|none|n/?a|-)?", re.I)
HOW_MANY = re.compile(r"(\d+)(?:(?: or | to |[-/])\d+)?(?: attacks?|(?: ?\+|,| or| plus) special)?")
EVERY_TWO_ROUNDS = re.compile(r"([357])/2")
LISTED = re.compile(r"(\d+) ?\(([^()]+)\)")  # 2 (bite, rock)
OR_ANOTHER = rf"{OR}(?! \d+(?:$|,))"  # Not the "or" of "on a 19 or 20".
VARYING = re.compile(r"^(\d+)(?: or | to |-)(\d+) (?=[a-z])(.*)", re.I)
SO_MANY_TIMES = re.compile(r"(?<![\w+-])(\d+)(?: or | to |-)(\d+) ?[x×] ?([a-z ]*[a-z])", re.I)
TWO_NAMES = re.compile(r"\b(1 [a-z ]+)/(?=[a-z])", re.I)
EITHER = re.compile(r"^(\d+ ?[x×] |)([a-z]+) or ([a-z]+)( \([^()]*\))$", re.I)
JOINED = "∕"  # Stands in for a slash that parts nothing.
ASIDE = re.compile(
    r",? ?\((?:special, )?see below\)|,? (?:or |and )?see below| \(?each\)?(?=/|$)", re.I
)
LOST_COMMA = re.compile(r"(?<=\)) (?!or |and |plus )(?=\d+ ?[x×]? ?[a-z]|[a-z][a-z ]*\()", re.I)
WEAPON_AND_DICE = re.compile(r"^(?:by|as|per) weapon(?: type)?(?= ?\+ ?\d*d\d)", re.I)
FOR_ALL = re.compile(r",? (?:(?:all|each|both) (?:\+|plus)|(?<=, )\+) ?(.*)", re.I)


def read_routines(tokens: Tokens) -> Routines | None:
    """None if the block says nothing of attacks."""
    attacks, damage = tokens.get(FieldKind.ATTACKS), tokens.get(FieldKind.DAMAGE)
    if not attacks and not damage:
        return None
    what, effect = _prepare(_without_bonuses(tokens, attacks, bool(damage)) if attacks else "")
    if attacks and (rate := EVERY_TWO_ROUNDS.fullmatch(what)):
        raise _ask_how_often(tokens, attacks, int(rate[1]))
    harm, other_effect = _prepare(damage.value if damage else "")
    if effect and (dealt := re.search(rf", ([^,]*\d[^,]*) {re.escape(effect)}$", harm)):
        harm, effect = harm[: dealt.start()], f"{effect} {dealt[1]}"  # The effect's own damage.
    if NONE.fullmatch(BY_WEAPON.sub("", harm)):
        readings = [_alone(BY_WEAPON.sub("", what), harmless=bool(damage))]
    else:
        readings = _paired(what, re.sub(r"(?i),? or weapon\b(?: ?\+ ?\d+)?", "", harm))
    readings = [
        tuple(tuple(_finish(a, effect or other_effect) for a in routine) for routine in routines)
        for routines in dict.fromkeys(readings)
    ]
    if len(readings) > 1 and attacks and damage:
        raise _ask_which_reading(tokens, attacks, damage, readings)
    if attacks and HOW_MANY.fullmatch(what) and not what.isdecimal():
        tokens.keep(str(attacks))
    return readings[0]


def gives_only_a_number(tokens: Tokens) -> bool:
    """As "#AT 2" does, with no word of damage."""
    attacks = tokens.get(FieldKind.ATTACKS)
    return bool(attacks and HOW_MANY.fullmatch(attacks.value) and not tokens.get(FieldKind.DAMAGE))


def _without_bonuses(tokens: Tokens, attacks: Field, has_damage: bool) -> str:
    if not (only := ONLY_BONUSES.fullmatch(attacks.value)):
        return attacks.value
    if only[3]:
        tokens.keep(str(attacks))
    # A lone bonus says nothing of how many blows a list of damage holds.
    return only[1] or ("" if has_damage and not only[3] else str(1 + only[3].count("/")))


def _ask_how_often(tokens: Tokens, attacks: Field, in_two_rounds: int) -> Question:
    few, many = in_two_rounds // 2, in_two_rounds // 2 + 1
    return Question(
        f"“{attacks}” is {in_two_rounds} attacks in two rounds. How many should a round have?",
        (
            Interpretation(f"{usual} a round", tokens.rewrite({attacks: f"{usual} or {other}"}))
            for usual, other in ((few, many), (many, few))
        ),
    )


def _ask_which_reading(
    tokens: Tokens, attacks: Field, damage: Field, readings: list[Routines]
) -> Question:
    answers = []
    for routines in readings:
        written = write_attacks(routines)
        if "“" in written:  # Quotes wouldn't survive a second reading.
            written = write_attacks([tuple(replace(a, note="") for a in r) for r in routines])
        # A bare "3" would be read back as three attacks.
        value = f"1 × {written}" if written.isdecimal() else written
        answers.append(Interpretation(written, tokens.rewrite({attacks: value, damage: None})))
    return Question(f"“{attacks}” and “{damage}” don't pair up. Which is meant?", answers)


def _finish(attack: Attack, effect: str) -> Attack:
    note = " + ".join(filter(None, (attack.note, effect)))
    return replace(attack, name=attack.name.lower(), note=note)


def _prepare(value: str) -> tuple[str, str]:
    """The list without its asides, and any effect that closes it and goes with every attack."""
    value = ASIDE.sub("", LOST_COMMA.sub(", ", value))
    value = SO_MANY_TIMES.sub(r"\1 × \3 + up to \2 times", value) if "(" in value else value
    value = re.sub(r"^[-+]\d+,? (?:to hit,? )?|[\[\]]", "", value)
    value = re.sub(r"^(\d+) ?@ ?", r"\1 × ", value)
    value = re.sub(r"(?<=\d)[x×](?=[2-8]\b)", " ×", value)  # Here 1d4x2 is two attacks.
    value = re.sub(r"(?i)(?<=weapon) \(([-+] ?\d+)\)", r" \1", value)
    if closing := FOR_ALL.search(value):
        return value[: closing.start()], closing[1]
    return value, ""


def _alone(what: str, harmless: bool) -> Routines:
    if NONE.fullmatch(what):
        return ()
    if number := HOW_MANY.fullmatch(what):
        attack = Attack() if harmless else DEFAULT_ATTACKS[0][0]
        return ((replace(attack, times=check_times(int(number[1]))),),)
    return _share_alternatives(read_attacks(EITHER.sub(r"\1\2\4 or \1\3\4", _unlisted(what))))


def _unlisted(what: str) -> str:
    """Read "2 (bite, rock)" as a bite and a rock, and "2 (claws)" as two claws."""
    listed = LISTED.fullmatch(what)
    if not listed:
        return what
    several = len(split(listed[2], f"{AND}|{SLASH}")) > 1 or re.match(r"\d+ ", listed[2])
    return listed[2] if several else f"{listed[1]} × {listed[2]}"


def _paired(what: str, harm: str) -> list[Routines]:
    """The one reading of the two lists, or the likely ones if they don't account for each other."""
    by_weapon, harm = BY_WEAPON.search(harm), BY_WEAPON.sub("", harm)
    choices = [[_entry(piece) for piece in _pieces(choice)] for choice in split(harm, OR)]
    choices = [choice for choice in choices if choice]
    entries = [entry for choice in choices for entry in choice]
    if not entries:
        return [_alone(what, harmless=True)]
    if (number := HOW_MANY.fullmatch(what)) or NONE.fullmatch(what):
        fixed = number and not re.match(r"\d+(?: or | to |[-/])\d", what)
        times = check_times(int(number[1]) or 1) if number else None
        return _unnamed(choices, times)[: None if fixed else 1]
    what = re.sub(r" \+ 1 (?=[a-z])", " + " if re.search(r"\+ \d+d", harm) else ", 1 ", what)
    named = _routines(BY_WEAPON.sub("", what))
    kinds = sum(map(len, named))
    if kinds < len(entries) and BY_WEAPON.search(what):
        named = _routines(BY_WEAPON.sub(" or weapon", what))
    elif kinds > len(entries) and TWO_NAMES.search(what):  # "1 horn/head butt" is one blow.
        named = _routines(TWO_NAMES.sub(rf"\1{JOINED}", BY_WEAPON.sub("", what)))
    if not named:
        return _unnamed(choices, None)
    if by_weapon and len(entries) == 1 < kinds and named[-1][-1].name.lower() == "weapon":
        # The printed roll is the bite's or the touch's, unless it is also a plain weapon's.
        is_plain = entries[0].damage == PLAIN_DAMAGE and not by_weapon["bonus"]
        entries.append(Attack("weapon", PLAIN_DAMAGE) if is_plain else _weapon(by_weapon))
    counted = re.findall(r"\d ?[x×]? ?([a-z]+)", what, re.I)
    return [_share_alternatives(routines) for routines in pair(named, entries, counted)]


def _routines(what: str) -> list[Routine]:
    choices = split(_unlisted(what), OR_ANOTHER)
    return [routine for choice in choices if (routine := tuple(map(_named, _pieces(choice))))]


def _unnamed(choices: list[list[Attack]], times: int | None) -> list[Routines]:
    first, *others = (gather(choice) for choice in choices)
    rolls = [attack for attack in first if attack.damage]
    made = sum(attack.times for attack in first)
    if times in (None, made) or (rolls and times == sum(attack.times for attack in rolls)):
        return [(first, *others)]
    assert times
    each = (*((replace(attack, times=times),) for attack in first), *others)
    if made == 1 or len(first) == 1:
        return [each]
    if times > made:  # "#AT 3; D 1-4/1-8" is most often two claws and a bite.
        doubled = replace(first[0], times=first[0].times + times - made)
        return [((doubled, *first[1:]), *others), each, (first, *others)]
    return [each, (first, *others)]


def _pieces(choice: str) -> list[str]:
    return split(choice, f"{AND}|{SLASH}")


def _entry(piece: str) -> Attack:
    """One item of a damage list, where "1 bite" is a point of damage and not a count."""
    piece = WEAPON_AND_DICE.sub(f"weapon {PLAIN_DAMAGE}", piece)
    entry = read_attack(re.sub(r"^(\d+) (?![x×] |d\d)(?:points?|hp)?", r"\1 hp ", piece))
    if entry.name.lower() == "special":
        return replace(entry, name="", note=entry.name)
    said = BY_WEAPON.fullmatch(f" or {entry.name}") or BY_WEAPON.fullmatch(f" or by {entry.name}")
    return replace(entry, name=_weapon(said).name) if said else entry


def _weapon(said: re.Match[str]) -> Attack:
    """It has no dice as yet, since they depend on the attack that it is paired with."""
    return Attack(f"weapon {(said['bonus'] or '').replace(' ', '')}".strip())


def _named(piece: str) -> Attack:
    attack = read_attack(VARYING.sub(r"\1 \3 + up to \2 times", piece))
    return replace(attack, name=attack.name.replace(JOINED, "/"))


def _share_alternatives(routines: Routines) -> Routines:
    """In "2 claws, bite or breath, tail" the breath stands in for the bite alone."""
    if len(routines) == 2:
        first, second = routines
        if len(first) > 1 and len(second) > 1 and second[0].name.lower().endswith("breath"):
            return (*first, *second[1:]), (*first[:-1], *second)
    return routines
