"""What the reader raises instead of guessing."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.refusal import Refusal


@dataclass(frozen=True)
class Interpretation:
    label: str  # For a button.
    text: str  # The whole input, rewritten to say this.


class Question(Refusal):
    """The text can be read in more than one way. With no `answers`, only retyping can help."""

    def __init__(self, message: str, answers: Iterable[Interpretation] = ()) -> None:
        super().__init__(message)
        self.answers = tuple(answers)
