"""The fenced blocks of Obsidian's Fantasy Statblocks, which are often not valid YAML."""

import re

from encounters.bestiary.statblocks.labels import LABEL, FieldKind, label_of

FENCE = re.compile(r"^[> ]*(?:```|~~~) ?statblock\b", re.I | re.M)
CLOSING = re.compile(r"^[> ]*(?:```|~~~)", re.M)
KEY = re.compile(r"([\w-]+):\s*(.*)")
ITEM = re.compile(r"\s*(?:- )?(name|desc):\s*(.*)")
FRONT_MATTER = re.compile(r"--- *\n((?:[\w-]+:.*\n)(?:(?:[\w-]+:|[ \t#]|- ).*\n|\n)*+)---")
# A dice roller's button, which stands for a roll or in brackets repeats one.
ROLLER = re.compile(r" ?\(`dice:[^`()]*`\)|`dice: ?([^`|]*)[^`]*`")
HAS_A_SIZE = re.compile(r"^(?:hd|hp|hit.?(?:dice|points)):", re.I | re.M)
# The plugin's own keys, and those that only repeat a figure for its dice roller.
PLUMBING = re.compile(
    r"stats|modifier|roll.*|layout|source|image|columns?\w*|created|updated|date|tags"
)


def unfence(text: str) -> str:
    """A note as a plain stat block: its figures, then its traits, then whatever follows."""
    if fence := FENCE.search(text):
        block, *after = CLOSING.split(text[fence.end() :], maxsplit=1)
    elif (front := FRONT_MATTER.match(text)) and HAS_A_SIZE.search(front[1]):
        block, after = front[1], [text[front.end() :]]
    else:
        return text
    figures, lists = _parse(ROLLER.sub(r"\1", re.sub(r"(?m)^> ?", "", block)))
    if "name" not in figures and (name := re.search(r"(?m)^(?:name:|title:|# )(.*)", text)):
        figures["name"] = _unquote(name[1])
    actions = lists.pop("actions", [])
    if not any(_kind(key) in (FieldKind.ATTACKS, FieldKind.DAMAGE) for key in figures):
        # Where both are given, the actions only repeat the attacks for a dice roller.
        lists["actions"] = actions
    lines, traits = [], [": ".join(item) for items in lists.values() for item in items]
    for key, value in figures.items():
        if value and _kind(key):
            lines.append(f"{_label(key)}: {value}")
        elif re.search(r"\d", value) and not PLUMBING.fullmatch(key):
            traits.append(f"{key} {value}")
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


def _label(key: str) -> str:
    return re.sub(r"[-_]", " ", key)


def _kind(key: str) -> FieldKind | None:
    label = LABEL.fullmatch(_label(key))
    kind = label_of(label)[0].kind if label else None
    return None if kind is FieldKind.UNUSED else kind


def _unquote(value: str) -> str:
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1].replace('\\"', '"')
    return "" if value in ("|", ">", "|-", ">-", "[]") else value.strip(" ")
