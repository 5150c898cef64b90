"""The words after each `@` keyword. Each reader refuses with advice for the author."""

import re
from dataclasses import replace

from gamebooks.twine.links import pieces
from gamebooks.twine.problems import Problems
from gamebooks.twine.story import quoted, tidy
from rules.barbarian import Danger, Gear, GearKind
from rules.barbarian.dangers import MAX_RATING
from rules.gamebook import Gate, Link
from rules.refusal import Refusal

AT_LINE = re.compile(r"\s*+@\s*+([^\W\d_]++)(.*)")
EXAMPLES = {
    "combat": "@combat 2 River troll",
    "peril": "@peril 1 The rapids",
    "win": "@win [[Far Bank]]",
    "lose": "@lose [[Swept Away]]",
    "reward": "@reward weapon 4 Bone axe",
    "find": "@find valuables Jade idol",
    "wound": "@wound 1",
    "heal": "@heal 1",
    "luck": "@luck 1",
    "mark": "@mark Oath sworn",
    "needs": "@needs Oath sworn [[Enter->Hall]]",
    "unless": "@unless armor [[Swim->Island]]",
    "spend": "@spend valuables [[Pay->Far Bank]]",
}
MAX_AMOUNT = 99
KNOWN_AT_LINE = re.compile(rf"^[ \t]*+@(?:{'|'.join(EXAMPLES)})\b", re.IGNORECASE | re.MULTILINE)
# Anything that bears on play: a link or an @ line.
INSTRUCTION = re.compile(rf"\[\[|{KNOWN_AT_LINE.pattern}", KNOWN_AT_LINE.flags)

_KINDS = {kind.value: kind for kind in GearKind} | {
    "armour": GearKind.ARMOR,
    "explosive": GearKind.ARTIFACT,
}


def danger(words: str, *, combat: bool) -> Danger:
    rating, _, rest = words.partition(" ")
    number = _number(rating, "a Danger Rating", MAX_RATING)
    return Danger(name(rest or ("The foe" if combat else "The peril")), number, combat)


def amount(words: str) -> int:
    return _number(words, "a number", MAX_AMOUNT)


def name(words: str) -> str:
    if not words:
        raise Refusal("needs a name.")
    if "[[" in words:
        raise Refusal("can't hold a link; put that on a line of its own.")
    return words


def gear(words: str, problems: Problems) -> Gear:
    first, _, rest = words.partition(" ")
    kind = _KINDS.get(first.casefold())
    if kind is None:
        advice = problems.hint(first.casefold(), _KINDS) or f" The kinds are {', '.join(GearKind)}."
        raise Refusal(f"needs a kind of gear first, not {quoted(first)}.{advice}")
    if kind is not GearKind.WEAPON:
        # "@find shield" says all there is to say.
        return Gear(kind, name(rest or first.title()))
    rating, _, rest = rest.partition(" ")
    if rating not in ("4", "5"):
        raise Refusal("needs a Weapon Rating after “weapon”: 5 if common, 4 if rare.")
    return Gear(kind, name(rest), int(rating))


def outcome(words: str) -> Link:
    before, link = _ending_in_a_link(words)
    if before:
        raise Refusal("takes a link and nothing else.")
    return link


def gated(words: str, gate: Gate) -> Link:
    before, link = _ending_in_a_link(words)
    if not before:
        raise Refusal("needs a kind of gear or a name before its link.")
    if " @" in before:
        raise Refusal("takes only one condition.")
    return replace(link, gate=gate, key=key(before))


def key(words: str) -> str:
    """How a mark, or the gear that a gate asks for, is compared."""
    folded = words.casefold()
    return _KINDS[folded].value if folded in _KINDS else folded


def _ending_in_a_link(words: str) -> tuple[str, Link]:
    match list(pieces(words)):
        case [str(before), Link() as link, ""]:
            return tidy(before), link
    raise Refusal("must end with its one [[link]].")


def _number(word: str, what: str, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 3 and 1 <= int(word) <= most):
        raise Refusal(
            f"needs {what} from 1 to {most}" + (f", not {quoted(word)}." if word else ".")
        )
    return int(word)
