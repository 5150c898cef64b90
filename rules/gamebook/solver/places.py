"""A game without its barbarian: the passage, what the book remembers, and the steps to settle."""

from dataclasses import dataclass, replace
from functools import cache

from rules.barbarian import Barbarian, PlayState, StepKind
from rules.gamebook.book import Book, Passage
from rules.gamebook.game import Game
from rules.gamebook.passages import arrive, leave, remember
from rules.gamebook.solver.effects import PendingStep, StepResult
from rules.gamebook.solver.limits import ASKING, Budget
from rules.gamebook.solver.outlook import Outlook, outlooks

_NOBODY, _FALLEN = Barbarian(), Barbarian(might=0)
# Roughly how many steps can come of one.
_BRINGS = {
    StepKind.FACE: 100,
    StepKind.BARGAIN: 5,
    StepKind.EXPERIENCE: 3,
    StepKind.FIND: 2,
    StepKind.ARMOR: 2,
}


@dataclass(frozen=True, eq=False, slots=True)
class Place:
    """`Places` makes each once. Outside loops, play goes from a lower `order` to a higher."""

    game: Game
    outlook: Outlook
    question: PendingStep | None
    order: tuple[int, int]


class Places:
    def __init__(self, book: Book, budget: Budget) -> None:
        self._book = book
        self._budget = budget
        self._outlooks = outlooks(book, budget)
        self._question = cache(PendingStep)
        self._place = cache(self._new)
        self.after = cache(self._after)
        self.beyond = cache(self._beyond)

    def start(self) -> Place:
        book = self._book
        return self.of(arrive(book.passages[book.start], Game(book.start, PlayState())))

    def of(self, game: Game) -> Place:
        """The place of a game, less whatever can no longer matter."""
        outlook = self._outlooks[game.passage]
        needs, loop = outlook.needs, outlook.loop
        steps = tuple(map(needs.step, game.play_state.steps))
        offer = tuple(map(needs.gear, game.play_state.offer)) if steps else ()
        play_state = PlayState(_NOBODY, steps, offer)
        taken = frozenset(reward for reward in game.taken if reward[0] in loop)
        memory = game.marks & needs.keys, game.visited & loop, game.beaten & loop, taken
        return self._place(Game(game.passage, play_state, *memory, game.won))

    def _new(self, game: Game) -> Place:
        outlook, play_state = self._outlooks[game.passage], game.play_state
        question = (
            self._question(play_state.pending, play_state.offer) if play_state.pending else None
        )
        to_come = sum(_BRINGS.get(step.task, 1) + step.amount for step in play_state.steps)
        return Place(game, outlook, question, (-outlook.rank, -to_come))

    def _after(self, place: Place, step_result: StepResult) -> Place:
        """Where play stands once the pending step has had this result."""
        game = place.game
        if step_result.dead:
            return self._place(Game(game.passage, PlayState(_FALLEN)))
        passage = self._plain(place)
        play_state = PlayState(
            _NOBODY, step_result.steps + game.play_state.steps[1:], step_result.offer
        )
        game = remember(passage, replace(game, play_state=play_state), step_result.happened)
        game, outcome = leave(passage, game)
        return self._paid_for(
            arrive(self._book.passages[outcome.target], game) if outcome else game
        )

    def _beyond(self, place: Place, target: str) -> Place:
        """Where play stands on following a link."""
        return self._paid_for(arrive(self._book.passages[target], place.game))

    def _plain(self, place: Place) -> Passage:
        """The passage, with its Rewards named as they are in the place's offer."""
        passage = self._book.passages[place.game.passage]
        self._budget.spend(5 * len(passage.rewards))
        return replace(passage, rewards=tuple(map(place.outlook.needs.gear, passage.rewards)))

    def _paid_for(self, game: Game) -> Place:
        held = len(game.marks) + len(game.visited) + len(game.beaten) + len(game.taken)
        self._budget.spend(ASKING + 5 * len(game.play_state.steps + game.play_state.offer) + held)
        return self.of(game)
