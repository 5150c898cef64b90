"""Attacks, which a block gives whole, or as two lists to be paired, or with no label at all."""

import re
from dataclasses import replace

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.pairing import Routines, pair, share_rolls
from encounters.bestiary.statblocks.phrases import (
    BLOWS,
    DIE,
    FIGURE,
    NATURAL,
    POWERS,
    ROLL,
    TOKEN,
    Phrase,
    read_phrases,
)
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.tokens import Field, Leftover, Tokens
from rules.dice import parse
from rules.monster_attacks import MAX_TIMES, PLAIN_DAMAGE, write_attacks

NONE = re.compile(r"(?:0|nil|none|no attacks?|n/?a|-|$)(?![\w/-]| or |.*(?:d\d|\d-\d))", re.I)
IN_TWO_ROUNDS = re.compile(
    r"\(?(?<![\w/-])([357])(?: attacks)?(?: ?/ ?| per | every | in )(?:2|two)(?: rounds?)?(?![\w/-])\)?"
)
ROLLED_COUNT = re.compile(
    rf"(?:^|(?<=, )|(?<=or )|(?<=/)|(?<=/ ))({DIE}(?:\+\d)?|\d+-\d+)(?=$| ?[x×]| [a-z])"
)
# Both lists under one label: "3 1d4/1d4/2d6" or "claw/bite (1d3/1d6)".
BOTH_LISTS = re.compile(
    rf"(\d+(?=,? )|(?:(?!{DIE}|\d-\d)[^()])*?(?=:? \(?{ROLL} ?/ ?{ROLL}))[,: ]+\(?({ROLL}[^()]*)\)?",
    re.I,
)
LISTED = re.compile(r"(\d+) ?\(([^()]+)\)")  # 2 (bite, rock)
ASIDE = re.compile(
    r",? ?\((?:special, )?see below\)|,? (?:or |and )?see below|[\[\]]|^at[tk]s? (?=\d)", re.I
)
FOR_ALL = re.compile(r",? (?:(?:all|each|both) (?:\+|plus)|(?<=, )\+(?!\d)) ?(.*)", re.I)
# Words that no attack's name has.
PROSE = re.compile(
    r"\b(?:an?|the|of|to|in|on|at|by|for|from|is|are|has|have|its?|they|but|if|when|can|may|takes?"
    r"|carr\w+|surpris\w+|regen\w+|heals?|chance|appear\w*|number|groups?|packs?|immune|treasure)\b",
    re.I,
)
MAX_NAME_WORDS = 4


def read_routines(tokens: Tokens) -> Routines | None:
    """None if the block says nothing of attacks."""
    attacks, damage = tokens.get(FieldKind.ATTACKS), tokens.get(FieldKind.DAMAGE)
    what, harm = (ASIDE.sub("", field.value) if field else "" for field in (attacks, damage))
    if attacks:
        _ask_how_many(tokens, attacks, bool(re.search(r"\d|weapon", harm)))
    if not damage and (not what or what.isdecimal()) and (loose := _take_loose(tokens)):
        what, harm = (what, loose) if what else (loose, "")
    elif not attacks and not damage:
        return None
    if not harm and (both := BOTH_LISTS.fullmatch(what)):
        what, harm = both[1], both[2]
    for field in filter(None, (attacks, damage)):
        if NONE.match(field.value) and " " in field.value:  # "None, but it calls for help"
            tokens.keep(str(field))
        if re.search(r"\d.* or (?:\w+ )?weapon\D{0,8}[-+] ?\d", field.value):
            tokens.keep(str(field))  # The printed dice are used, and the weapon's bonus isn't.
    what, harm = ("" if NONE.match(text) else text for text in (what, harm))
    readings = _read_lists(tokens, what, harm, is_harmless=bool(damage))
    if len(readings) > 1 and attacks and damage:
        raise _ask_which_reading(tokens, attacks, damage, readings)
    if len(readings) > 1:
        tokens.doubt("attacks")
    return readings[0]


def looks_like_an_attack(text: str) -> bool:
    """Whether it opens with a few words, if any, and then a roll."""
    roll = next((t for t in TOKEN.finditer(text.replace("(", " ")) if t["roll"]), None)
    if not roll or not re.search(r"[-d]", roll["roll"], re.I) or text.startswith("("):
        return bool(re.match(rf"(?:{NATURAL.pattern})s? \(?\d\b(?!')", text, re.I))  # "sting 1"
    name = text[: roll.start()]
    return len(re.findall(r"[^\W\d]{2,}", name)) <= MAX_NAME_WORDS and not PROSE.search(name)


