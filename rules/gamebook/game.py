"""One barbarian's place in one book, and the ways on from it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules import barbarian
from rules.barbarian import Choice, Gear, PlayState, Verb
from rules.gamebook.book import Book, Gate, Link, keys


class Ending(StrEnum):
    VICTORY = "victory"
    SURVIVED = "survived"  # An ending that isn't a win.
    DEATH = "death"


@dataclass(frozen=True, slots=True)
class Game:
    """It remembers only what can change play, so games that would go on alike are mostly equal.

    `visited` has the passages whose first visit did something, `beaten` the `once` passages won,
    and `taken` the Rewards gone, as a passage and a place in its list. `won` is how the Danger
    here went, from the roll until the story moves on.
    """

    passage: str
    play_state: PlayState
    marks: frozenset[str] = frozenset()
    visited: frozenset[str] = frozenset()
    beaten: frozenset[str] = frozenset()
    taken: frozenset[tuple[str, int]] = frozenset()
    won: bool | None = None


@dataclass(frozen=True, slots=True)
class OpenLink:
    """An open link, with the gear that following it uses up."""

    id: str
    link: Link
    price: Gear | None = None


def choices(book: Book, game: Game) -> tuple[OpenLink | Choice, ...]:
    """Exactly what `choose` accepts now. Empty when, and only when, the game has ended."""
    if game.play_state.pending:
        return barbarian.choices(game.play_state)
    links = open_links(book, game)
    if not links:
        return ()
    drops = [c for c in barbarian.choices(game.play_state) if not _would_strand(book, game, c)]
    return (*links, *drops)


def open_links(book: Book, game: Game) -> tuple[OpenLink, ...]:
    """The open links. A `@spend` is listed once for each piece of gear that could pay."""
    if game.play_state.pending or game.play_state.barbarian.dead:
        return ()
    passage = book.passages[game.passage]
    links = passage.links
    if passage.danger:
        links = (passage.win,) if passage.win and passage.name in game.beaten else ()
    return tuple(
        # With the passage in the id, a second tap can't follow a link of the next one.
        OpenLink(f"go:{passage.name}:{place}" + (f":{price.id}" if price else ""), link, price)
        for place, link in enumerate(links)
        for price in _prices(game, link)
    )


def ending(book: Book, game: Game) -> Ending | None:
    """How the game ended, or None while it goes on."""
    if game.play_state.barbarian.dead:
        return Ending.DEATH
    if game.play_state.pending or open_links(book, game):
        return None
    return Ending.VICTORY if book.passages[game.passage].victory else Ending.SURVIVED


def label(game: Game, choice: OpenLink | Choice) -> str:
    """The words on the button for one of `choices`."""
    if isinstance(choice, Choice):
        return barbarian.label(game.play_state, choice)
    return choice.link.label + (f" (give up {choice.price.name})" if choice.price else "")


def _prices(game: Game, link: Link) -> list[Gear | None]:
    """Each way to pass the link's gate, where None is for free. Empty if it is shut."""
    if link.gate is None:
        return [None]
    held = [gear for gear in game.play_state.barbarian.gear if link.key in keys(gear)]
    if link.gate is Gate.SPEND:
        return list(held)
    has = bool(held) or link.key in game.marks
    return [None] if has == (link.gate is Gate.NEEDS) else []


def _would_strand(book: Book, game: Game, choice: Choice) -> bool:
    """Tidying one's pack must not end the game by shutting the last way on."""
    if choice.verb is not Verb.DROP or not isinstance(choice.what, Gear):
        return False
    return not open_links(
        book, replace(game, play_state=PlayState(game.play_state.barbarian.losing(choice.what)))
    )
