"""The classes and ancestries that every campaign starts with, by key."""

import tomllib
from importlib.resources import files

from rules.classes.reading import BLANK_ANCESTRY, BLANK_CLASS, Fields, read_ancestry, read_class


def _load(name: str, blank: Fields) -> dict[str, Fields]:
    written = tomllib.loads(files("rules.classes").joinpath(name).read_text(encoding="utf-8"))
    return {key: {**blank, **fields} for key, fields in written.items()}


CLASS_FIELDS = _load("classes.toml", BLANK_CLASS)
ANCESTRY_FIELDS = _load("ancestries.toml", BLANK_ANCESTRY)
CLASSES = {key: read_class(key, fields) for key, fields in CLASS_FIELDS.items()}
ANCESTRIES = {key: read_ancestry(key, fields) for key, fields in ANCESTRY_FIELDS.items()}

# Of someone whose class names no ancestry, and who has picked none.
USUAL_ANCESTRY = "human"
# The figures of someone who has yet to choose a class: a first fighter's, and nothing else.
NO_CLASS = read_class(
    "",
    {
        **BLANK_CLASS,
        **{n: CLASS_FIELDS["fighter"][n] for n in ("hit_die", "experience", "attack_and_saves")},
    },
)
