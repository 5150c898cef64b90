"""Telling a `Threat` from words that people have typed: a weapon's name, or a trait's immunity."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.defences import ELEMENTS, Threat

_WEAPONS = {
    Threat.MAGIC_WEAPONS: r"\+ ?\d|\bmagic|\benchanted\b",
    Threat.SILVER: r"\bsilver",
    Threat.FIRE: r"\btorch",
}
_IMMUNITIES = {
    Threat.GHOULS: "ghoul",
    Threat.PARALYSIS: "paraly",
    Threat.PETRIFICATION: "petrif",
    Threat.PLAIN_WEAPONS: "(?:plain|normal|mundane|non-?magical) weapon",
    **{threat: rf"\b{threat}" for threat in (Threat.SLEEP, Threat.CHARM, Threat.POISON)},
    **{threat: rf"\b{threat}" for threat in ELEMENTS},
}


@lru_cache(maxsize=1024)
def of_a_weapon(name: str) -> Threat:
    found = (threat for threat, words in _WEAPONS.items() if re.search(words, name, re.I))
    return next(found, Threat.PLAIN_WEAPONS)


@lru_cache(maxsize=256)
def _of_an_immunity(name: str) -> tuple[Threat, ...]:
    found = [threat for threat, words in _IMMUNITIES.items() if re.search(words, name, re.I)]
    # "A ghoul's paralysis" isn't every paralysis.
    return tuple(t for t in found if not (t == Threat.PARALYSIS and Threat.GHOULS in found))


def of_immunities(names: Iterable[str]) -> list[Threat]:
    return [threat for name in names for threat in _of_an_immunity(name)]
