"""Attacks, which a block gives whole, or as two lists to be paired, or with no label at all."""

import re
from dataclasses import replace

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.loose_attacks import take_loose_attacks, without_remarks
from encounters.bestiary.statblocks.pairing import Routines, pair
from encounters.bestiary.statblocks.phrases import BLOWS, DIE, NATURAL, ROLL, Phrase, read_phrases
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.sentences import NUMBER_WORDS
from encounters.bestiary.statblocks.tokens import Field, Tokens
from rules.dice import parse
from rules.monster_attacks import EXPLANATION, MAX_TIMES, PLAIN_DAMAGE, Attack, write_attacks

NONE = re.compile(r"(?:0|nil|none|no attacks?|n/?a|-|$)(?![\w/-]| or |.*(?:d\d|\d-\d))", re.I)
IN_TWO_ROUNDS = re.compile(
    r"\(?(?<![\w/-])([357])(?: attacks)?(?: ?/ ?| per | every | in )"
    r"(?:2|two)(?: rounds?)?(?![\w/-])\)?"
)
ROLLED_COUNT = re.compile(
    rf"(?:^|(?<=, )|(?<=or )|(?<=/)|(?<=/ ))({DIE}(?:\+\d)?|\d+-\d+)(?=$| ?[x×]| [a-z])"
)
# Both lists under one label: "3 1d4/1d4/2d6" or "claw/bite (1d3/1d6)".
BOTH_LISTS = re.compile(
    rf"(\d+(?=,? )|(?:(?!{DIE}|\d-\d)[^()])*?(?=:? \(?{ROLL} ?/ ?{ROLL}))"
    rf"[,: ]+\(?({ROLL}[^()]*)\)?",
    re.I,
)
DIE_OR_NUMBER = re.compile(r"\d+(?:d\d+)?")
LISTED = re.compile(r"(\d+) ?\(([^()]+)\)")  # 2 (bite, rock)
ASIDE = re.compile(
    r",? ?\((?:special, )?see below\)|,? (?:or |and )?(?:see|as given) below|[\[\]]|^at[tk]s? ",
    re.I,
)
WEAPON_AND_MORE = re.compile(rf"^\w+ weapon(?: type)?(?= ?\+ ?{DIE})", re.I)  # By weapon + 1d6
SPELT_COUNT = re.compile(rf"\b(?:one|two|three|four|six|eight)(?= (?:{BLOWS.pattern}))", re.I)
FOR_STRENGTH = re.compile(
    r"(?:(?:with|incl\w*\.?|because of) (?:\w+ )?)?str(?:ength)?(?: bonus)?(?: included)?", re.I
)
FOR_ALL = re.compile(r",? (?:(?:all|each|both) (?:\+|plus)|(?<=, )\+(?!\d)) ?(.*)", re.I)


def read_routines(tokens: Tokens) -> Routines | None:
    """None if the block says nothing of attacks, or nothing that can be used."""
    attacks, damage = tokens.get(FieldKind.ATTACKS), tokens.get(FieldKind.DAMAGE)
    is_unsaid = not damage and (not attacks or re.fullmatch(r"\d*", attacks.value))
    loose = take_loose_attacks(tokens) if is_unsaid else ""
    said = "; ".join(map(str, filter(None, (attacks, damage, loose))))
    whole = Field(FieldKind.ATTACKS, "", said, 0, 0) if said else None
    return tokens.read(lambda *_: _read(tokens, attacks, damage, loose), whole)


def _read(tokens: Tokens, attacks: Field | None, damage: Field | None, loose: str) -> Routines:
    what, harm = (_list_in(tokens, field) if field else "" for field in (attacks, damage))
    what, harm = (what, harm or loose) if what else (loose, harm)
    if attacks and damage and NONE.match(attacks.value) and not re.search(r"\d|weapon", harm):
        tokens.keep(harm)
        return ()
    if attacks:
        _ask_how_many(tokens, attacks, bool(re.search(r"(?i)\d|weapon|^by ", harm)))
    if not harm and (both := BOTH_LISTS.fullmatch(what)):
        what, harm = both[1], both[2]
    (what, effect), (harm, other) = map(_without_closing_effect, _in_step(what, harm))
    effect = " + ".join(dict.fromkeys(filter(None, (effect, other))))
    entries = read_phrases(harm, counts=False)
    named = _named(tokens, what, has_damage=not any(entry.damage for entry in entries))
    _take_bonus(tokens, [*named, *entries])
    named = without_remarks(tokens, named) if any(each.damage for each in named) else named
    if named and not (damage or entries or any(each.name or each.damage for each in named)):
        tokens.derived.add("damage")  # "#AT 2", and no more.
        entries = [Phrase(damage=PLAIN_DAMAGE)]
    readings, is_guess = pair(named, entries, effect)
    if len(readings) > 1 and attacks and damage:
        raise _ask_which_reading(tokens, attacks, damage, readings)
    _account_for(tokens, [*named, *entries], readings[0])
    if is_guess or len(readings) > 1:
        tokens.unsure.add("attacks")
    return tuple(tuple(_without_explanation(tokens, a) for a in each) for each in readings[0])


