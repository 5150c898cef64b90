"""The fenced blocks of Obsidian's Fantasy Statblocks, which are often not valid YAML."""

import re

from encounters.bestiary.statblocks.labels import LABEL, FieldKind, label_of

FENCE = re.compile(r"^[> ]*(?:```|~~~) ?statblock\b", re.I | re.M)
CLOSING = re.compile(r"^[> ]*(?:```|~~~)", re.M)
KEY = re.compile(r"([\w-]+):\s*(.*)")
ITEM = re.compile(r"\s*(?:- )?(name|desc):\s*(.*)")
FRONT_NAME = re.compile(r"^name:(.*)", re.M)


def unfence(text: str) -> str:
    """A note as a plain stat block: its figures, then its traits, then whatever follows."""
    fence = FENCE.search(text)
    if not fence:
        return text
    block, *after = CLOSING.split(text[fence.end() :], maxsplit=1)
    figures, lists = _parse(re.sub(r"(?m)^> ?", "", block))
    if "name" not in figures and (name := FRONT_NAME.search(text, 0, fence.start())):
        figures["name"] = _unquote(name[1])
    actions = lists.pop("actions", [])
    if not any(_kind(key) in (FieldKind.ATTACKS, FieldKind.DAMAGE) for key in figures):
        # Where both are given, the actions only repeat the attacks for a dice roller.
        lists["actions"] = actions
    lines = [f"{key}: {value}" for key, value in figures.items() if value and _kind(key)]
    traits = [": ".join(item) for items in lists.values() for item in items]
    return "\n".join([*lines, *(f"Notes: {trait}" for trait in traits), "", *after])


def _parse(block: str) -> tuple[dict[str, str], dict[str, list[list[str]]]]:
    figures: dict[str, str] = {}
    lists: dict[str, list[list[str]]] = {}
    key, lines = "", [line for line in block.splitlines() if line.strip()]
    margin = len(lines[0]) - len(lines[0].lstrip()) if lines else 0
    for line in lines:
        if top := KEY.match(line, margin):
            key = top[1].lower()
            figures.setdefault(key, _unquote(top[2]))
        elif item := ITEM.match(line):
            items = lists.setdefault(key, [])
            if item[1] == "name" or not items:
                items.append([])
            items[-1].append(_unquote(item[2]))
        elif key in lists:
            lists[key][-1][-1] += f" {_unquote(line)}"
        elif key:  # A value that runs on, or a list with an item on each line.
            joint = ", " if line.lstrip().startswith("- ") else " "
            value = _unquote(line.strip().removeprefix("- "))
            figures[key] = f"{figures[key]}{joint}{value}".lstrip(", ")
    return figures, lists


def _kind(key: str) -> FieldKind | None:
    label = LABEL.fullmatch(key)
    kind = label_of(label)[0].kind if label else None
    return None if kind is FieldKind.UNUSED else kind


def _unquote(value: str) -> str:
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1].replace('\\"', '"')
    return "" if value in ("|", ">", "|-", ">-", "[]") else value.strip(" ")
