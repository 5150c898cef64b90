"""Where faces come from. Rules ask for labelled dice and never learn who rolled them."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from rules.dice.asks import Ask, Faces, Stated, Typed
from rules.refusal import Refusal


@dataclass(frozen=True)
class Throw:
    ask: Ask
    # None at all if the outcome was stated.
    faces: Faces
    typed: bool


class DiceNeeded(Exception):
    """Typed faces ran out. Run the rule again with faces for `asks` as well."""

    def __init__(self, asks: Sequence[Ask]) -> None:
        super().__init__(", ".join(ask.label for ask in asks))
        self.asks = tuple(asks)


class Dice(ABC):
    @abstractmethod
    def roll_all(self, asks: Sequence[Ask]) -> list[Faces]:
        """Roll several at once, so that someone with real dice is asked only once."""

    def roll(self, label: str, sides: int, count: int = 1) -> Faces:
        return self.roll_all([Ask(label, sides, count)])[0]

    def roll_sum(self, label: str, sides: int, count: int) -> Faces:
        """For a rule that only adds them up, as their total may come back in place of faces."""
        return self.roll_all([Ask(label, sides, count, summed=True)])[0]

    def roll_or_state(self, asks: Sequence[Ask]) -> Sequence[Faces | Stated]:
        """For rolls that succeed or fail, where just the outcome will do."""
        return self.roll_all(asks)


class RandomDice(Dice):
    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed)

    def roll_all(self, asks: Sequence[Ask]) -> list[Faces]:
        return [tuple(self._random.randint(1, a.sides) for _ in range(a.count)) for a in asks]


class ScriptedDice(Dice):
    """Shows the given faces in order. For tests."""

    def __init__(self, *faces: int) -> None:
        self.left = list(faces)

    def roll_all(self, asks: Sequence[Ask]) -> list[Faces]:
        if sum(ask.count for ask in asks) > len(self.left):
            raise DiceNeeded(asks)
        rolled = [tuple(self.left.pop(0) for _ in range(ask.count)) for ask in asks]
        for ask, faces in zip(asks, rolled, strict=True):
            ask.check(faces)
        return rolled


class TableDice(Dice):
    """The dice of one action, rolled from a seed or typed by label, with a record of each throw.

    With `typed` given, a label missing from it raises `DiceNeeded`, and one with no faces is
    rolled from the seed. A seeded throw depends only on its label, so a rerun repeats it.
    """

    def __init__(self, seed: str, typed: Mapping[str, Typed] | None = None) -> None:
        self.throws: list[Throw] = []
        self._seed = seed
        self._typed = dict(typed or {})
        self._in_order: Sequence[Typed] = ()
        self._labels: Counter[str] = Counter()
        self._asked: set[str] = set()
        self._withheld: set[str] = set()
        self._asking = typed is not None

    @property
    def unused(self) -> dict[str, Typed]:
        """What was typed for rolls that the rule hasn't come to."""
        return {label: typed for label, typed in self._typed.items() if label not in self._asked}

    def withhold(self, prefix: str) -> None:
        """Roll from the seed all dice whose label starts so. They are not asked for, or taken."""
        self._withheld.add(prefix)

    def stop_asking(self) -> None:
        """Keep the faces that were typed, and roll any others from the seed."""
        self._asking = False

    def take_in_order(self, typed: Sequence[Typed]) -> None:
        """Take these for the next dice that are asked for, whatever their labels."""
        self._in_order = typed

    def roll_all(self, asks: Sequence[Ask]) -> list[Faces]:
        # `Ask.accept` refuses a stated outcome for these.
        return cast(list[Faces], self._throw_all(asks))

    def roll_or_state(self, asks: Sequence[Ask]) -> Sequence[Faces | Stated]:
        return self._throw_all([replace(ask, may_be_stated=True) for ask in asks])

    def _throw_all(self, asks: Sequence[Ask]) -> list[Faces | Stated]:
        asks = [self._unique(ask) for ask in asks]
        self._asked.update(ask.label for ask in asks)
        theirs = [ask for ask in asks if not self._is_withheld(ask)]
        if theirs and self._in_order:
            if len(theirs) != len(self._in_order):
                raise Refusal("The dice to roll have changed. Look at the line again.")
            self._typed.update(zip((ask.label for ask in theirs), self._in_order, strict=True))
            self._in_order = ()
        if self._asking and (missing := [ask for ask in theirs if ask.label not in self._typed]):
            raise DiceNeeded(missing)
        return [self._throw(ask) for ask in asks]

    def _unique(self, ask: Ask) -> Ask:
        self._labels[ask.label] += 1
        nth = self._labels[ask.label]
        return ask if nth == 1 else replace(ask, label=f"{ask.label} (#{nth})")

    def _is_withheld(self, ask: Ask) -> bool:
        return ask.label.startswith(tuple(self._withheld))

    def _throw(self, ask: Ask) -> Faces | Stated:
        typed = None if self._is_withheld(ask) else self._typed.get(ask.label)
        if typed:
            result = ask.accept(typed)
        else:
            (result,) = RandomDice(f"{self._seed}:{ask.label}").roll_all([ask])
        self.throws.append(Throw(ask, () if isinstance(result, Stated) else result, bool(typed)))
        return result
