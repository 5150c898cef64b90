"""JSON: the actors of Foundry VTT's Old-School Essentials system, or else plain `records`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from encounters.bestiary.importing.records import find_records, is_actor, read_record, scalar
from encounters.bestiary.statblocks import Excerpt
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, MAX_NOTES, TooMany
from encounters.bestiary.statblocks.tidy import plain
from rules.armour import flip
from rules.dice import BadDice, parse
from rules.monster_attacks import MAX_TIMES, Attack, read_attack, write_attacks
from rules.refusal import Refusal

MAX_DEPTH = 40
SAVES = ("death", "wand", "paralysis", "breath", "spell")
# Release 0.1.0 kept only what comes before this as an actor's source.
DETAILS = "\nDetails:\n"
UNGROUPED = ("", "transparent")
SPACE = re.compile(r"\s*")
# [[/r 2d4]] and @UUID[Actor.x]{Dire wolf}
ENRICHED = re.compile(
    r"\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{[^{}]*\})?|@\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?"
)


def read_json(text: str) -> list[Excerpt]:
    records = [record for document in _documents(text) for record in find_records(document)]
    if len(records) > MAX_MONSTERS:
        raise TooMany
    excerpts = []
    for number, record in enumerate(records, 1):
        place = f"entry {number}"
        if not is_actor(record):
            excerpts += read_record(record, place)
        elif record.get("type") == "monster":
            excerpts.append(_actor(record, place))
        elif record.get("type") in ("character", "npc"):
            problem = f"It is a Foundry {record['type']}, and only OSE monsters are read."
            excerpts.append(Excerpt("", place, "", name=_text(record, "name"), problem=problem))
    if not excerpts:
        raise Refusal("There is no monster in that JSON. Export an actor of the type “monster”.")
    return excerpts


def _documents(text: str) -> Iterator[object]:
    """A compendium's .db file has a document on each line."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (at := SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
            fault = "is cut short" if cut_short else "breaks"
            raise Refusal(f"The JSON {fault} at line {error.lineno}.") from None
        except ValueError:
            raise Refusal("One of the numbers in that JSON is far too long.") from None
        except RecursionError:
            document, at = None, -1
        if at < 0 or _too_deep(document):
            raise Refusal(f"That JSON is nested over {MAX_DEPTH} levels deep.")
        yield document


def _too_deep(document: object) -> bool:
    level = [document]
    for _ in range(MAX_DEPTH):
        nests = [
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        ]
        if not (level := [value for nest in nests for value in nest]):
            return False
    return True


