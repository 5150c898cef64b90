"""JSON: the actors of Foundry VTT's Old-School Essentials system, or a plain list of records."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from encounters.bestiary.statblocks import Excerpt
from encounters.bestiary.statblocks.columns import read_header
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, MAX_NOTES, TooMany
from encounters.bestiary.statblocks.tables import read_rows
from encounters.bestiary.statblocks.tidy import plain
from rules.armour import flip
from rules.dice import BadDice, parse
from rules.monster_attacks import Attack, check_times, write_attacks
from rules.refusal import Refusal

MAX_DEPTH = 40
SAVES = ("death", "wand", "paralysis", "breath", "spell")
LISTS = ("actors", "monsters", "entries", "creatures")
UNGROUPED = ("", "transparent")
SPACE = re.compile(r"\s*")
# [[/r 2d4]] and @UUID[Actor.x]{Dire wolf}
ENRICHED = re.compile(
    r"\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{[^{}]*\})?|@\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?"
)


def read_json(text: str) -> list[Excerpt]:
    records = [record for document in _documents(text) for record in _records(document)]
    if len(records) > MAX_MONSTERS:
        raise TooMany
    entries = []
    for number, record in enumerate(records, 1):
        place = f"entry {number}"
        if not isinstance(record, dict):
            continue
        if not isinstance(record.get("system") or record.get("data"), dict):
            entries += _flat(record, place)
        elif record.get("type") == "monster":
            entries.append(_actor(record, place))
        elif record.get("type") in ("character", "npc"):
            problem = f"It is a Foundry {record['type']}, and only OSE monsters are read."
            entries.append(Excerpt("", place, "", name=_text(record, "name"), problem=problem))
    if not entries:
        raise Refusal("There is no monster in that JSON. Export an actor of the type “monster”.")
    return entries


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


def _records(document: object) -> list[Any]:
    if isinstance(document, dict):
        lists = (document[key] for key in LISTS if isinstance(document.get(key), list))
        return next(lists, [document])
    return document if isinstance(document, list) else []


def _flat(record: dict[str, Any], place: str) -> list[Excerpt]:
    headings = list(record)[:200]
    cells = [_scalar(record[key]) for key in headings]
    columns = read_header(headings)
    return list(read_rows(headings, columns, [(place, cells)])) if columns else []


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
    entry = Excerpt(
        text,
        place,
        source="",
        name=" ".join(_text(actor, "name").split()),
        notes="\n".join(filter(None, notes)),
        move=_text(system, "details", "movement") or (base and f"{base}'"),
        spells=_spells([item for item in items if item.get("type") == "spell"]) or None,
    )
    try:
        attacks = _attacks([item for item in items if item.get("type") == "weapon"])
    except Refusal as refusal:
        return replace(entry, source=f"{entry.name}\n{text}", problem=str(refusal))
    source = f"{entry.name}\n{text}\nAttacks: {attacks or 'not given'}"
    return replace(entry, source=source, attacks=attacks or None)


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


def _attacks(weapons: list[dict[str, Any]]) -> str:
    """Weapons of one colour make one routine."""
    routines: dict[object, list[Attack]] = {}
    for i, weapon in enumerate(weapons[:30]):
        system = weapon.get("system") or weapon.get("data")
        name, _, aside = _text(weapon, "name").lower()[:200].partition("(")
        roll, damage = _text(system, "damage")[:200], ""
        try:
            damage = str(parse(roll)) if roll not in ("", "0", "-") else ""
        except BadDice:
            aside = f"{aside.strip(' )')} {roll}"
        save, bonus = _text(system, "save"), _number(system, "bonus")
        notes = [aside.strip(" )"), save and f"save vs {save}", bonus and f"to hit {bonus:+}"]
        times = check_times(_number(system, "counter", "max") or 1)
        attack = Attack(name.strip(), damage, times, " + ".join(str(n) for n in notes if n))
        pattern = _text(system, "pattern")
        routines.setdefault(i if pattern in UNGROUPED else pattern, []).append(attack)
    return write_attacks([tuple(routine) for routine in routines.values()])


def _spells(spells: list[dict[str, Any]]) -> str:
    """Those that are memorised or, if none is, each once."""
    counts = [
        (_text(spell, "name"), _number(spell.get("system") or spell.get("data"), "memorized") or 0)
        for spell in spells
    ]
    ready = [f"{name} ×{count}" for name, count in counts if count > 0]
    return ", ".join(ready or [name for name, _ in counts]).replace(":", "")


def _described(item: dict[str, Any]) -> str:
    description = _prose(_text(item.get("system") or item.get("data"), "description"))
    if item.get("type") == "weapon" and re.match(r"(?i)$|melee|missile", description):
        return ""
    return f"{_text(item, 'name')}: {description}".removesuffix(": ")


def _prose(html: str) -> str:
    text = ENRICHED.sub(lambda link: link[1] or link[3] or link[2] or "", html[:MAX_NOTES])
    return re.sub(r" (?=[.,;:)])|(?<=\() ", "", " ".join(plain(text).split()))


def _text(value: Any, *path: str) -> str:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return _scalar(value)


def _scalar(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_scalar, value)))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    return text.replace("\x00", "").encode(errors="replace").decode().strip()  # Lone surrogates.


def _number(value: Any, *path: str) -> int | None:
    found = re.match(r"[-+]?\d{1,4}(?!\d)", _text(value, *path).replace("–", "-"))
    return int(found[0]) if found else None
