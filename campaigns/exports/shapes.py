"""What a stored value looks like, and where its ids are.

A shape is a function that checks a value and returns it with every id translated.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

Values = dict[str, Any]
# Rows by their model's label, then by id.
Tables = dict[str, dict[int, Values]]
# Far past any real figure, and far short of overflowing a column when it is added to.
BIGGEST = 10**12


class Misshapen(ValueError):
    """Its text completes “this field …”."""


class Missing(Misshapen):
    """An id that has no translation."""


@dataclass
class Ids:
    """Translates the ids of `source`. `row` is the one in hand, for a shape that depends on it."""

    source: Tables
    new: dict[str, dict[int, int]]
    # On the way out, the log forgets whatever is left behind. On the way in, that is a fault.
    leaving: bool = False
    row: Values = field(default_factory=dict)

    def __call__(self, label: str, pk: int) -> int:
        try:
            return self.new[label][pk]
        except KeyError:
            raise Missing(f"points at {label} {pk}, which isn't in the file") from None

    def or_zero(self, label: str, pk: int) -> int:
        """For an id that is only compared and never followed, so that a stale one stops nothing."""
        return self(label, pk) if pk in self.source.get(label, ()) else 0


Shape = Callable[[Any, Ids], Any]


def expect(holds: object, wanted: str) -> None:
    if not holds:
        raise Misshapen(f"should be {wanted}")


def anything(value: Any, ids: Ids) -> Any:
    return value


def text(value: Any, ids: Ids) -> Any:
    expect(isinstance(value, str) and "\0" not in value, "text")
    return value


def flag(value: Any, ids: Ids) -> Any:
    expect(isinstance(value, bool), "true or false")
    return value


def between(low: int, high: int) -> Shape:
    def shape(value: Any, ids: Ids) -> Any:
        if type(value) is not int or not low <= value <= high:
            raise Misshapen(f"should be a whole number from {low:,} to {high:,}")
        return value

    return shape


number = between(-BIGGEST, BIGGEST)
# A restore sets them to the time in milliseconds.
revision = between(0, 10**15)


def one_of(choices: Collection[str]) -> Shape:
    def shape(value: Any, ids: Ids) -> Any:
        if text(value, ids) not in choices:
            raise Misshapen(f"should be one of {', '.join(map(repr, choices))}")
        return value

    return shape


def id_of(label: str, *, or_zero: bool = False) -> Shape:
    return lambda value, ids: 0 if number(value, ids) == 0 and or_zero else ids(label, value)


def maybe(inner: Shape) -> Shape:
    return lambda value, ids: None if value is None else inner(value, ids)


def list_of(inner: Shape, *, least: int = 0) -> Shape:
    def shape(value: Any, ids: Ids) -> Any:
        expect(isinstance(value, list | tuple), "a list")
        expect(len(value) >= least, "a longer list")
        return [inner(each, ids) for each in value]

    return shape


def row_of(*inner: Shape) -> Shape:
    def shape(value: Any, ids: Ids) -> Any:
        expect(isinstance(value, list) and len(value) == len(inner), f"a list of {len(inner)}")
        return [each(part, ids) for each, part in zip(inner, value, strict=True)]

    return shape


def map_of(keys: Shape, values: Shape) -> Shape:
    def shape(value: Any, ids: Ids) -> Any:
        expect(isinstance(value, dict), "an object")
        return {keys(key, ids): values(each, ids) for key, each in value.items()}

    return shape


def record(parts: Mapping[str, Shape], *, partial: bool = False) -> Shape:
    """An object with just these keys, or with `partial` any of them."""

    def shape(value: Any, ids: Ids) -> Any:
        expect(isinstance(value, dict), "an object")
        if value.keys() - parts.keys() or not (partial or len(value) == len(parts)):
            raise Misshapen(f"should have the keys {', '.join(parts)}")
        return {key: parts[key](each, ids) for key, each in value.items()}

    return shape


numbers = list_of(number)
texts = list_of(text)


def step(value: Any, ids: Ids) -> Any:
    """A place in the round: a phase alone, or an initiative and then the group that has it."""
    place = numbers(value, ids)
    return [*place[:-1], ids("encounters.group", place[-1])] if len(place) > 1 else place