def _list_in(tokens: Tokens, field: Field) -> str:
    """Printed dice win over "or by weapon +1". That, and a remark on "None", go to the notes."""
    has_a_bonus = re.search(r"\d.* or (?:\w+ )?weapon\D{0,8}[-+] ?\d", field.value)
    if has_a_bonus or (NONE.match(field.value) and " " in field.value):
        tokens.keep(str(field))
    value = SPELT_COUNT.sub(lambda word: str(NUMBER_WORDS[word[0].lower()]), field.value)
    return "" if NONE.match(value) else ASIDE.sub("", value)


def _in_step(what: str, harm: str) -> tuple[str, str]:
    """The two lists, reworded where one tells how the other is to be read."""
    if re.search(rf"\w \((?:or |\d+ (?:{BLOWS.pattern})s?\))", what):  # "1 bite (or 1 weapon)"
        what = re.sub(r"\((?:or |(?=\d+ [a-z]+\)))([^()]*)\)", r"or \1", what)
        harm = re.sub(rf"\((?:or |(?={DIE}|by ))([^()]*)\)", r"or \1", harm)
    if harm:  # The hug of "1 bite + 1 hug" is an effect if its damage is added to the bite's.
        what = re.sub(r" \+ 1 (?=[a-z])", " + " if re.search(r"\+ ?\d+d", harm) else ", 1 ", what)
    for blow in NATURAL.findall(harm):  # Nor is a bite with its own damage an effect.
        what = what.replace(f" + {blow}", f", {blow}")
    return what, WEAPON_AND_MORE.sub(f"weapon {PLAIN_DAMAGE}", harm)


def _without_closing_effect(listed: str) -> tuple[str, str]:
    """The list, and any effect that closes it and goes with every attack."""
    effect = FOR_ALL.search(listed)
    return (listed[: effect.start()], effect[1]) if effect else (listed, "")


def _named(tokens: Tokens, what: str, *, has_damage: bool) -> list[Phrase]:
    """Read "2 (bite, rock)" as a bite and a rock, and "2 (claws)" as two claws."""
    listed = LISTED.fullmatch(what)
    phrases = read_phrases(listed[2] if listed else what, counts=True, has_damage=has_damage)
    if listed and len(phrases) == 1 and not phrases[0].times:
        phrases[0].times = listed[1]
    elif listed and all(each.joint != "or" for each in phrases):
        if sum(each.attack.times for each in phrases) != int(listed[1]):
            tokens.lose(what, "attacks")
    elif listed:
        tokens.keep(what)
    return phrases


def _take_bonus(tokens: Tokens, phrases: list[Phrase]) -> None:
    """The +1 of "+1 sword (1d8+1)" is the sword's, and that of "+1 bite (1d8)" the monster's."""
    adds = any("+" in each.damage for each in phrases)
    for each in phrases:
        is_before_name = re.match(r"(?:\d+ )?[-+]\d+ (?!to hit)[a-zA-Z]", each.text) and each.name
        if each.bonus and is_before_name and not NATURAL.search(each.name):
            if adds:
                each.name, each.bonus = f"{each.name} {each.bonus:+}", None
            else:
                tokens.unsure.add("attack_bonus")
        if each.bonus is not None and each is phrases[0]:
            tokens.bonuses.append(each.bonus)
        elif each.bonus is not None and each.bonus != phrases[0].bonus:
            each.notes.append(f"to hit {each.bonus:+}")


def _without_explanation(tokens: Tokens, attack: Attack) -> Attack:
    """The "for strength" of "1d8+1 for strength" is a note, and nothing that a hit does."""
    effects = []
    for note in attack.note.split(" + "):
        if EXPLANATION.match(note) or ("+" in attack.damage and FOR_STRENGTH.fullmatch(note)):
            tokens.keep(f"Damage {attack.damage} ({note})")
        else:
            effects.append(note)
    return replace(attack, note=" + ".join(effects))


def _account_for(tokens: Tokens, phrases: list[Phrase], routines: Routines) -> None:
    """However the lists were paired, each figure in them must have come through."""
    kept = " ".join(f"{a.name} {a.damage} {a.note}" for routine in routines for a in routine)
    figures = set(re.findall(DIE_OR_NUMBER, kept))
    for each in phrases:
        notes = " ".join(each.notes)
        said = f"{each.damage} {notes} {'' if each.by_weapon else each.name}"
        is_unplaced = each.is_guess and re.search(r"\d", notes)
        if is_unplaced or each.varies or not figures.issuperset(re.findall(DIE_OR_NUMBER, said)):
            tokens.lose(each.text, "attacks", each.problem)
        elif each.is_guess:
            tokens.unsure.add("attacks")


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
    answers = {f"{n} a round": choice for n, choice in choices.items()}
    raise tokens.ask(f"“{attacks}” is {said}. How many should a round have?", attacks, answers)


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
