"""Saves and damage as modules word them, read into effects (M3)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adventures.live_text.sentences import sentences
from encounters.bestiary.abilities import figures, outcomes
from encounters.bestiary.abilities.outcomes import Parts
from encounters.bestiary.abilities.sentences import LONGEST, plain
from rules.defences import Threat
from rules.effects import Effects, read_effects
from rules.refusal import Refusal

_KIND = (
    r"(?:poison|death(?:\sray)?|(?:dragon(?:['’]s)?\s)?breath(?:\s(?:weapon|attack)s?)?|blasts?"
    r"|paraly\w+|petri\w+|(?:turn(?:ed|ing)?\sto\s)?stone|(?:magic(?:al)?\s)?wands?|spells?"
    r"|magic|rods?|staff|staves|doom|hold|rays?|devices?)\b"
)
# "Paralysis or Petrify" is one save's name, but "Paralysis or turn to stone" is a save and a fate.
_ALSO_CALLED = rf"(?:\s?/\s?|,\s){_KIND}|,?\sor\s{_KIND}(?=\s(?:or|for\shalf|to|at|with|negates)\b)"
_SAVE = r"(?:saving\s(?:throws?|rolls?)|saves?|saving)\b"
_BONUS = r"(?:\s(?:at|with)\s(?:a\s)?[-+−–]\d|\s\([-+−–]\d\))?"
_ABILITY = r"(?:str|dex|con|int|wis|wil|cha)(?:ength|terity|stitution|elligence|dom|l|risma)?\b"
SAVE = re.compile(
    rf"""\b(?:(?P<ability>{_ABILITY}\s{_SAVE})
    | {_SAVE}{_BONUS}\s(?:vs?\b\.?|versus|against)\s?
        (?:(?P<kind>{_KIND}(?:{_ALSO_CALLED})*)|(?:(?:the|an?|its|this)\s)?\w+)
    | (?P<first>{_KIND})\s{_SAVE}
    | {_SAVE}{_BONUS}(?=\s(?:or|for\shalf|to\savoid|negates)\b)
    )""",
    re.I | re.X,
)
# The names of saves that the stat block reader has no use for.
_OTHER_NAMES = {
    "wands": r"wand|ray\b(?<!death ray)|device",
    "spells": r"rod|staff|staves",
    "death": r"doom",
    "paralysis": r"hold",
}
_AMOUNT = r"\d{0,2}d\d{1,3}(?:\s?[-+−–]\s?\d{1,2}(?![\dd]))?|\d{1,2}[-–]\d{1,3}|\d{1,3}"
_OF_DAMAGE = (
    r"\s(?:(?:hit\s)?(?:points?|pts?\.?|hp)\s(?:of\s)?)?"
    rf"(?:(?!{_ABILITY}|(?:to|and|or|on|for|the|of|rounds?|turns?)\b)[a-z]+\s)?(?:damage|dmg)\b"
)
DAMAGE = re.compile(
    rf"""(?<![\w+.×/-])(?P<named>{_AMOUNT})(?:{_OF_DAMAGE})
    | \b(?:take|takes|taking|suffers?|suffering|(?P<loses>lose|loses)|deals?|dealing|inflicts?)\s
        (?:an?\s(?:further|extra|additional)\s|another\s)?(?P<taken>{_AMOUNT})
        (?:\s(?:hp|hit\spoints?)\b
        | (?(loses)(?!))(?:\spoints?\b)?
          (?=\s*(?:[.,;:)(]|$)|\s(?:from|and|or|if|unless|as|when|per|each|fire|cold|acid)\b))
    """,
    re.I | re.X,
)
_FALL = re.compile(r"(?:\(|\bfor )(\d{0,2}d\d{1,3})(?:\)|[.,;]|$)")
_OR_ELSE = re.compile(
    r"\b(?:or|to avoid|to resist|otherwise|else|(?:on )?(?:a )?fail\w*|lest)\b(?! (?:petri|poison))"
)
_ON_A_FAILURE = re.compile(
    r"(?:on a fail|fail|if (?:\w+ ){1,3}fail|(?:those|any\w*) (?:who|that) fail)"
)
_IF_IT_FAILS = re.compile(r"\b(?:unless|fail\w*)(?: \w+){0,5}$")
_SPARES = re.compile(r"^\W*\)|\b(?:negat|avoid|resist)")
_ON_A_SUCCESS = re.compile(r"\b(?:on a )?success|\bif (?:\w+ ){0,3}(?:made|succeed)")
_HALVES = re.compile(r"\bhalf|\bhalve|1/2|½")
_CONDITIONS = {
    "Blinded": r"\bblind",
    "Deafened": r"\bdeaf",
    "Stunned": r"\bstun",
    "Unconscious": r"\bunconscious|\bpass out|\bknocked out|\bfaint\b|\bconsciousness",
    "Prone": r"\bprone|\bknocked (?:down|over)",
    "Webbed": r"\bwebbed",
    "Entangled": r"\bentangled|\bstuck|\btrapped",
    "Confused": r"\bconfus",
    "Afraid": r"\bflee|\bfear|\bfright|\bterr(?:or|ified)|\bpanic",
    "Cursed": r"\bcursed",
    "Diseased": r"\bdisease|\bfever",
    "Poisoned": r"\bpoisoned",
    "Sickened": outcomes.SICKENS.pattern,
}
_DIES = re.compile(
    r"\b(?:dies?|perish\w*|slain|killed)\b(?! roll)|^\W*(?:instant )?(?:death|dying)\b"
    r"|\b(?:to|their|instant|suffer) death\b|\b(?:drops?|falls?|struck) dead\b"
)


@dataclass(frozen=True)
class Hazard:
    start: int
    end: int
    effects: Effects
    # The text names no save of ours, so the likeliest was chosen.
    is_a_guess: bool = False


def hazards_in(text: str) -> Iterator[Hazard]:
    """Each save, and each amount of damage. Damage that a save is against has that save too."""
    earlier: list[Hazard] = []
    for start, sentence in _passages(text):
        harms = list(_damage_in(sentence, start))
        saves = [save for save in SAVE.finditer(sentence) if not save["ability"]]
        for number, save in enumerate(saves):
            begins = saves[number - 1].end() if number else 0
            ends = saves[number + 1].start() if saves[number + 1 :] else len(sentence)
            before = [h for h in harms if start + begins <= h.start < start + save.start()]
            after = [h for h in harms if start + save.end() <= h.start < start + ends]
            lead = plain(sentence[max(begins, save.start() - LONGEST) : save.start()])
            rest = plain(sentence[save.end() : ends][:LONGEST])
            unsaved = [h for h in before or earlier if not h.effects.save]
            effects, harm = _effects(save, lead, rest, after[:1], unsaved[-1:])
            is_named = bool(save["kind"] or save["first"])
            if not effects.save:
                around = text[max(0, start - 80) : start + ends][-LONGEST:]
                effects = replace(effects, save=_likely_save(effects, plain(around)))
            hazard = Hazard(start + save.start(), start + save.end(), effects, not is_named)
            yield hazard
            for these in (harms, earlier):
                if harm in these:
                    these[these.index(harm)] = replace(hazard, start=harm.start, end=harm.end)
        yield from earlier
        earlier = harms
    yield from earlier


def _passages(text: str) -> list[tuple[int, str]]:
    """Sentences, but "On a failure…" and "On a success…" go with the one before."""
    found: list[tuple[int, str]] = []
    for start, sentence in sentences(text):
        opening = plain(sentence[:60])
        if found and (_ON_A_FAILURE.match(opening) or _ON_A_SUCCESS.match(opening)):
            found[-1] = found[-1][0], found[-1][1] + sentence
        else:
            found.append((start, sentence))
    return found


def _damage_in(sentence: str, offset: int) -> Iterator[Hazard]:
    for match in DAMAGE.finditer(sentence):
        group = "named" if match["named"] else "taken"
        if match[group].isdecimal() and match.end() == match.end(group):
            continue  # "Take 3" could be of anything.
        near = plain(sentence[max(0, match.start() - 80) : match.end() + 20])
        threat = figures.element(plain(match[0])) or figures.element(figures.without_saves(near))
        effects = _read({"amount": plain(match[group]), "threat": threat})
        if effects.amount:
            yield Hazard(offset + match.start(group), offset + match.end(), effects)


def _effects(
    save: re.Match[str], lead: str, rest: str, after: list[Hazard], before: list[Hazard]
) -> tuple[Effects, Hazard | None]:
    """What a save is against, and which amount of damage that takes in."""
    or_else = _OR_ELSE.search(rest)
    failing = rest[or_else.end() :] if or_else else rest if _IF_IT_FAILS.search(lead) else ""
    failing = _ON_A_SUCCESS.split(failing)[0]
    parts = _fate(failing)
    halves = bool(_HALVES.search(rest))
    harm = next(iter(after), None)
    comes_first = not (parts or harm or re.match(r"\W*or\b", rest))
    if comes_first and (_IF_IT_FAILS.search(lead) or _SPARES.search(rest)):
        return _with_save(_fate(lead), save, lead, rest, next(iter(before), None))
    # In "takes 1d6 and must save or die", the damage comes whatever is rolled.
    if not harm and (halves or not parts) and not re.search(r"\bor\b", rest.partition("half")[0]):
        harm = next(iter(before), None)
    if not harm and (fall := _FALL.search(failing)):
        parts["amount"] = fall[1]
    return _with_save(parts, save, lead, rest, harm)


def _with_save(
    parts: Parts, save: re.Match[str], lead: str, rest: str, harm: Hazard | None
) -> tuple[Effects, Hazard | None]:
    if parts.get("does") == "kills":
        harm = None
    elif harm:
        parts = {"threat": str(harm.effects.threat)} | parts | {"amount": harm.effects.amount}
    kind = plain(save["kind"] or save["first"] or "")
    if "poison" in kind and not parts.get("threat"):
        parts["threat"] = Threat.POISON.value
    wording = f"{lead[-20:]} {'save' if save['first'] else plain(save[0])} {rest}"
    figure = f"{plain(save[0])} {_OR_ELSE.split(rest)[0][:20]}"
    bonus = re.search(r"(?<![\w)])[-+]\d\b(?! to (?:hit|attack))", figure)
    parts["save_bonus"] = int(bonus[0]) if bonus else figures.save(wording, "any").get("save_bonus")
    if kind:
        parts["save"] = _which_save(kind)
    parts["on_a_save"] = "half" if _HALVES.search(rest) else "negates"
    return _read(parts), harm


def _fate(failing: str) -> Parts:
    """Whatever befalls one who fails, but for damage."""
    if _DIES.search(failing):
        return outcomes.killed(failing, "Dying")
    if not re.search(r"unconscious", failing) and (stated := outcomes.stated(failing, "")):
        return stated
    for name, pattern in _CONDITIONS.items():
        if re.search(pattern, failing):
            penalty = figures.attack_penalty(failing)
            return {"condition": name, "lasts": figures.lasting(failing), "attack": penalty}
    return {}


def _which_save(kind: str) -> str:
    for name, pattern in _OTHER_NAMES.items():
        if re.search(pattern, kind) and not re.match("poison|death|paraly", kind):
            return name
    named = figures.save("save vs " + re.sub(r"dragon'?s? ", "", kind), "spells")
    return str(named["save"])


def _likely_save(effects: Effects, wording: str) -> str:
    if re.search(r"poison|venom|\bgas\b|disease", wording):
        return "death"
    return "breath" if effects.amount else "spells"


def _read(parts: Parts) -> Effects:
    """A figure that is out of range costs only itself."""
    while True:
        try:
            return read_effects(parts)
        except Refusal as refusal:
            parts = {part: value for part, value in parts.items() if part != refusal.field}
            parts.pop("fatal", None)
            if refusal.field in ("", "condition"):
                return Effects(save=parts.get("save", ""))
