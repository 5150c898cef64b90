"""What the player may choose now."""

from dataclasses import dataclass
from enum import StrEnum

from rules.barbarian.gear import Gear, GearKind
from rules.barbarian.sheet import Token
from rules.barbarian.state import PlayState, Step, StepKind


class Verb(StrEnum):
    ROLL = "roll"  # With Luck, or with nothing.
    BURN = "burn"
    REWARD = "reward"
    WAIVE = "waive"
    BUY = "buy"
    DECLINE = "decline"
    DISCARD = "discard"
    PAY = "pay"  # For a Wound. To pay Might is to take it.
    TAKE = "take"
    LEAVE = "leave"
    DROP = "drop"


@dataclass(frozen=True, slots=True)
class Choice:
    verb: Verb
    what: Gear | Token | None = None

    @property
    def id(self) -> str:
        """Such as "roll:luck" or "pay:shield:Cask lid".

        It names the thing and not its place in a list, so a stale page can't pick another.
        """
        what = self.what.id if isinstance(self.what, Gear) else self.what
        return f"{self.verb}:{what}" if what else self.verb.value


def choices(state: PlayState) -> tuple[Choice, ...]:
    """Exactly what `choose` accepts now: the pending step's answers, then gear to drop."""
    droppable = state.barbarian.gear if state.hands_free else ()
    return (*answers(state), *(Choice(Verb.DROP, gear) for gear in droppable))


def answers(state: PlayState) -> list[Choice]:
    """The ways to settle the pending step."""
    barbarian = state.barbarian
    luck = [Token.LUCK] if barbarian.luck else []
    match state.pending:
        case Step(StepKind.FACE, danger=danger) if danger:
            artifacts = barbarian.carried(GearKind.ARTIFACT) if danger.combat else ()
            return [
                Choice(Verb.ROLL),
                *(Choice(Verb.ROLL, token) for token in luck),
                *(Choice(Verb.BURN, artifact) for artifact in artifacts),
            ]
        case Step(StepKind.REWARD | StepKind.LEVEL_UP):
            return [*_rewards(state, Verb.REWARD), Choice(Verb.WAIVE)]
        case Step(StepKind.BARGAIN):
            return [*_rewards(state, Verb.BUY), Choice(Verb.DECLINE)]
        case Step(StepKind.DISCARD):
            return [Choice(Verb.DISCARD, gear) for gear in barbarian.gear if gear.is_item]
        case Step(StepKind.WOUND):
            gear = [gear for gear in barbarian.gear if gear.kind is not GearKind.MOUNT]
            prices: list[Gear | Token] = [Token.MIGHT, *luck, *gear]
            return [Choice(Verb.PAY, price) for price in prices]
        case Step(StepKind.FIND, gear=found) if found:
            # Only a swap needs thought: anything else can be dropped again for nothing.
            if barbarian.displaced_by(found) in (None, found):
                return [Choice(Verb.TAKE, found)]
            return [Choice(Verb.TAKE, found), Choice(Verb.LEAVE, found)]
    return []


def _rewards(state: PlayState, verb: Verb) -> list[Choice]:
    # Might or Luck at its cap would be no different from waiving the Reward.
    tokens = [Choice(verb, token) for token in Token if state.barbarian.missing(token)]
    return [*(Choice(verb, gear) for gear in dict.fromkeys(state.offer)), *tokens]
