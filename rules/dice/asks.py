"""A request for dice, and what may come back for it: faces, a total, or just the outcome."""

from dataclasses import dataclass

from rules.refusal import Refusal

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Total:
    """What the dice came to, with whatever their `Ask` adds."""

    value: int


@dataclass(frozen=True)
class Stated:
    """An outcome that was given in place of dice."""

    success: bool
    # The damage of a hit, with every bonus. With none, it is still to be rolled.
    damage: int | None = None


# No faces at all leaves the roll to the app.
Typed = Faces | Total | Stated


@dataclass(frozen=True)
class Ask:
    """A request for `count` dice of one size. The label is shown to whoever rolls them."""

    label: str
    sides: int
    count: int = 1
    # Such as "needs 13". It can give a monster's figures away.
    hint: str = ""
    # Only their sum matters, so it may come back as though it were one face.
    summed: bool = False
    # What the rule will add, and so a total already includes.
    plus: int = 0
    # Set by `Dice.roll_or_state`.
    may_be_stated: bool = False

    @property
    def notation(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def with_bonus(self) -> str:
        return f"{self.notation}{self.plus:+}" if self.plus else self.notation

    def check(self, faces: Faces) -> None:
        """Refuse faces that these dice could not have shown."""
        if len(faces) != self.count:
            wanted = "one face" if self.count == 1 else f"{self.count} faces"
            raise Refusal(f"{self.notation} needs {wanted}; you gave {len(faces)}.", self.label)
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {face}.", self.label)

    def accept(self, typed: Typed) -> Faces | Stated:
        """What the rule gets for it, or a refusal."""
        if isinstance(typed, Stated):
            if not self.may_be_stated:
                raise Refusal(f"This {self.with_bonus} needs a number.", self.label)
            return typed
        if not isinstance(typed, Total):
            self.check(typed)
            return typed
        if not (self.plus or (self.summed and self.count > 1)):
            return self.accept((typed.value,))
        low, high = self.count + self.plus, self.count * self.sides + self.plus
        if not low <= typed.value <= high:
            message = f"{self.with_bonus} comes to {low} to {high}, not {typed.value}."
            raise Refusal(message, self.label)
        return (typed.value - self.plus,)
