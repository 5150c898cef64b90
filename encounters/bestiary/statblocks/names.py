"""One goblin, eight goblins, and which bestiary entry "gob" means."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.stat_block import StatBlock

# Endings, so that "werewolf" follows "wolf". The first that fits wins.
IRREGULAR = {
    "human": "humans",
    "shaman": "shamans",
    "caiman": "caimans",
    "talisman": "talismans",
    "man": "men",
    "child": "children",
    "person": "people",
    "mouse": "mice",
    "louse": "lice",
    "mongoose": "mongooses",
    "goose": "geese",
    "foot": "feet",
    "tooth": "teeth",
    "wolf": "wolves",
    "elf": "elves",
    "dwarf": "dwarves",
    "thief": "thieves",
    "hoof": "hooves",
    "calf": "calves",
    "wife": "wives",
    "knife": "knives",
    "cyclops": "cyclopes",
    "fungus": "fungi",
    "cubus": "cubi",
    "homunculus": "homunculi",
    "larva": "larvae",
    "hero": "heroes",
    "mantis": "mantises",
    "axe": "axes",
    "gänger": "gängers",
    **{word: f"{word}s" for word in ("zombie", "pixie", "nixie", "brownie", "faerie", "yeti")},
    **{
        word: word for word in ("folk", "fish", "sheep", "deer", "dead", "spawn", "vermin", "swine")
    },
}
# The noun that takes the plural ends here: "Rats, Giant", "Priests of Set", "Men-at-arms".
NOUN = re.compile(r"[^\W\d]+(?=,| \(| #|[ -](?:of|in|at|with|from|on|the)[ -]|$)", re.I)
# Letters, spellings and little words that English doesn't have.
FOREIGN = re.compile(
    r"(?!.*gänger)(?:.*[^\W\x00-\x7f]|.*(?:sch[lmnrw]|[csr]z[^a]|tze|\bpf)"
    r"|.*(?:sch|pf|eiro|krieger|(?<!li)(?<!kit)chen|(?<!polter)geist)\b"
    r"|.*\w (?:d[aeiou]|d[ae]s|de[lrm]|von|van) \w|(?:der|das|el|il|l[ae]s?|los) )",
    re.I,
)


@lru_cache(maxsize=16384)
def plural(name: str) -> str:
    return _inflect(singular(name), _plural)


@lru_cache(maxsize=16384)
def singular(name: str) -> str:
    return _inflect(name, _singular)


def find(name: str, bestiary: Sequence[StatBlock]) -> StatBlock | None:
    """The first entry of that name, or else the first that it abbreviates word for word."""
    typed = words_of(singular(name))
    entries = [(block, words_of(singular(block.name))) for block in bestiary]
    for block, words in entries:
        if "".join(words) == "".join(typed):
            return block
    for block, words in entries:
        for full in (words, words_of(plural(block.name))):
            fits = len(full) == len(typed) and all(map(str.startswith, full, typed))
            if fits and len(name) > 1:
                return block
    return None


def words_of(name: str) -> list[str]:
    """Books index a giant rat as "Rat, Giant"."""
    return re.findall(r"\w+", " ".join(reversed(name.casefold().split(","))))


def _inflect(name: str, change: Callable[[str], str]) -> str:
    noun = NOUN.search(name)
    if not noun or FOREIGN.match(name):
        return name
    word = change(noun[0].lower())
    if noun[0].isupper() and len(noun[0]) > 1:
        word = word.upper()
    elif noun[0][0].isupper():
        word = word[:1].upper() + word[1:]
    is_unchanged = word.lower() == noun[0].lower()
    return name if is_unchanged else name[: noun.start()] + word + name[noun.end() :]


def _plural(word: str) -> str:
    for one, many in IRREGULAR.items():
        if word.endswith(one):
            return word.removesuffix(one) + many
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def _singular(word: str) -> str:
    if word in ("omen", "specimen", "chaos"):
        return word
    for one, many in IRREGULAR.items():
        if word.endswith((one, many)):
            return word.removesuffix(many) + one if word.endswith(many) else word
    if re.search(r"..[^aeiou]ies$|(?:fl|sp)ies$", word):
        return f"{word[:-3]}y"
    if re.search(r"(?:ss|x|ch|sh|[^aeiou]us)es$", word):
        return word[:-2]
    return word[:-1] if re.search(r".[^sui]s$|(?:yeti|ghouli|oni|i)s$(?<!is)", word) else word
