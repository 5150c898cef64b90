"""A game without its barbarian: the passage, what the book remembers, and the steps to settle."""

from dataclasses import dataclass, replace
from functools import cache

from rules.barbarian import Barbarian, PlayState, StepKind
from rules.gamebook.book import Book, Passage
from rules.gamebook.game import Game
from rules.gamebook.solver.effects import Question, Sequel
from rules.gamebook.solver.limits import ASKING, Budget
from rules.gamebook.solver.outlook import Outlook, outlooks
from rules.gamebook.turning import arrive, leave, remember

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
    question: Question | None
    order: tuple[int, int]


class Places:
    def __init__(self, book: Book, budget: Budget) -> None:
        self._book = book
        self._budget = budget
        self._outlooks = outlooks(book, budget)
        self._question = cache(Question)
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
        steps = tuple(map(needs.step, game.moment.steps))
        offer = tuple(map(needs.gear, game.moment.offer)) if steps else ()
        moment = PlayState(_NOBODY, steps, offer)
        taken = frozenset(reward for reward in game.taken if reward[0] in loop)
        memory = game.marks & needs.keys, game.visited & loop, game.beaten & loop, taken
        return self._place(Game(game.passage, moment, *memory, game.won))

    def _new(self, game: Game) -> Place:
        outlook, moment = self._outlooks[game.passage], game.moment
        question = self._question(moment.pending, moment.offer) if moment.pending else None
        to_come = sum(_BRINGS.get(step.task, 1) + step.amount for step in moment.steps)
        return Place(game, outlook, question, (-outlook.rank, -to_come))

    def _after(self, place: Place, sequel: Sequel) -> Place:
        """Where play stands once the pending step has had this sequel."""
        game = place.game
        if sequel.dead:
            return self._place(Game(game.passage, PlayState(_FALLEN)))
        passage = self._plain(place)
        moment = PlayState(_NOBODY, sequel.steps + game.moment.steps[1:], sequel.offer)
        game = remember(passage, replace(game, moment=moment), sequel.happened)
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
        self._budget.spend(ASKING + 5 * len(game.moment.steps + game.moment.offer) + held)
        return self.of(game)
