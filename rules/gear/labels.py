"""Things that pass for what they aren't: poison labelled "healing", and false coins (G5)."""

import re

LABELLED = r"(?:(?:mis)?label?led|marked)"
# As in "marked with a cross".
NOT_ITS_WORDS = r"(?!(?:with|by|in|on|for|at|to|an?|the)\b)"

# A "potion labelled healing" is taken at its word. This is one that is said to be something else.
_LABEL = re.compile(
    rf"(?P<thing>.+ of .+?),? \(?{LABELLED}(?: as)? {NOT_ITS_WORDS}"
    r"[\"“'‘]?(?P<label>[\w -]{1,30})[\"”'’]?\)?",
    re.I,
)
_FALSE = re.compile(r"^(?:false|fake|counterfeit) (?=\w)", re.I)


def split_label(text: str) -> tuple[str, str]:
    """The thing, and what its label says, if it has one."""
    found = _LABEL.fullmatch(text)
    return (found["thing"], found["label"]) if found else (text, "")


def with_label(name: str, label: str) -> str:
    return f"{name} (labelled “{label}”)" if label else name


def passes_for(name: str) -> str:
    """A "false ruby" passes for a ruby."""
    return _FALSE.sub("", name)
