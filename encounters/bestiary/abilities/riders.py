"""Proposing what comes with a hit: poison, paralysis, drains and holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from encounters.bestiary.abilities import figures, outcomes
from encounters.bestiary.abilities.declared import BLAST, BREATH, GAZE, SONG, STENCH
from encounters.bestiary.abilities.figures import NUMBER, SAVE
from encounters.bestiary.abilities.outcomes import PARALYSES, PETRIFIES, Parts
from encounters.bestiary.abilities.sentences import Sentence, attacks_of, passage, wording_of
from rules.defences import Threat
from rules.monster_attacks import Attack
from rules.special_attacks import SpecialAttack
from rules.stat_block import StatBlock

_ON_A_HIT = re.compile(
    r"\b(?:hits?(?! points| di)|struck|bit(?:es?|ten|ing)|sting\w*|stung|touch\w*|claws?|fangs?"
    r"|tentacles?|successful attack|wounds?)\b"
)
_SIGHT = re.compile(r"\b(?:seeing|sight of|terror)\b")
_WITH_NO_HIT = re.compile("|".join(p.pattern for p in (BREATH, GAZE, SONG, STENCH, BLAST, _SIGHT)))
_SPELLS = re.compile(r"\bcasts?\b|\bspells?:|\bpotion|\bscroll")
_ELVES_SPARED = re.compile(
    r"\belves\b[^.;]{0,50}\b(?:immune|unaffected|not affected)|\b(?:except|not|non)[- ]el(?:f|ves)"
)
_PARTICIPLES = {"bite": "bitten", "sting": "stung"}


@dataclass(frozen=True)
class Clues:
    """All that a block says of one kind of rider."""

    block: StatBlock
    # The attacks whose own wording has it.
    carriers: Sequence[Attack]
    text: str

    @property
    def said(self) -> str:
        return figures.without_saves(self.text)


def _poison(clues: Clues) -> tuple[Parts, Parts]:
    text, said, poison = clues.text, clues.said, {"threat": Threat.POISON.value}
    if outcomes.KILLS.search(said):
        amount = figures.damage(said.partition("or die")[2])
        if not (amount and re.search(r"\b(?:success|made|makes)", said)):
            return outcomes.killed(text, "Poisoned") | poison, {}
    if PARALYSES.search(said):
        return outcomes.paralysed(text) | figures.save(text, "death") | poison, {}
    if outcomes.SLEEPS.search(said):
        return outcomes.asleep(text, "death") | poison, {}
    if outcomes.SICKENS.search(said) or figures.attack_penalty(said):
        return outcomes.sickened(text, "Poisoned"), {}
    if amount := figures.damage(said):
        return outcomes.hurt(text, amount, "death", halves=False) | poison, {}
    return outcomes.killed(text, "Poisoned") | poison, {}


def _death(clues: Clues) -> tuple[Parts, Parts]:
    return outcomes.killed(clues.text, "Dying"), {}


def _paralysis(clues: Clues) -> tuple[Parts, Parts]:
    effects, block = outcomes.paralysed(clues.text), clues.block
    wording = " ".join([block.special, *(attack.note for attack in clues.carriers)]).casefold()
    if re.search(r"\b[gt]houls?\b", block.name, re.I) or _ELVES_SPARED.search(wording):
        effects["threat"] = Threat.GHOULS.value
    return effects, {}


def _petrification(clues: Clues) -> tuple[Parts, Parts]:
    return outcomes.petrified(clues.text), {}


def _charm(clues: Clues) -> tuple[Parts, Parts]:
    return outcomes.charmed(clues.text) if clues.carriers else {}, {}


def _level_drain(clues: Clues) -> tuple[Parts, Parts]:
    levels = re.search(
        rf"({NUMBER}) (?:\w+ ){{0,2}}?(?:levels?|lvls?)\b|drain \(?(\d)\b", clues.text
    )
    drains = figures.number(levels[1] or levels[2]) if levels else 1
    return {"drains": drains} | figures.save(clues.text), {}


def _strength_drain(clues: Clues) -> tuple[Parts, Parts]:
    points = re.search(rf"({NUMBER}) (?:points? (?:of )?)?str", clues.text)
    saps = figures.number(points[1]) if points else 1
    weak = {"condition": "Weakened", "saps": saps, "lasts": figures.lasting(clues.text, "8 turns")}
    return weak | figures.save(clues.text), {}


def _clinging(condition: str) -> Callable[[Clues], tuple[Parts, Parts]]:
    def work_out(clues: Clues) -> tuple[Parts, Parts]:
        its_own = (attack.damage for attack in clues.carriers or attacks_of(clues.block))
        dice = figures.damage(clues.text) or next(filter(None, its_own), "")
        return {"condition": condition, "each_round": dice} if dice else {}, {"clings": True}

    return work_out


def _hug(clues: Clues) -> tuple[Parts, Parts]:
    paired = [attack.name for attack in attacks_of(clues.block) if attack.times == 2]
    its_own = next((a.damage for a in clues.carriers if "hug" in a.name.casefold()), "")
    if its_own or not paired:  # It is rolled as an attack already, or nothing leads to it.
        return {}, {}
    is_an_attack = clues.carriers or re.search(r"\bboth\b|\bhug\b", clues.text)
    amount = figures.damage(clues.text) or ("2d8" if is_an_attack else "")
    return {"amount": amount}, {"attacks": paired[0], "hits_needed": 2}


def _disease(clues: Clues) -> tuple[Parts, Parts]:
    if re.match(r"(?i)lycanthrope|were", clues.block.name) and not clues.carriers:
        return {}, {}  # Lycanthropy comes of being badly hurt, and not with each hit.
    text, one_in = clues.text, 1
    chances = re.findall(r"\b1[- ]in[- ](\d{1,3})\b|\b([1-9]\d?) ?%", text)
    if chances:
        so_many, percent = chances[0]
        one_in = int(so_many) if so_many else round(100 / int(percent))
    effects = outcomes.killed(text, "Diseased")
    # A second chance is that of dying of it, which is left to the GM.
    if not effects.get("fatal") or len(chances) > 1:
        effects = {"condition": "Diseased"} | figures.save(text, "death")
    return effects | {"only": "living"}, {"one_in": one_in}


@dataclass(frozen=True)
class RiderKind:
    name: str
    pattern: re.Pattern[str]
    work_out: Callable[[Clues], tuple[Parts, Parts]]
    # More ways of naming it, which are only clear in an attack's own note.
    in_brief: str = ""


_LEVELS = rf"{NUMBER} (?:\w+ ){{0,2}}?(?:levels?|lvls?)\b"
_KINDS = (
    RiderKind("Poison", re.compile(r"\b(?:poison|venom)"), _poison),
    RiderKind("Paralysis", PARALYSES, _paralysis),
    RiderKind("Petrification", PETRIFIES, _petrification, r"\bstone$"),
    RiderKind("Charm", outcomes.CHARMS, _charm),
    RiderKind(
        "Level drain",
        re.compile(
            rf"\b(?:energy|level|life)[- ]drain|\b(?:drain\w*|loses?) {_LEVELS}"
            r"|\bdrains? (?:levels|life|energy)"
        ),
        _level_drain,
        r"(?<!blood )(?<!str )(?<!strength )(?<!con )(?<!wisdom )\bdrain$",
    ),
    RiderKind(
        "Strength drain",
        re.compile(
            r"\bstr(?:ength)? (?:drain|loss)"
            rf"|\b(?:drain\w*|loses?|saps?) (?:{NUMBER} )?(?:points? (?:of )?)?str(?:ength)?\b"
        ),
        _strength_drain,
    ),
    RiderKind(
        "Blood drain",
        re.compile(r"\bblood[- ]?(?:drain|suck)|\b(?:drain|suck)\w* (?:[\w']+ ){0,2}blood"),
        _clinging("Losing blood"),
    ),
    RiderKind("Constriction", re.compile(r"\bconstrict(?!or)"), _clinging("Constricted")),
    RiderKind(
        "Grip",
        re.compile(r"\b(?:holds?|hangs?|latch(?:es)?) on\b"),
        _clinging("Gripped"),
        r"\bhold$",
    ),
    RiderKind("Hug", re.compile(r"\bhug(?:s|ged|ging)?\b"), _hug),
    RiderKind("Disease", re.compile(r"\bdisease|\bfever\b|\brot(?:ting disease)?$"), _disease),
)
_DEATH = RiderKind("Death", re.compile(rf"{SAVE}(?: at [-+]\d)? or die\b"), _death)


def propose_riders(
    block: StatBlock, sentences: Sequence[Sentence], declared: Sequence[SpecialAttack]
) -> list[SpecialAttack]:
    weapons = [a for a in attacks_of(block) if not any(d.goes_with(a.name) for d in declared)]
    offences = {
        at: figures.without_saves(sentence.offence)
        for at, sentence in enumerate(sentences)
        if not _SPELLS.search(sentence.text)
    }
    found: list[SpecialAttack] = []
    for kind in (*_KINDS, _DEATH):
        if kind is _DEATH and any(each.effects.harms for each in found):
            break
        if not weapons or not (special := _propose(kind, block, weapons, sentences, offences)):
            continue
        is_repeat = any(_is_the_same(special, other) for other in found)
        is_carried = any(_carries(kind, a) and (a.damage or a.note) for a in weapons)
        of_hits = (o for o in offences.values() if _is_of_a_hit(o) and not SONG.search(o))
        is_hit = any(map(kind.pattern.search, of_hits))
        # "Petrification: save or turn to stone" only explains a gaze that does the same.
        explains = not (is_carried or is_hit) and any(_is_the_same(special, d) for d in declared)
        if not is_repeat and not explains:
            found.append(special)
    return found


def _propose(
    kind: RiderKind,
    block: StatBlock,
    weapons: Sequence[Attack],
    sentences: Sequence[Sentence],
    offences: dict[int, str],
) -> SpecialAttack | None:
    carriers = [attack for attack in weapons if _carries(kind, attack)]
    about = [
        at
        for at, offence in offences.items()
        if (kind.pattern.search(offence) or _is_its_save(kind, sentences[at].offence, carriers))
        and (_is_of_a_hit(offence) or not _WITH_NO_HIT.search(offence))
    ]
    stated = [at for at in about if _is_of_a_hit(offences[at]) or _is_stated(kind, sentences[at])]
    if not carriers and not stated:
        return None
    is_headed = any(kind.pattern.search(sentences[at].heading) for at in about)
    following = 3 if is_headed or kind.name == "Disease" else 0
    notes = passage(sentences, about, following)
    text = " ; ".join([*(_own_note(kind, attack) for attack in carriers[:3]), notes])
    effects, parts = kind.work_out(Clues(block, carriers, text))
    named = carriers or [attack for attack in weapons if _is_named(attack, notes)]
    parts = {"attacks": _names(kind, named, weapons)} | parts
    return figures.special_attack(kind.name, effects, **parts) if effects else None


def _carries(kind: RiderKind, attack: Attack) -> bool:
    # In "strike + breath + poison gas" the poison is the breath's.
    wording = re.split(r"\bbreath\b(?! or)|\bgaze", wording_of(attack))[0].strip()
    said = figures.without_saves(wording)
    # With nothing else, "save vs paralysis" is the whole of the matter.
    is_bare = not re.search(r"\bor\b", said) or (kind.name == "Poison" and " or " in said)
    in_brief = kind.in_brief and attack.note and re.search(kind.in_brief, said)
    return bool(kind.pattern.search(wording if is_bare else said) or in_brief)


def _is_its_save(kind: RiderKind, offence: str, carriers: Sequence[Attack]) -> bool:
    """ "Those stung must save vs. Poison or die" names the poison only by its save."""
    if kind.name != "Poison" or not kind.pattern.search(offence):
        return False
    return bool(carriers or outcomes.KILLS.search(figures.without_saves(offence)))


def _is_of_a_hit(offence: str) -> bool:
    return bool(_ON_A_HIT.search(offence))


def _is_stated(kind: RiderKind, sentence: Sentence) -> bool:
    said = figures.without_saves(sentence.offence)
    return sentence.states(kind.pattern) and (
        kind.name == "Poison" or bool(kind.pattern.search(said)) or kind is _DEATH
    )


def _own_note(kind: RiderKind, attack: Attack) -> str:
    """Less its name, and any other rider that it has."""
    others = [other.pattern for other in _KINDS if other is not kind] + [_WITH_NO_HIT]
    return " ".join(
        part
        for part in wording_of(Attack(note=attack.note)).split(" + ")
        if kind.pattern.search(part) or not any(other.search(part) for other in others)
    )


def _is_named(attack: Attack, notes: str) -> bool:
    word = "".join(attack.name.casefold().split()[-1:]).removesuffix("s")
    pattern = rf"\b(?:{re.escape(word)}s?|{re.escape(_PARTICIPLES.get(word, word))})\b"
    return bool(word and re.search(pattern, notes))


def _names(kind: RiderKind, named: Sequence[Attack], weapons: Sequence[Attack]) -> str:
    """Empty if it comes with any hit, or if there is no name to tell its attack by."""
    names = list(dict.fromkeys(_told_by(attack) for attack in named))
    # In "bite 1d6, poison" the poison is no attack of its own.
    is_alone = any(kind.pattern.match(a.name.casefold()) and not a.damage for a in named)
    if is_alone or not all(names) or set(map(_told_by, weapons)) <= set(names):
        return ""
    return ", ".join(names)


def _told_by(attack: Attack) -> str:
    """Its name, or else the first word of its note."""
    return attack.name or "".join(attack.note.split()[:1]).strip(",")


def _is_the_same(one: SpecialAttack, other: SpecialAttack) -> bool:
    """Such as a poison that paralyses, and the paralysis that it names."""
    ours, theirs = one.effects, other.effects
    if ours.condition or theirs.condition:
        return ours.condition == theirs.condition
    return other.declared and bool(ours.threat) and ours.threat == theirs.threat
