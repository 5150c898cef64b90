"""Playing a book, from its first passage to an ending."""

from dataclasses import dataclass, replace

from rules import barbarian
from rules.barbarian import Barbarian, PlayState, Token, events, free_play
from rules.barbarian.play import NOT_OPEN
from rules.dice import Dice
from rules.gamebook.book import Book, Link
from rules.gamebook.game import Ending, Game, OpenLink, choices, ending
from rules.gamebook.passages import arrive, leave, remember
from rules.refusal import Refusal


@dataclass(frozen=True)
class Entered:
    """The story moved to `passage`, by the link `by` unless it was the start."""

    passage: str
    by: Link | None = None


@dataclass(frozen=True)
class Ended:
    passage: str
    ending: Ending


Event = events.Event | Entered | Ended
Played = tuple[Game, tuple[Event, ...]]

NEWCOMER = Barbarian()


def begin(book: Book, hero: Barbarian = NEWCOMER) -> Played:
    """Open the book with a new barbarian, or with another book's `survivor`."""
    if hero.dead:
        raise Refusal("The dead go to the hall of the fallen, not into another book.")
    return _noting_the_end(book, *_enter(book, Game(book.start, PlayState(hero)), None))


def choose(book: Book, game: Game, choice_id: str, dice: Dice) -> Played:
    """Make one of `choices(book, game)`, or be refused. A settled Danger moves the story on."""
    choice = next((c for c in choices(book, game) if c.id == choice_id), None)
    if choice is None:
        _refuse_if_ended(book, game)
        raise Refusal(NOT_OPEN)
    if isinstance(choice, OpenLink):
        return _noting_the_end(book, *_follow(book, game, choice))
    played = _carry_on(book, game, *barbarian.choose(game.play_state, choice_id, dice))
    return _noting_the_end(book, *played)


def correct(book: Book, game: Game, token: Token, value: int) -> Played:
    """Set Might or Luck by hand in a game under way."""
    _refuse_if_ended(book, game)
    played = _carry_on(book, game, *free_play.correct(game.play_state, token, value))
    return _noting_the_end(book, *played)


def survivor(book: Book, game: Game) -> Barbarian:
    """The barbarian to carry into another book: Wounds, gear and all, but no marks."""
    match ending(book, game):
        case None:
            raise Refusal("Finish this adventure before you begin another.")
        case Ending.DEATH:
            raise Refusal("Nobody survived this adventure.")
    return game.play_state.barbarian


def _follow(book: Book, game: Game, open_link: OpenLink) -> Played:
    if open_link.price is None:
        return _enter(book, game, open_link.link)
    lighter = replace(game, play_state=PlayState(game.play_state.barbarian.losing(open_link.price)))
    game, happened = _enter(book, lighter, open_link.link)
    return game, (events.GearLost(open_link.price, events.LossCause.SPENT), *happened)


def _enter(book: Book, game: Game, by: Link | None) -> Played:
    game = arrive(book.passages[by.target if by else book.start], game)
    play_state, happened = barbarian.settle(game.play_state)
    return replace(game, play_state=play_state), (Entered(game.passage, by), *happened)


def _carry_on(book: Book, game: Game, play_state: PlayState, happened: events.Events) -> Played:
    passage = book.passages[game.passage]
    game, outcome = leave(
        passage, remember(passage, replace(game, play_state=play_state), happened)
    )
    if outcome is None:
        return game, happened
    game, more = _enter(book, game, outcome)
    return game, (*happened, *more)


def _noting_the_end(book: Book, game: Game, happened: tuple[Event, ...]) -> Played:
    end = ending(book, game)
    return game, (*happened, Ended(game.passage, end)) if end else happened


def _refuse_if_ended(book: Book, game: Game) -> None:
    if ending(book, game):
        raise Refusal("This adventure is over.")
