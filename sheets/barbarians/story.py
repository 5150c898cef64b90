"""A barbarian's story so far. In free play the player says what happens; in a book, the book."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from campaigns.act import Act, Stale
from campaigns.log import lines
from campaigns.log.lines import Part
from rules import barbarian as rules
from rules.barbarian import Choice, GearKind, PlayState, Token, free_play
from rules.barbarian.steps import Played
from rules.refusal import Refusal
from sheets.barbarians import log_lines
from sheets.models.barbarian import Barbarian, columns

USES = (("spend", GearKind.VALUABLES, free_play.spend), ("use", GearKind.ARTIFACT, free_play.use))

# Apps add a function here that finds the tale they are telling about a barbarian, if any.
tellers: list[Callable[[Barbarian], "Tale | None"]] = []


class Option(NamedTuple):
    """Something that `Tale.choose` accepts now. A way on through a book has no `choice`."""

    id: str
    label: str
    choice: Choice | None = None


def tale_of(barbarian: Barbarian) -> "Tale":
    told = (teller(barbarian) for teller in tellers)
    return next(filter(None, told), None) or FreePlay(barbarian)


def in_aftermath(play_state: PlayState) -> bool:
    return play_state.pending is not None and not play_state.hands_free


class Tale(ABC):
    """What the two ways of playing share. Make a new one after each move."""

    template: str

    def __init__(self, barbarian: Barbarian) -> None:
        self.barbarian = barbarian
        self.play_state = barbarian.play_state

    @abstractmethod
    def options(self) -> list[Option]: ...

    @abstractmethod
    def choose(self, act: Act, choice_id: str) -> None: ...

    @abstractmethod
    def correct(self, act: Act, token: Token, value: int) -> None: ...

    def scene(self) -> dict[str, Any]:
        """What `template` shows besides the sheet and the options."""
        return {"recap": [lines.html(line) for line in self.barbarian.recap]}

    @property
    def seen(self) -> str:
        """Changes with every move. A choice carries it, to prove what it was a choice about."""
        state = json.dumps(
            [self.barbarian.moves, self.barbarian.recap, rules.dump(self.play_state)]
        )
        return hashlib.sha256(state.encode()).hexdigest()[:16]

    def check(self, seen: str) -> None:
        if seen != self.seen:
            raise Stale("The story has moved on since then, so that tap changed nothing.")

    def record(self, act: Act, play_state: PlayState, told: Sequence[Part], fate: str = "") -> None:
        """Store where a move has left the barbarian, and say what happened."""
        barbarian = self.barbarian
        # Waiving a Reward is the one move that can pass without an event.
        told = told or [(barbarian.named, " takes nothing more.")]
        recap = [lines.for_gm(lines.spans(line)) for line in told]
        if in_aftermath(self.play_state) and in_aftermath(play_state):
            recap = barbarian.recap + recap  # The dice stay in view until all is settled.
        act.change(
            barbarian, **columns(play_state), moves=barbarian.moves + 1, recap=recap, fate=fate
        )
        for line in told:
            act.say(line)


class FreePlay(Tale):
    template = "sheets/barbarians/free_play.html"

    def options(self) -> list[Option]:
        play_state = self.play_state
        return [Option(c.id, rules.label(play_state, c), c) for c in rules.choices(play_state)]

    def uses(self) -> dict[str, Callable[[], Played]]:
        """By choice id, the gear that the player may now spend or use up."""
        play_state = self.play_state
        return {
            f"{verb}:{gear.id}": partial(rule, play_state, gear)
            for verb, kind, rule in USES
            for gear in play_state.barbarian.carried(kind)
            if play_state.hands_free
        }

    def choose(self, act: Act, choice_id: str) -> None:
        who = self.barbarian.named
        if choice_id == "wound":
            self.play(act, free_play.wound(self.play_state), (who, " is in harm's way."))
        elif choice_id == "withdraw":
            self.play(act, free_play.withdraw(self.play_state), (who, " backs away."))
        elif use := self.uses().get(choice_id):
            self.play(act, use())
        else:
            self.play(act, rules.choose(self.play_state, choice_id, act.dice))

    def correct(self, act: Act, token: Token, value: int) -> None:
        dead = self.play_state.barbarian.dead
        if dead and act.campaign.solo and not act.campaign.forgiving:
            raise Refusal("In this game every roll stands, and the dead stay dead.")
        if dead and token is Token.LUCK:
            raise Refusal("The dead have no use for Luck.")
        play_state, happened = free_play.correct(self.play_state, token, value)
        if happened:
            self.play(act, (play_state, happened))

    def face(self, act: Act, danger: rules.Danger) -> None:
        meets = (self.barbarian.named, " meets ", log_lines.rated(danger), ".")
        self.play(act, free_play.face(self.play_state, danger), meets)

    def play(self, act: Act, played: Played, *first: Part) -> None:
        play_state, happened = played
        told = [line for event in happened for line in log_lines.tell(self.barbarian.named, event)]
        self.record(act, play_state, [*first, *told], log_lines.fate(happened))
