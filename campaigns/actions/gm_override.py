"""The GM is above every rule: a player is refused, and the GM is asked."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.act import Act
from rules.refusal import Refusal

ANYWAY = "anyway"


@dataclass(frozen=True)
class Answer:
    label: str
    text: str


class AskTheGM(Refusal):
    def __init__(self, message: str, field: str | None = None, text: str = ANYWAY) -> None:
        super().__init__(message, field)
        self.answers = (Answer("Do it anyway", text),)


def allow(act: Act, check: Callable[[], None], *, anyway: bool) -> str:
    """Run a rule's check. Returns words for the log if the GM has set the rule aside."""
    try:
        check()
    except Refusal as refusal:
        if not act.me.is_gm:
            raise
        if not anyway:
            raise AskTheGM(str(refusal), refusal.field) from refusal
        return " The GM sets the rule aside."
    return ""
