"""Reading a class or an ancestry from its fields, which are written as a referee would."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from rules.abilities import read_ability
from rules.classes.definitions import (
    HIGHEST_LEVEL,
    MOST_XP,
    Ancestry,
    Band,
    CharacterClass,
    ClassFeature,
    KindOfMagic,
    Kit,
)
from rules.classes.lists import read_lines, read_names
from rules.classes.prime_requisites import read_prime_requisites
from rules.classes.rolls import read_rolls
from rules.classes.traits import read_traits, traits_with_figures
from rules.refusal import Refusal

Fields = Mapping[str, Any]

# Every field, with what it holds if it is left out.
_ORIGIN: Fields = {
    "name": "",
    "summary": "",
    "languages": "",
    "dark_sight": None,
    "missile_bonus": None,
    "ac_against_large": None,
    "shoots_on_the_move": False,
    "immunities": "",
    "traits": "",
    "rolls": "",
}
BLANK_ANCESTRY: Fields = {**_ORIGIN, "reroll": ""}
BLANK_CLASS: Fields = {
    **_ORIGIN,
    "icon": "",
    "hit_die": 6,
    "flat_hit_points": 0,
    "experience": "",
    "attack_and_saves": "",
    "prime_requisites": "",
    "minimums": "",
    "casting": "",
    **{feature.value: False for feature in ClassFeature},
    "ancestry": "",
    "keeps_back": False,
    "kit": "",
}

_XP = re.compile(r"[0-9]{1,3}(?:,[0-9]{3}){1,2}(?![0-9])|[^\s,;]+")
_BAND = re.compile(
    r"(?:levels? )?([0-9]{1,2})(?: ?[-–] ?[0-9]{1,2}|\+)?[: ]+"
    r"([-+]?[0-9]{1,2})((?:[ ,/]+[0-9]{1,2}){5})"
)


def read_class(key: str, fields: Fields) -> CharacterClass:
    return CharacterClass(
        **_read_origin(key, fields),
        icon=fields["icon"],
        hit_die=fields["hit_die"],
        flat_hit_points=fields["flat_hit_points"],
        thresholds=read_experience(fields["experience"]),
        bands=read_attack_and_saves(fields["attack_and_saves"]),
        prime_requisites=read_prime_requisites(fields["prime_requisites"]),
        minimums=read_minimums(fields["minimums"]),
        casting=KindOfMagic(fields["casting"]),
        features=tuple(feature for feature in ClassFeature if fields[feature.value]),
        ancestry=fields["ancestry"],
        keeps_back=fields["keeps_back"],
        kit=read_kit(fields["kit"]),
    )


def read_ancestry(key: str, fields: Fields) -> Ancestry:
    return Ancestry(**_read_origin(key, fields), reroll=fields["reroll"])


def _read_origin(key: str, fields: Fields) -> dict[str, Any]:
    return {
        "key": key,
        "name": fields["name"],
        "summary": fields["summary"],
        "traits": (*traits_with_figures(fields), *read_traits(fields["traits"])),
        "languages": read_names(fields["languages"]),
        "rolls": read_rolls(fields["rolls"]),
    }


def read_experience(text: str) -> tuple[int, ...]:
    """The XP for level 2 and each level after it: "2000, 4000", or "2,000 4,000"."""
    thresholds = []
    for figure in _XP.findall(text):
        digits = figure.replace(",", "")
        if not re.fullmatch(r"[0-9]{1,9}", digits) or not 1 <= int(digits) <= MOST_XP:
            raise Refusal(f"“{figure[:20]}” won't do. Use whole numbers from 1 to {MOST_XP:,}.")
        thresholds.append(int(digits))
    if not 1 <= len(thresholds) < HIGHEST_LEVEL:
        raise Refusal(f"Give the XP for each level from 2 up, to level {HIGHEST_LEVEL} at most.")
    for level, (before, xp) in enumerate(pairwise(thresholds), start=3):
        if xp <= before:
            raise Refusal(
                f"Level {level} must take more XP than level {level - 1}, "
                f"but {xp:,} follows {before:,}."
            )
    return tuple(thresholds)


def read_attack_and_saves(text: str) -> tuple[Band, ...]:
    """A line for each level at which they change: "4: +2, 10 11 12 13 14"."""
    bands = tuple(map(_read_band, read_lines(text)))
    if not bands or bands[0][0] != 1:
        raise Refusal("The first line must be for level 1, as in “1: +0, 12 13 14 15 16”.")
    for (before, _, _), (level, _, _) in pairwise(bands):
        if level <= before:
            raise Refusal(f"The levels must rise, but {level} follows {before}.")
    return bands


def _read_band(line: str) -> Band:
    match = _BAND.fullmatch(" ".join(line.lower().replace("−", "-").split()))
    if not match:
        raise Refusal(
            f"“{line[:40]}” should be a level, an attack bonus and five saves, "
            "as in “4: +2, 10 11 12 13 14”."
        )
    bonus = int(match[2])
    death, wands, paralysis, breath, spells = map(int, re.findall(r"[0-9]+", match[3]))
    saves = (death, wands, paralysis, breath, spells)
    if not (-20 <= bonus <= 40 and all(1 <= save <= 30 for save in saves)):
        raise Refusal(f"In “{line[:40]}”, the bonus must be -20 to +40, and each save 1 to 30.")
    return int(match[1]), bonus, saves


def read_minimums(text: str) -> tuple[tuple[str, int], ...]:
    """Such as "CON 9, DEX 9"."""
    minimums = {}
    for part in read_names(text.replace(" and ", ",")):
        match = re.fullmatch(r"([A-Za-z]+) ?([0-9]{1,2})\+?", part)
        if not match or not 3 <= int(match[2]) <= 18:
            raise Refusal(f"“{part[:20]}” should be an ability and a score of 3 to 18: “CON 9”.")
        minimums[read_ability(match[1])] = int(match[2])
    return tuple(minimums.items())


def read_kit(text: str) -> Kit:
    """A line for each thing, as "sword or spear". An empty line begins a less needed part."""
    read_lines(text)
    parts = (read_lines(part) for part in re.split(r"\n\s*\n", text))
    return tuple(
        tuple(tuple(map(str.strip, line.split(" or "))) for line in lines)
        for lines in parts
        if lines
    )


# The fields whose text can be refused.
READERS: dict[str, Callable[[str], object]] = {
    "experience": read_experience,
    "attack_and_saves": read_attack_and_saves,
    "prime_requisites": read_prime_requisites,
    "minimums": read_minimums,
    "traits": read_traits,
    "rolls": read_rolls,
    "kit": read_kit,
}
