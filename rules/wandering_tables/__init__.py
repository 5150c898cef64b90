"""The shipped tables of wandering monsters, for a place that has none of its own (E4)."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.random_tables import Row, Table


def _table(entry: dict[str, Any]) -> Table:
    rows = tuple(Row(face, face, text) for face, text in enumerate(entry["rows"], 1))
    return Table(entry["title"], f"1d{len(rows)}", rows)


_DATA = files("rules.wandering_tables").joinpath("tables.toml").read_text(encoding="utf-8")
WANDERING_TABLES = {key: _table(entry) for key, entry in tomllib.loads(_DATA).items()}


def shipped_table(key: str, *, outdoors: bool) -> Table:
    """A key that this release doesn't have gives the place's mildest."""
    return WANDERING_TABLES.get(key) or WANDERING_TABLES["open-country" if outdoors else "level-1"]
