"""A monster as any program's JSON has it: one object, whose keys are a table's headings."""

import re
from typing import Any

from encounters.bestiary.statblocks import Excerpt
from encounters.bestiary.statblocks.columns import column, read_header
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.tables import read_rows

MAX_KEYS = 200
# The keys of an attack that is an object of its own.
ATTACK_PARTS = {
    "times": re.compile(r"count|times|num(?:ber)?|no|n|qty|quantity|amount|attacks|per.?round"),
    "name": re.compile(r"name|type|attack|weapon|kind|label"),
    "damage": re.compile(r"damage.?(?:dice|roll)?|dmg|dam|dice|roll|formula"),
    "bonus": re.compile(r"(?:attack.?)?bonus|to.?hit|mod(?:ifier)?"),
}
ROLL_PARTS = (
    ("count", "n", "number", "num"),
    ("sides", "die", "faces"),
    ("modifier", "mod", "plus", "bonus"),
)
LISTS_OF_ATTACKS = (FieldKind.ATTACKS, FieldKind.DAMAGE)


def find_records(document: object) -> list[dict[str, Any]]:
    """They may be in a list, under a key such as "monsters", or each under its own name."""
    if isinstance(document, list):
        return [record for each in document for record in find_records(each)]
    if not isinstance(document, dict):
        return []
    if is_actor(document) or _is_record(document):
        return [document]
    found = []
    for key, value in document.items():
        records = find_records(value)
        if records == [value] and not any(column(name) is FieldKind.NAME for name in value):
            records = [{"name": scalar(key)} | value]
        found += records
    return found


def is_actor(record: dict[str, Any]) -> bool:
    return "type" in record and isinstance(record.get("system") or record.get("data"), dict)


def read_record(record: dict[str, Any], place: str) -> list[Excerpt]:
    cells = dict(list(_cells(_simplified(record)).items())[:MAX_KEYS])
    columns = read_header(list(cells))
    return list(read_rows(list(cells), columns, [(place, list(cells.values()))])) if columns else []


def scalar(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(scalar, value)))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    text = re.sub(r"\x00|\x1b\[[\d;]*m", "", text)  # Nulls and a terminal's colours.
    return text.encode(errors="replace").decode().strip()  # Lone surrogates.


def _is_record(document: dict[str, Any]) -> bool:
    """Its figures may be one level down, under "stats", if it has a name beside them."""
    is_named = any(
        column(key) is FieldKind.NAME and isinstance(value, str) for key, value in document.items()
    )
    inner = [value for value in document.values() if isinstance(value, dict)] if is_named else []
    return bool(read_header([*document, *(key for value in inner for key in value)][:MAX_KEYS]))


def _simplified(value: Any) -> Any:
    """Without its empty parts, and with each figure or roll that is spelt out as one text."""
    if isinstance(value, list):
        return [_simplified(each) for each in value]
    if not isinstance(value, dict):
        return value
    parts = {key: _simplified(each) for key, each in value.items()}
    return {key: _as_printed(each) for key, each in parts.items() if each not in (None, [], {})}


def _as_printed(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("raw"), str):
        return value["raw"]
    if value.keys() == {"min", "max"}:
        return "-".join(dict.fromkeys(scalar(value[key]) for key in ("min", "max")))
    count, sides, plus = (next((value[k] for k in keys if k in value), 0) for keys in ROLL_PARTS)
    if not (isinstance(count, int) and isinstance(sides, int) and isinstance(plus, int) and sides):
        return value
    return f"{count or 1}d{sides}{plus:+}".removesuffix("+0")


def _cells(record: dict[str, Any]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in record.items():
        meaning = column(key)
        if isinstance(value, dict) and meaning is None and any(map(column, value)):
            cells = _cells(value) | cells
        elif meaning in LISTS_OF_ATTACKS:
            cells[scalar(key)] = _attacks(value, is_damage=meaning is FieldKind.DAMAGE)
        elif isinstance(value, dict) and meaning not in (None, FieldKind.SPECIAL, FieldKind.MOVE):
            cells[scalar(key)] = _figure(value, meaning)
        else:
            cells[scalar(key)] = _words(value)
    return cells


def _figure(parts: dict[str, Any], meaning: object) -> str:
    """Five saves, or else one figure with the rest in brackets, as in AC 5 (14)."""
    first, *rest = [_words(value) for value in parts.values()] or [""]
    if meaning is FieldKind.SAVES:
        return " ".join([first, *rest])
    if meaning is FieldKind.TREASURE and len(parts) > 1:
        return _words(parts)
    if meaning is FieldKind.HIT_DICE and rest:
        plus = next((v for k, v in parts.items() if re.match(r"mod|bonus|plus", k)), None)
        if isinstance(plus, int) and len(rest) == 1:
            return f"{first}{plus:+}".removesuffix("+0")
        return f"{first} {_words(dict(list(parts.items())[1:]))}"
    return f"{first} ({', '.join(rest)})" if any(rest) else first


def _attacks(value: object, *, is_damage: bool) -> str:
    if isinstance(value, list):
        value = [each["attacks"] if _is_a_routine(each) else each for each in value]
        are_choices = all(isinstance(each, list) for each in value)
        written = (_attacks(each, is_damage=is_damage) for each in value)
        return (" or " if are_choices else ", ").join(filter(None, written))
    if not isinstance(value, dict):
        return scalar(value)
    parts, notes = dict.fromkeys(ATTACK_PARTS, ""), {}
    for key, each in value.items():
        part = next((p for p, keys in ATTACK_PARTS.items() if keys.fullmatch(key.lower())), "")
        if part and not parts[part]:
            parts[part] = _attacks(each, is_damage=True)
        elif each:
            notes[key] = each
    if not any(parts.values()):  # {"bite": "1d6"}
        return ", ".join(f"{scalar(key)} ({_words(each)})" for key, each in value.items())
    times, name, damage, bonus = parts.values()
    plus = f"{int(bonus):+}" if re.fullmatch(r"[-+]?\d\d?", bonus) and int(bonus) else ""
    if is_damage:
        damage, plus = damage + plus, ""
    said = [plus and f"{plus} to hit"]
    said += [each if isinstance(each, str) else _words({key: each}) for key, each in notes.items()]
    asides = "".join(f" ({scalar(each)})" for each in said if each)
    if is_damage:
        return f"{times and f'{times} × '}{damage} {name}{asides}".strip()
    return f"{times and f'{times} × '}{name or 'attack'}{damage and f' ({damage})'}{asides}"


def _is_a_routine(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("attacks"), list)


def _words(value: object) -> str:
    if isinstance(value, dict):
        pairs = ((scalar(key), _words(each)) for key, each in value.items())
        if value.keys() & {"desc", "description", "text"}:  # A trait, with its name.
            return ": ".join(words for _, words in pairs if words)
        return ", ".join(f"{key} {words}" for key, words in pairs if words)
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, value)))
    return scalar(value)