def _take_loose(tokens: Tokens) -> str:
    """Unlabelled attacks among the figures, as in "HD 2 AC 7 spear d6"."""
    tokens.leftovers = [part for each in tokens.leftovers for part in _cut_before_attack(each)]
    loose = [each for each in tokens.leftovers if looks_like_an_attack(each.text)]
    # After the first, only a blow is sure to be one: "gas 2d6" may be a trap's or a trait's.
    loose[1:] = [each for each in loose[1:] if BLOWS.search(each.text)]
    tokens.leftovers = [each for each in tokens.leftovers if each not in loose]
    return ", ".join(each.text for each in loose)


def _cut_before_attack(leftover: Leftover) -> list[Leftover]:
    """As in "regenerates, 2 claws 1d6"."""
    remark, _, rest = leftover.text.partition(", ")
    if looks_like_an_attack(leftover.text) or not (
        looks_like_an_attack(rest) and BLOWS.search(rest)
    ):
        return [leftover]
    return [Leftover(remark, remark), Leftover(rest, rest)]


def _read_lists(tokens: Tokens, what: str, harm: str, *, is_harmless: bool) -> list[Routines]:
    what, effect = _without_closing_effect(what)
    harm, other_effect = _without_closing_effect(harm)
    if effect and (dealt := re.search(rf", ([^,]*\d[^,]*) {re.escape(effect)}$", harm)):
        harm, effect = harm[: dealt.start()], f"{effect} {dealt[1]}"  # The effect's own damage.
    if re.search(rf"\w \((?:or |\d+ (?:{BLOWS.pattern})s?\))", what):  # "1 bite (or 1 weapon)"
        what = re.sub(r"\((?:or |(?=\d+ [a-z]+\)))([^()]*)\)", r"or \1", what)
        harm = re.sub(rf"\((?:or |(?={DIE}|by ))([^()]*)\)", r"or \1", harm)
    # The hug of "1 bite + 1 hug" is an effect if its damage is added to the bite's.
    what = (
        re.sub(r" \+ 1 (?=[a-z])", " + " if re.search(r"\+ ?\d+d", harm) else ", 1 ", what)
        if harm
        else what
    )
    harm = re.sub(rf"(?i)^\w+ weapon(?: type)?(?= ?\+ ?{DIE})", f"weapon {PLAIN_DAMAGE}", harm)
    entries = read_phrases(harm, counts=False)
    named = _named(tokens, what, has_damage=not any(entry.damage for entry in entries))
    _take_bonus(tokens, [*named, *entries])
    named = _without_remarks(tokens, named) if any(each.damage for each in named) else named
    if not entries and not is_harmless and not any(each.name or each.damage for each in named):
        tokens.derived.add("damage")
        entries = [Phrase(damage=PLAIN_DAMAGE)] if named else []
    share_rolls(named, entries)
    readings, is_guess = pair(named, entries, effect or other_effect)
    if is_guess or any(
        each.is_guess or not each.times.isdecimal() and each.times for each in (*named, *entries)
    ):
        tokens.doubt("attacks")
    _check_nothing_is_lost(tokens, [*named, *entries], readings[0])
    return readings


def _named(tokens: Tokens, what: str, *, has_damage: bool) -> list[Phrase]:
    """Read "2 (bite, rock)" as a bite and a rock, and "2 (claws)" as two claws."""
    listed = LISTED.fullmatch(what)
    phrases = read_phrases(listed[2] if listed else what, counts=True, has_damage=has_damage)
    if listed and len(phrases) == 1 and not phrases[0].times:
        phrases[0].times = listed[1]
    elif listed and not any(each.joint == "or" for each in phrases):
        phrases[0].is_guess |= sum(each.attack.times for each in phrases) != int(listed[1])
    if listed and phrases and phrases[0].is_guess:
        tokens.lose(what, "attacks")
    return phrases


