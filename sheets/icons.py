"""The shipped icons, and which of them a name calls to mind."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

PEOPLE, ANIMALS, MONSTERS = "People", "Animals", "Monsters"
PLURALS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"))
LONGEST_PHRASE = 3


@dataclass(frozen=True)
class Icon:
    key: str
    group: str
    file: str
    tone: str
    words: str = ""

    @property
    def label(self) -> str:
        return self.key.replace("-", " ").capitalize()


def _words(text: str) -> list[str]:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall("[a-z]+", "".join(c for c in letters if not unicodedata.combining(c)))


_DATA = files("sheets").joinpath("icons.toml").read_text(encoding="utf-8")
ICONS = {
    key: Icon(key, group, **entry)
    for group, entries in tomllib.loads(_DATA).items()
    for key, entry in entries.items()
}
_BY_PHRASE = {
    " ".join(_words(phrase)): icon
    for icon in ICONS.values()
    for phrase in (icon.key, *icon.words.split(","))
    if phrase
}


def _named_by(phrase: str) -> Icon | None:
    stems = (phrase.removesuffix(many) + one for many, one in PLURALS if phrase.endswith(many))
    return next((_BY_PHRASE[stem] for stem in stems if stem in _BY_PHRASE), None)


def _best_in(words: list[str], groups: tuple[str, ...]) -> Icon | None:
    """A goblin archer is a goblin, a giant rat is a rat, and a stone giant is not just a giant."""
    found = {}
    for end in range(1, len(words) + 1):
        for length in range(1, min(end, LONGEST_PHRASE) + 1):
            icon = _named_by(" ".join(words[end - length : end]))
            if icon and icon.group in groups:
                is_vague = icon.group == PEOPLE or icon.key in ("giant", "beast", "monster")
                found[not is_vague, length, end] = icon
    return found[max(found)] if found else None


@lru_cache(maxsize=1024)
def icon_for(name: str, groups: tuple[str, ...] = (PEOPLE, ANIMALS, MONSTERS)) -> Icon | None:
    """What comes before "of" counts first, so that a priest of the spider is a priest."""
    parts = re.split(r"\bof\b", name, flags=re.IGNORECASE)
    return next(filter(None, (_best_in(_words(part), groups) for part in parts)), None)
