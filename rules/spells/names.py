"""Spells' names as people type them."""

import re
import unicodedata
from functools import lru_cache

_SPELLINGS = {
    "lt": "light",
    "sr": "serious",
    "ser": "serious",
    "cont": "continual",
    "det": "detect",
    "prot": "protection",
    "pro": "protection",
    "invis": "invisibility",
    "invisable": "invisible",
    "invisability": "invisibility",
    "missle": "missile",
    "lightening": "lightning",
    "neutralise": "neutralize",
    "armor": "armour",
    "disk": "disc",
}
# "Silence, 15 ft. radius" and "Silence 15' r" both come to "silence 15".
_SMALL_WORDS = {"the", "a", "of", "from", "vs", "v", "versus", "against", "with", "and", "spell"}
_MEASURES = re.compile(r"(?<=\d)[\W_]*(?:(?:ft|foot|feet)\b)?[\W_]*(?:(?:radius|rad|r)\b)?")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


# A campaign with spells of its own reads every name afresh in each action.
@lru_cache(maxsize=2048)
def plain(name: str) -> str:
    """The same for any two spellings of one name, and for its plural."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", " and "))
    letters = "".join(each for each in letters if not unicodedata.combining(each))
    typed = re.findall(r"[^\W_]+", _MEASURES.sub(" ", letters))
    words = [_singular(_respelled(word)) for word in typed]
    return "".join([word for word in words if word not in _SMALL_WORDS] or words)


def without_notes(name: str) -> str:
    """Lists print "Light (Darkness)" and "Hold Person (MU)"."""
    return _NOTE.sub(" ", name)


def _respelled(word: str) -> str:
    return _SPELLINGS.get(word) or _SPELLINGS.get(_singular(word), word)


def _singular(word: str) -> str:
    if word in _SMALL_WORDS or len(word) < 4 or word.endswith("ss"):
        return word
    return re.sub(r"(?<=ss)es$|s$", "", word)