def _actor(actor: dict[str, Any], place: str) -> Excerpt:
    system = actor.get("system") or actor["data"]
    saves = [
        _text(system, "saves", save, "value") or _text(system, "saves", save) for save in SAVES
    ]
    hit_dice, hp = _text(system, "hp", "hd"), _text(system, "hp", "max")
    morale = _text(system, "details", "morale")
    figures = {
        "AAC": _armour(system),
        "HD": re.sub(r"^1d1$", "0", hit_dice.replace(" ", "") if "d" in hit_dice else hit_dice),
        "HP": hp if hp.isdecimal() and hp != "0" else "",
        "Attack bonus": _attack_bonus(system),
        "Saves": " ".join(saves) if all(saves) and "0" not in saves else "",
        "Morale": "" if morale == "0" else morale,
    }
    text = "\n".join(f"{label}: {value}" for label, value in figures.items() if value)
    listed = actor.get("items")
    items = [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []
    notes = [_described(item) for item in items]
    notes.append(_prose(_text(system, "details", "biography")))
    base = _text(system, "movement", "base")
    name = " ".join(_text(actor, "name").split())
    attacks, is_guess = _attacks([item for item in items if item.get("type") == "weapon"])
    xp, appearing, treasure = _details(system.get("details"))
    details = {"XP": xp, "Number appearing": appearing, "Treasure": treasure}
    source = f"{name}\n{text}\nAttacks: {attacks or 'not given'}{DETAILS}"
    source += "\n".join(filter(None, [*(v and f"{k}: {v}" for k, v in details.items()), *notes]))
    return Excerpt(
        f"{text}\nXP: {xp}" if xp else text,
        place,
        source=source.strip()[:MAX_NOTES],
        name=name,
        notes="\n".join(filter(None, notes)),
        move=_text(system, "details", "movement") or (base and f"{base}'"),
        appearing=appearing,
        treasure=treasure,
        attacks=attacks or None,
        spells=_spells([item for item in items if item.get("type") == "spell"]) or None,
        unsure=["attacks"] if is_guess else [],
    )


def _details(details: object) -> tuple[str, str, str]:
    """XP, number appearing and treasure type. A new actor's are 0 until they are filled in."""
    xp = _text(details, "xp")
    dungeon, wild = (_prose(_text(details, "appearing", key)) for key in "dw")
    appearing = f"{dungeon or 0} ({wild})" if wild else dungeon or _text(details, "appearing")
    # A link to a table says its type only if it has a label.
    label = re.search(r"\{(?:(?:Treasure )?Type )?([^{}]*)\}", _text(details, "treasure", "table"))
    treasure = _text(details, "treasure", "type") or (
        label[1] if label else _text(details, "treasure")
    )
    return "" if xp == "0" else xp, "" if appearing == "0 (0)" else appearing, _prose(treasure)


def _armour(system: dict[str, Any]) -> str:
    """A world keeps up the one that it plays with, and may leave the other as it started."""
    down, up = _number(system, "ac", "value"), _number(system, "aac", "value")
    if down is not None and (up is None or (up in (0, 10) and down != flip(up) and down != 9)):
        up = flip(down)
    elif down is not None and up is not None and down not in (0, 9, flip(up)):
        return f"{flip(down)} | {up}"  # The reader asks which.
    return "" if up is None else str(up)


def _attack_bonus(system: dict[str, Any]) -> str:
    bonus, thac0 = _number(system, "thac0", "bba"), _number(system, "thac0", "value")
    if thac0 and not bonus:
        bonus = flip(thac0)
    return "" if bonus is None else f"{bonus:+}"


def _attacks(weapons: list[dict[str, Any]]) -> tuple[str, bool]:
    """Weapons of one colour make one routine. Also says whether any figure was out of place."""
    routines: dict[object, list[Attack]] = {}
    is_guess = len(weapons) > 30
    for i, weapon in enumerate(weapons[:30]):
        system = weapon.get("system") or weapon.get("data")
        name, _, aside = _text(weapon, "name").lower()[:200].partition("(")
        damage, rest = _damage(_text(system, "damage")[:200])
        aside = f"{aside.strip(' )')} {rest}"
        save, bonus = _text(system, "save"), _number(system, "bonus")
        notes = [aside.strip(" )"), save and f"save vs {save}", bonus and f"to hit {bonus:+}"]
        times = _number(system, "counter", "max") or 1
        is_guess |= bool(re.search(r"\d", rest)) or not 1 <= times <= MAX_TIMES
        if not 1 <= times <= MAX_TIMES:
            times, notes = 1, [*notes, f"made {times} times"]
        attack = Attack(name.strip(), damage, times, " + ".join(str(n) for n in notes if n))
        pattern = _text(system, "pattern")
        routines.setdefault(i if pattern in UNGROUPED else pattern, []).append(attack)
    return write_attacks([tuple(routine) for routine in routines.values()]), is_guess


def _damage(roll: str) -> tuple[str, str]:
    """The dice, and whatever else was typed in their box."""
    if roll in ("", "0", "-"):
        return "", ""
    with suppress(BadDice):
        return str(parse(roll)), ""
    with suppress(Refusal):
        attack = read_attack(roll)
        if attack.times == 1 and attack.damage and roll.startswith(attack.damage):
            return attack.damage, roll.removeprefix(attack.damage).strip(" +")
    return "", roll


def _spells(spells: list[dict[str, Any]]) -> str:
    """Those that are memorised or, if none is, each once."""
    counts = [
        (_text(spell, "name"), _number(spell.get("system") or spell.get("data"), "memorized") or 0)
        for spell in spells
    ]
    ready = [f"{name} ×{count}" for name, count in counts if count > 0]
    return ", ".join(ready or [name for name, _ in counts]).replace(":", "")


def _described(item: dict[str, Any]) -> str:
    system = item.get("system") or item.get("data")
    description = _prose(_text(system, "description"))
    if item.get("type") == "weapon" and re.match(r"(?i)$|melee|missile", description):
        return ""
    if item.get("type") == "ability":
        roll, save = _text(system, "roll"), _text(system, "save")
        if roll and roll not in description:
            description = f"{description} (roll {roll})".strip()
        if save and not re.search(r"(?i)\bsav(?:e|ing)", description):
            description = f"{description} (save vs {save})".strip()
    return f"{_text(item, 'name')}: {description}".removesuffix(": ")


def _prose(html: str) -> str:
    text = ENRICHED.sub(lambda link: link[1] or link[3] or link[2] or "", html[:MAX_NOTES])
    return re.sub(r" (?=[.,;:)])|(?<=\() ", "", " ".join(plain(text).split()))


def _text(value: Any, *path: str) -> str:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return scalar(value)


def _number(value: Any, *path: str) -> int | None:
    found = re.match(r"[-+]?\d{1,4}(?!\d)", _text(value, *path).replace("–", "-"))
    return int(found[0]) if found else None
