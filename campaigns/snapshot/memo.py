"""`@memo`: a tap changes few rows, so what was worked out from the others is kept."""

from collections.abc import Callable, Iterable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar, cast

from campaigns.models import Tracked

Function = TypeVar("Function", bound=Callable[..., Any])
MOST_RESULTS = 3


def memo(work_out: Function) -> Function:
    """Like `functools.cache`, except that a row is the same argument only until it changes.

        @memo
        def card(who: Stats, clock: int) -> Card: ...

    The function must read nothing but its arguments, and nobody may change what it returns.
    A campaign stands for its snapshot too, so a function of one is worked out once a revision.

    The last few results are kept on the first row among the arguments, or else on the first
    argument, and are freed with it.
    """

    @wraps(work_out)
    def remembering(*arguments: Any) -> Any:
        inputs: list[Any] = []
        rows: list[Tracked] = []
        _unpack(arguments, inputs, rows)
        owner = rows[0] if rows else inputs.pop(0)
        kept = vars(owner).setdefault("_memos", {})
        results = kept.get(work_out, ())
        for earlier_inputs, result, _ in results:
            if earlier_inputs == inputs:
                return result
        result = work_out(*arguments)
        # The other rows are kept too, so that no new object can come to have one's `id`.
        kept[work_out] = ((inputs, result, rows[1:]), *results[: MOST_RESULTS - 1])
        return result

    return cast(Function, remembering)


def forget_results(owner: object) -> None:
    """A result that points back at its owner would otherwise wait for the garbage collector."""
    vars(owner).pop("_memos", None)


def _unpack(values: Iterable[Any], inputs: list[Any], rows: list[Tracked]) -> None:
    """Looks inside lists, and inside dataclasses that aren't frozen, such as `Stats`."""
    for value in values:
        kind = type(value)
        if kind is list:
            inputs.append(len(value))
            if value:
                _unpack(value, inputs, rows)
        elif kind.__hash__ is None:
            _unpack(attrgetter(*kind.__match_args__)(value), inputs, rows)
        elif isinstance(value, Tracked):
            rows.append(value)
            inputs += (id(value), value.times_changed)
        else:
            inputs.append(value)
