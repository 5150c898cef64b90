"""`{% memo %}…{% endmemo %}`: a tap changes little of a page, so the rest isn't drawn again.

The block notes which values it reads, and reuses its HTML whenever all of those are the same.
So there is no key to get wrong and nothing to invalidate, and one person's HTML can't reach
another unless they would have been shown just that. Values must be plain data, and it can't
hold a `{% block %}`, which each page fills anew.
"""

import pickle
import sys
from collections import defaultdict
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from django import template

register = template.Library()

MOST_BYTES = 24 * 1024 * 1024
# A variable's name, and then a field's if it is a dataclass.
Path = tuple[str, ...]
Key = tuple["Reads", bytes]


class Drawn:
    """Each time it is half full, it forgets whatever hasn't been used since the time before."""

    def __init__(self) -> None:
        self._new: dict[Key, str] = {}
        self._old: dict[Key, str] = {}
        self._size = 0

    def __len__(self) -> int:
        return len(self._new) + len(self._old)

    def get(self, key: Key) -> str | None:
        html = self._new.get(key)
        if html is None and (html := self._old.get(key)) is not None:
            self.keep(key, html)
        return html

    def keep(self, key: Key, html: str) -> None:
        self._size += sys.getsizeof(key[-1]) + sys.getsizeof(html)
        if self._size > MOST_BYTES // 2:
            self._new, self._old, self._size = {}, self._new, 0
        self._new[key] = html


drawn = Drawn()


class WatchedFields:
    """Reading `viewer.is_gm` mustn't tie a block to `viewer.revision`."""

    def __init__(self, value: Any, name: str, read: set[Path]) -> None:
        self._value, self._name, self._read = value, name, read

    def __getattr__(self, field: str) -> Any:
        self._read.add((self._name, field))
        vars(self)[field] = value = getattr(self._value, field)
        return value

    def __getitem__(self, field: str) -> Any:
        # Templates try this first, and would otherwise raise and catch an error each time.
        return getattr(self, field)

    def __str__(self) -> str:
        raise TypeError(f"In a memo, show the fields of {self._name}, and not all of it.")


class WatchedContext(dict[str, Any]):
    """Fetches each variable from the page's context the first time that it is asked for."""

    def __init__(self, context: template.Context) -> None:
        self._context = context
        self.read: set[Path] = set()

    def __contains__(self, name: Any) -> bool:
        if (name,) not in self.read:
            self.read.add((name,))
            if (value := _variable(self._context, name)) is not ...:
                self[name] = WatchedFields(value, name, self.read) if _has_fields(value) else value
        return super().__contains__(name)


class Loop(SimpleNamespace):
    """Every loop looks up the one around it, and needn't be tied to its counter for that."""


def _variable(context: template.Context, name: str) -> Any:
    value = context.get(name, ...)
    return Loop(**value) if name == "forloop" and isinstance(value, dict) else value


def _has_fields(value: Any) -> bool:
    return type(value) in (WatchedFields, Loop) or hasattr(type(value), "__dataclass_fields__")


class Reads:
    """All that one block has ever read, down any branch."""

    def __init__(self, paths: frozenset[Path]) -> None:
        self.paths = paths
        fields: dict[str, list[str]] = defaultdict(list)
        for name, *field in paths:
            fields[name] += field
        self._variables = [
            (name, names, attrgetter(*names) if names else bool) for name, names in fields.items()
        ]

    def key(self, context: template.Context) -> Key:
        values: list[Any] = []
        for name, fields, get_fields in self._variables:
            value = _variable(context, name)
            if has_fields := _has_fields(value):
                try:
                    value = get_fields(value)
                except AttributeError:
                    value = [getattr(value, field, ...) for field in fields]
            values += (has_fields, value)
        # Pickled, since lists don't hash and since True == 1, though they are drawn differently.
        return self, pickle.dumps(values)


class Memo(template.Node):
    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist
        self.reads = Reads(frozenset())

    def render(self, context: template.Context) -> str:
        reads = self.reads
        key = reads.key(context)
        if (html := drawn.get(key)) is None:
            watched = WatchedContext(context)
            inner = template.Context(watched, context.autoescape, context.use_l10n, context.use_tz)
            inner.template = context.template
            inner.push()  # For what the block itself sets.
            html = self.nodelist.render(inner)
            if not watched.read <= reads.paths:
                self.reads = reads = Reads(reads.paths | watched.read)
                key = reads.key(context)
            drawn.keep(key, html)
        return html


@register.tag
def memo(parser: Any, token: Any) -> Memo:
    nodelist = parser.parse(["endmemo"])
    parser.delete_first_token()
    return Memo(nodelist)
