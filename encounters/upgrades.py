"""Reading how release 0.1.0 stored the Now list: a line's ids were packed into one string.

A migration and the import of version 1 files both use this, so what it does must never change.
"""

import re
from typing import Any

# Its kind, its squad (a group, or a creature that declared apart), its subject and its tier.
KEY = re.compile(r"([a-z_]+)-([gc])(\d{1,12})-(\d{1,12})-(-?\d{1,3})")
SUBJECTS = {
    "blast": "duel",
    **dict.fromkeys(("break_free", "grapple", "choke", "manoeuvre", "turn"), "creature"),
    **dict.fromkeys(("begin", "concentrate", "fizzle", "duel", "spell"), "casting"),
}


def unpack_key(key: Any) -> dict[str, Any]:
    """Empty for what isn't a key, such as that of a deed that was added in the admin."""
    match = KEY.fullmatch(key) if isinstance(key, str) else None
    if match is None:
        return {}
    kind, sort, squad, subject, tier = match.groups()
    line = {"kind": kind, "tier": int(tier), "group" if sort == "g" else "leader": int(squad)}
    if kind in SUBJECTS and int(subject):
        line[SUBJECTS[kind]] = int(subject)
    return line


def about_of_deed(key: Any) -> dict[str, Any]:
    return {name: value for name, value in unpack_key(key).items() if name != "kind"}


def unpack_order(order: Any) -> Any:
    """A fight's `order`. Anything else is left as it is."""
    if not (isinstance(order, dict) and isinstance(order.get("keys"), list)):
        return order
    lines = [line for line in map(unpack_key, order["keys"]) if line]
    return {"at": order.get("at"), "lines": lines}


def unpack_changes(changes: Any) -> None:
    """A log entry's record of a fight's `order`, which undo compares with the row's."""
    if not isinstance(changes, dict):
        return
    for row, change in changes.items():
        if not (row.startswith("encounters.fight:") and isinstance(change, dict)):
            continue
        for values in (change.get("before"), change.get("after")):
            if isinstance(values, dict) and "order" in values:
                values["order"] = unpack_order(values["order"])


def unpack_export(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for deed in tables.get("encounters.deed", {}).values():
        deed["about"] = about_of_deed(deed.pop("key", ""))
        deed.pop("place", None)
    for fight in tables.get("encounters.fight", {}).values():
        if "order" in fight:
            fight["order"] = unpack_order(fight["order"])
    for entry in tables.get("campaigns.entry", {}).values():
        unpack_changes(entry.get("changes"))
