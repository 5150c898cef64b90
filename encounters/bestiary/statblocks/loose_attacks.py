"""Telling attacks from remarks, where no label does: "HD 2 AC 7 kick 1d4, afraid of bells"."""

import re

from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.phrases import BLOWS, NATURAL, POWERS, TOKEN, Phrase
from encounters.bestiary.statblocks.tokens import Leftover, Tokens

# Words that no attack's name has.
PROSE = re.compile(
    r"\b(?:an?|the|of|to|in|on|at|by|for|from|is|are|has|have|its?|they|but|if|when|can|may|takes?"
    r"|carr\w+|surpris\w+|regen\w+|heals?|chance|appear\w*|number|groups?|packs?|immune|treasure)\b",
    re.I,
)
MAX_NAME_WORDS = 4


def take_loose_attacks(tokens: Tokens) -> str:
    loose: list[str] = []
    for each in sorted(tokens.leftovers, key=lambda leftover: leftover.at):
        pieces = each.text.split(", ")
        first = next((i for i, p in enumerate(pieces) if BLOWS.search(p) or _is_an_attack(p)), 0)
        remark, attack = ", ".join(pieces[:first]), ", ".join(pieces[first:])
        # Only a blow is sure to be an attack after something else: "gas 2d6" may be a trap's.
        is_a_blow = BLOWS.search(attack)
        if _is_an_attack(attack) and (is_a_blow or not loose):
            loose.append(attack)
            tokens.leftovers[tokens.leftovers.index(each)] = Leftover(remark, remark)
            if not is_a_blow and (remark or re.match(r"[a-zA-Z ]+ \d+-\d", attack)):
                tokens.unsure.add("attacks")  # "ambush 1-4" may be a chance.
    return ", ".join(loose)


def may_hide_an_attack(leftover: Leftover, is_unarmed: bool) -> bool:
    if is_unarmed and (BLOWS.search(leftover.text) or re.search(r"\b\d*d\d", leftover.note)):
        return True
    return _is_an_attack(leftover.text)


def without_remarks(tokens: Tokens, phrases: list[Phrase]) -> list[Phrase]:
    """Those that are no attacks are left over."""
    attacks: list[Phrase] = []
    in_a_remark = False
    for each in phrases:
        is_bare = not (each.damage or (each.times and each.name))
        if in_a_remark and is_bare and each.joint in ("and", "or"):
            said = f"{tokens.leftovers.pop().text} {each.joint} {each.text}"
            tokens.leftovers.append(Leftover(said, said))
        elif in_a_remark := is_bare and each.joint != "or" and _is_a_remark(tokens, each.name):
            tokens.leftovers.append(Leftover(each.text, each.text, "attacks" if each.times else ""))
        elif attacks and each.damage and PROSE.search(each.name) and not BLOWS.search(each.name):
            tokens.lose(each.text, "attacks")
        else:
            attacks.append(each)
    return attacks


def _is_a_remark(tokens: Tokens, words: str) -> bool:
    if not tokens.get(FieldKind.ATTACKS):
        return not BLOWS.fullmatch(words)
    is_wordy = " " in words and not (BLOWS.search(words) or POWERS.search(words))
    return is_wordy or not words or bool(PROSE.search(words))


def _is_an_attack(text: str) -> bool:
    """Whether it opens with a few words, if any, and then a roll."""
    if not text:
        return False
    roll = next((t for t in TOKEN.finditer(text.replace("(", " ")) if t["roll"]), None)
    if not roll or not re.search(r"[-d]", roll["roll"], re.I) or text.startswith("("):
        return bool(re.match(rf"(?:{NATURAL.pattern})s? \(?\d\b(?!')", text, re.I))  # "sting 1"
    name = text[: roll.start()]
    return len(re.findall(r"[^\W\d]{2,}", name)) <= MAX_NAME_WORDS and not PROSE.search(name)
