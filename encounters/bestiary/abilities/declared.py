"""Proposing breath, gazes, songs and the like, which take no attack roll."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from encounters.bestiary.abilities import figures, outcomes
from encounters.bestiary.abilities.outcomes import Parts
from encounters.bestiary.abilities.sentences import Sentence, attacks_of, passage, plain, wording_of
from rules.monster_attacks import Attack
from rules.special_attacks import SpecialAttack
from rules.stat_block import StatBlock

DRAGONS_BREATHS = 3

_BREATHED = r"fire|flames?|frost|cold|acid|lightning|poison|gas|steam|cone|cloud|line|jet|blast"
BREATH = re.compile(
    r"\bbreath (?:weapon|attack)|(?:^|; )breath\b"
    rf"|\b(?:{_BREATHED}|fiery|icy|\w+(?:ous|ing))[- ]breath"
    rf"|\b(?:breathes?|exhales?) (?:[\w']+ ){{0,4}}?(?:{_BREATHED})|\bbreath:? \(?\d*d\d"
    r"|\b(?:its|their) breath (?:can|does|deals|turns|causes|inflicts)"
)
GAZE = re.compile(
    r"\bgaze|\bstare\b|\bglance\b|\blook(?:s|ing)? (?:up)?(?:on|at) (?:an?|the|her|it)\b"
)
SONG = re.compile(r"\bsongs?\b|\bsinging\b")
STENCH = re.compile(r"\bstench|\bstink")
BLAST = re.compile(r"\b(?:spray|cone|cloud|blast|lightning bolts?)\b")


@dataclass(frozen=True)
class Clues:
    """All that a block says of one kind of attack."""

    block: StatBlock
    # The entries of its attacks that are this, and whether any entry so much as mentions it.
    entries: Sequence[Attack]
    is_listed: bool
    text: str

    @property
    def damage(self) -> str:
        return next((entry.damage for entry in self.entries if entry.damage), "")


def _breath(clues: Clues) -> tuple[Parts, Parts]:
    text, dice = clues.text, clues.block.hit_dice.whole_dice
    is_dragon = bool(re.search(r"\b(?:dragon|drake|wyrm)", clues.block.name, re.I))
    parts: Parts = {"uses": figures.uses_a_day(text) or (DRAGONS_BREATHS if is_dragon else 0)}
    threat = {"threat": figures.element(figures.without_saves(text))}
    by_hp = re.search(
        r"\b(?:current|remaining|equal to (?:[\w']+ ){0,3})\s?(?:hp|hit points)", text
    )
    per_die = re.search(r"(?:per|/) ?(?:hd|hit di)", text)
    amount = clues.damage or ("" if by_hp else figures.damage(text, dice))
    if per_die and clues.damage:
        amount = figures.damage(f"{clues.damage} per hd", dice)
    if not amount and not by_hp and (effects := outcomes.stated(text, "breath")):
        return threat | effects, parts
    parts["by_current_hp"] = not amount
    return outcomes.hurt(text, amount, "breath", halves=True) | threat, parts


def _gaze(clues: Clues) -> tuple[Parts, Parts]:
    effects = outcomes.stated(clues.text, "spells")
    if not effects and clues.damage:
        effects = outcomes.hurt(clues.text, clues.damage, "spells", halves=False)
    at_all = re.search(r"\b(?:any|anyone|all|those|every|everyone|whoever)\b", clues.text)
    if effects and not at_all:
        effects |= {"aimed_at": "foes", "most": "1"}
    return effects, {"uses": figures.uses_a_day(clues.text)}


def _song(clues: Clues) -> tuple[Parts, Parts]:
    effects = outcomes.stated(clues.text, "spells")
    return effects or (outcomes.charmed(clues.text) if clues.is_listed else {}), {}


def _stench(clues: Clues) -> tuple[Parts, Parts]:
    is_bare = len(clues.text.split()) <= 2
    if not (clues.is_listed or is_bare or re.search(figures.SAVE, clues.text)):
        return {}, {}
    return outcomes.sickened(clues.text, "Sickened", lasts="1 turn", attack="-2"), {}


def _blast(clues: Clues) -> tuple[Parts, Parts]:
    """One of its attacks that is saved against, and so isn't rolled to hit."""
    text = clues.text
    if not clues.damage or not re.search(rf"{figures.SAVE}[^;]{{0,50}}\bhalf", text):
        return {}, {}
    threat = {"threat": figures.element(clues.entries[0].name.casefold())}
    effects = outcomes.hurt(text, clues.damage, "breath", halves=True) | threat
    return effects, {"uses": figures.uses_a_day(text)}


# For each kind: its name, how an attack names it, how the notes do, and what it does.
_KINDS: tuple[tuple[str, str, re.Pattern[str], Callable[[Clues], tuple[Parts, Parts]]], ...] = (
    ("Breath", r"\bbreath", BREATH, _breath),
    ("Gaze", r"\bgaze|\bstare\b", GAZE, _gaze),
    ("Song", r"\bsong|\bsing", SONG, _song),
    ("Stench", STENCH.pattern, STENCH, _stench),
    ("Blast", rf"{BLAST.pattern}(?!.*breath)", BLAST, _blast),
)


def propose_declared(block: StatBlock, sentences: Sequence[Sentence]) -> list[SpecialAttack]:
    attacks, found = attacks_of(block), []
    offences = [figures.without_saves(sentence.offence) for sentence in sentences]
    for name, in_attacks, in_notes, work_out in _KINDS:
        entries = [a for a in attacks if re.search(in_attacks, plain(a.name))]
        listed = [a for a in attacks if re.search(in_attacks, figures.without_saves(wording_of(a)))]
        about = [at for at, offence in enumerate(offences) if in_notes.search(offence)]
        if not (listed or about):
            continue
        text = " ; ".join([*map(wording_of, entries), passage(sentences, about, following=2)])
        # Of "bite + poison + stench", only what follows the word is about the stench.
        for attack in (each for each in listed if each not in entries):
            text += " ; " + re.split(in_attacks, wording_of(attack))[-1]
        effects, parts = work_out(Clues(block, entries, bool(listed), text))
        special = effects and figures.special_attack(
            name,
            {"aimed_at": "area"} | effects,
            declared=True,
            attacks=", ".join(dict.fromkeys(entry.name for entry in entries)),
            strikes_too=_strikes_too(block, entries, name),
            **parts,
        )
        if special:
            found.append(special)
    return found


def _strikes_too(block: StatBlock, entries: Sequence[Attack], name: str) -> bool:
    """By the routine that it is listed in. A breath that is in none is instead of the rest."""
    if not entries:
        return name != "Breath"
    return any(
        set(entries) & set(routine) and set(routine) - set(entries) for routine in block.attacks
    )
