"""The game as a graph. A position is a place and a pack, and a state is one lane of a position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from rules import barbarian, gamebook
from rules.barbarian import Choice, PlayState
from rules.dice import ScriptedDice
from rules.gamebook import Book, Ending, Gate, OpenLink
from rules.gamebook.book import keys
from rules.gamebook.solver.answers import StepAnswers
from rules.gamebook.solver.effects import StepResult
from rules.gamebook.solver.halves import Pack, Packs
from rules.gamebook.solver.lanes import Lanes, Row, Shift
from rules.gamebook.solver.limits import ASKING, LINKING, Budget
from rules.gamebook.solver.places import Place, Places


class GameMove(NamedTuple):
    choice: OpenLink | Choice | None
    branches: list[tuple["GamePosition", Shift]]


@dataclass(eq=False, slots=True)
class GamePosition:
    """`lanes` are the vitals that a barbarian can have here, and `row` what each is worth."""

    place: Place
    pack: Pack
    lanes: int = 0
    moves: tuple[GameMove, ...] = ()
    ending: Ending | None = None
    row: Row = ()

    def onward(self) -> list["GamePosition"]:
        return [target for move in self.moves for target, _ in move.branches]


State = tuple[GamePosition, int]


class Positions:
    def __init__(self, book: Book, budget: Budget) -> None:
        self.book = book
        self.budget = budget
        self.places = Places(book, budget)
        self.packs = Packs()
        self.lanes = Lanes(budget)
        self.answers = StepAnswers(self.packs, budget)
        self.known: dict[tuple[Place, Pack], GamePosition] = {}
        self._at_rest = cache(self._ways_on)

    def at(self, place: Place, pack: Pack) -> GamePosition:
        """The position there, or the next one if the pack leaves nothing to decide."""
        passed = []
        while not (position := self.known.get((place, pack))):
            self.budget.spend(LINKING)
            passed.append((place, pack))
            plain = self.packs.plain(pack, place.outlook.needs)
            if plain is not pack:
                pack = plain
            elif place.question and (forced := self.answers.forced(place.question, pack)):
                place, pack = self.places.after(place, forced[0]), forced[1]
            else:
                self.known[place, pack] = GamePosition(place, pack)
        for key in passed:
            self.known[key] = position
        return position

    def moves(self, position: GamePosition) -> tuple[GameMove, ...]:
        """Those that are open in any of its lanes."""
        place = position.place
        if not place.question:
            return self._at_rest(position)
        moves = []
        every_drop = place.outlook.needs.dead_ends
        for choice, pack, result in self.answers.to(place.question, position.pack, every_drop):
            if isinstance(result, StepResult):
                moves.append(self._certain(choice, self.places.after(place, result), pack))
                continue
            branches = []
            for step_result in self.lanes.step_results(result, position.lanes):
                target = self.at(self.places.after(place, step_result), pack)
                horizon = target.place.outlook.horizon
                branches.append((target, self.lanes.shift(result, step_result, horizon)))
            if branches:
                moves.append(GameMove(choice, branches))
        return tuple(moves)

    def _certain(self, choice: OpenLink | Choice | None, place: Place, pack: Pack) -> GameMove:
        target = self.at(place, pack)
        return GameMove(
            choice, [(target, self.lanes.shift(None, None, target.place.outlook.horizon))]
        )

    def _ways_on(self, position: GamePosition) -> tuple[GameMove, ...]:
        place, sheet = position.place, position.pack.sheet
        game = place.game
        if not game.play_state.barbarian.dead:
            game = replace(game, play_state=PlayState(sheet))
        links = self.book.passages[game.passage].exits
        self.budget.spend(ASKING + LINKING * len(links) * (1 + len(sheet.gear)))
        open_links = gamebook.open_links(self.book, game)
        if not open_links:
            position.ending = gamebook.ending(self.book, game)
            return ()
        moves = []
        for each in open_links:
            pack = self.packs.of(sheet.losing(each.price)) if each.price else position.pack
            moves.append(self._certain(each, self.places.beyond(place, each.link.target), pack))
        return (*moves, *self._drops(place, game))

    def _drops(self, place: Place, game: gamebook.Game) -> Iterator[GameMove]:
        """Gear can always be dropped later, so it need only go when it shuts a link."""
        every_drop = place.outlook.needs.dead_ends
        links = self.book.passages[game.passage].exits
        barred = {link.key for link in links if link.gate is Gate.UNLESS}
        gear = game.play_state.barbarian.gear if every_drop or barred else ()
        unwanted = [piece for piece in gear if every_drop or barred.intersection(keys(piece))]
        if not unwanted:
            return
        self.budget.spend(len(links) * len(gear) ** 2)
        for choice in gamebook.choices(self.book, game):
            if isinstance(choice, Choice) and choice.what in unwanted:
                self.budget.spend(2 * ASKING)
                play_state, _ = barbarian.choose(game.play_state, choice.id, ScriptedDice())
                lighter = self.places.of(replace(game, play_state=play_state))
                yield self._certain(choice, lighter, self.packs.of(play_state.barbarian))