def _take_bonus(tokens: Tokens, phrases: list[Phrase]) -> None:
    """The +1 of "+1 sword (1d8+1)" is the sword's, and that of "+1 bite (1d8)" the monster's."""
    adds = any("+" in each.damage for each in phrases)
    for each in phrases:
        if (
            each.bonus
            and re.match(r"(?:\d+ )?[-+]\d+ [a-zA-Z]", each.text)
            and "hit" not in each.text
        ):
            if each.name and adds and not NATURAL.search(each.name):
                each.name, each.bonus = f"{each.name} {each.bonus:+}", None
            elif each.name and not NATURAL.search(each.name):
                tokens.doubt("attack_bonus")
    bonuses = [each.bonus for each in phrases if each.bonus is not None]
    if not bonuses:
        return
    if bonuses[0] == bonuses[-1] and phrases[0].bonus is not None:
        tokens.bonuses += dict.fromkeys(bonuses)
        return
    tokens.bonuses += [phrases[0].bonus] if phrases[0].bonus is not None else []
    for each in phrases[1:]:
        each.notes += [f"to hit {each.bonus:+}"] if each.bonus is not None else []


def _without_remarks(tokens: Tokens, named: list[Phrase]) -> list[Phrase]:
    """In "kick 1d4, afraid of bells" there is one attack."""
    attacks: list[Phrase] = []
    in_a_remark = False
    for each in named:
        is_wordy = " " in each.name and not (BLOWS.search(each.name) or POWERS.search(each.name))
        is_unlabelled = not tokens.get(FieldKind.ATTACKS) and not BLOWS.fullmatch(each.name)
        is_remark = PROSE.search(each.name) or not each.name or is_wordy or is_unlabelled
        runs_on = in_a_remark and each.joint in ("and", "or") and not (each.damage or each.times)
        in_a_remark = bool(
            is_remark and not (each.damage or (each.times and each.name) or each.joint == "or")
        )
        if runs_on:
            said = f"{tokens.leftovers.pop().text} {each.joint} {each.text}"
            tokens.leftovers.append(Leftover(said, said))
            in_a_remark = True
        elif each.damage and attacks and PROSE.match(each.name):
            tokens.lose(each.text, "attacks")
        elif in_a_remark:
            tokens.leftovers.append(Leftover(each.text, each.text, "attacks" if each.times else ""))
        else:
            attacks.append(each)
    return attacks


def _without_closing_effect(value: str) -> tuple[str, str]:
    """The list, and any effect that closes it and goes with every attack."""
    closing = FOR_ALL.search(value)
    return (value[: closing.start()], closing[1]) if closing else (value, "")


def _check_nothing_is_lost(tokens: Tokens, phrases: list[Phrase], routines: Routines) -> None:
    """However the lists were paired, each figure in them must have come through."""
    kept = " ".join(f"{a.name} {a.damage} {a.note}" for routine in routines for a in routine)
    figures = set(re.findall(FIGURE, kept))
    for each in phrases:
        said = " ".join([each.damage, *each.notes, "" if each.by_weapon else each.name])
        is_unplaced = each.is_guess and re.search(r"\d", " ".join(each.notes))
        if is_unplaced or not figures.issuperset(re.findall(FIGURE, said)):
            tokens.lose(each.text, "attacks")
        tokens.problems += [each.problem] if each.problem else []


def _ask_how_many(tokens: Tokens, attacks: Field, has_damage: bool) -> None:
    value = attacks.value
    if rate := IN_TWO_ROUNDS.search(value):
        said, usual = f"{rate[1]} attacks in two rounds", int(rate[1]) // 2
        choices = {n: f"{n} {IN_TWO_ROUNDS.sub('', value).strip()}" for n in (usual, usual + 1)}
    elif (rolled := ROLLED_COUNT.search(value)) and (
        has_damage or re.match(rf" ?[x×] ?[a-z]| [a-z ]+\({DIE}", value[rolled.end() :])
    ):
        dice, said = parse(rolled[1]), f"{rolled[1]} attacks"
        counts = (dice.minimum, round(dice.mean), dice.maximum or 1)
        before, after = value[: rolled.start()], value[rolled.end() :]
        choices = {n: f"{before}{n}{after}" for n in counts if 1 <= n <= MAX_TIMES}
    else:
        return
    raise Question(
        f"“{attacks}” is {said}. How many should a round have?",
        (Interpretation(f"{n} a round", tokens.rewrite({attacks: v})) for n, v in choices.items()),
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
        value = f"{written} hp" if written.isdecimal() else written
        answers.append(Interpretation(written, tokens.rewrite({attacks: value, damage: None})))
    return Question(f"“{attacks}” and “{damage}” don't pair up. Which is meant?", answers)
