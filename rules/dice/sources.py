"""Where faces come from. Rules ask for labelled dice and never learn who rolled them."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.refusal import Refusal

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Ask:
    """A request for `count` dice of one size. The label is shown to whoever rolls them."""

    label: str
    sides: int
    count: int = 1
    # Such as "needs 13". It can give a monster's figures away.
    hint: str = ""

    @property
    def notation(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def check(self, faces: Faces) -> None:
        """Refuse faces that these dice could not have shown."""
        if len(faces) != self.count:
            wanted = "one face" if self.count == 1 else f"{self.count} faces"
            raise Refusal(f"{self.notation} needs {wanted}; you gave {len(faces)}.", self.label)
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {face}.", self.label)


@dataclass(frozen=True)
class Throw:
    ask: Ask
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

    def __init__(self, seed: str, typed: Mapping[str, Faces] | None = None) -> None:
        self.throws: list[Throw] = []
        self._seed = seed
        self._typed = typed or {}
        self._labels: Counter[str] = Counter()
        self._withheld: set[str] = set()
        self._asking = typed is not None

    def withhold(self, prefix: str) -> None:
        """Roll from the seed all dice whose label starts so. They are not asked for, or taken."""
        self._withheld.add(prefix)

    def stop_asking(self) -> None:
        """Keep the faces that were typed, and roll any others from the seed."""
        self._asking = False

    def roll_all(self, asks: Sequence[Ask]) -> list[Faces]:
        asks = [self._unique(ask) for ask in asks]
        if self._asking:
            missing = [a for a in asks if a.label not in self._typed and not self._is_withheld(a)]
            if missing:
                raise DiceNeeded(missing)
        throws = [self._throw(ask) for ask in asks]
        self.throws += throws
        return [throw.faces for throw in throws]

    def _unique(self, ask: Ask) -> Ask:
        self._labels[ask.label] += 1
        nth = self._labels[ask.label]
        return ask if nth == 1 else replace(ask, label=f"{ask.label} (#{nth})")

    def _is_withheld(self, ask: Ask) -> bool:
        return ask.label.startswith(tuple(self._withheld))

    def _throw(self, ask: Ask) -> Throw:
        if not self._is_withheld(ask) and (faces := self._typed.get(ask.label)):
            ask.check(faces)
            return Throw(ask, faces, typed=True)
        (faces,) = RandomDice(f"{self._seed}:{ask.label}").roll_all([ask])
        return Throw(ask, faces, typed=False)
