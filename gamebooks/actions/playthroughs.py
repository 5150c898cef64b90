"""Playing a barbarian through a book."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.act import Act
from campaigns.log import lines
from campaigns.log.lines import Line, Part, Span
from gamebooks import twine
from gamebooks.library import shelf
from gamebooks.models import Edition, Playthrough
from rules import barbarian as rules
from rules import gamebook
from rules.barbarian import Choice, PlayState, Token
from rules.barbarian.play import refuse_the_dead
from rules.gamebook import Ended, Ending, Entered, Game
from rules.refusal import Refusal
from sheets.barbarians import log_lines
from sheets.barbarians.story import Option, Tale, in_aftermath, tale_of
from sheets.models import Barbarian

# The styles of the spans that name a link and a passage. The saga is built round them.
WAY, SCENE = "way", "scene"


def playthroughs() -> QuerySet[Playthrough]:
    return Playthrough.objects.select_related("edition").defer("edition__source")


def open_book(barbarian: Barbarian) -> "BookTale | None":
    playthrough = playthroughs().filter(barbarian=barbarian, closed=False).first()
    return BookTale(barbarian, playthrough) if playthrough else None


def begin(act: Act, barbarian: Barbarian, edition: Edition, shelf_key: str = "") -> None:
    """Open a book with a barbarian who is at rest, or who has survived the last one."""
    tale = tale_of(barbarian)
    hero = tale.play_state.barbarian
    if isinstance(tale, BookTale):
        hero = gamebook.survivor(tale.book, tale.game)
        act.change(tale.playthrough, closed=True)
    elif tale.play_state.pending:
        raise Refusal("First settle the choice in front of you.")
    game, happened = gamebook.begin(shelf.parsed(edition.digest).book, hero)
    playthrough = act.add(
        Playthrough, barbarian=barbarian, edition=edition, shelf_key=shelf_key, place=_place(game)
    )
    act.say(barbarian.named, " begins ", lines.strong(edition.title), ".")
    BookTale(barbarian, playthrough).play(act, game, happened)


class BookTale(Tale):
    template = "gamebooks/passage.html"

    def __init__(self, barbarian: Barbarian, playthrough: Playthrough) -> None:
        super().__init__(barbarian)
        self.playthrough = playthrough
        self.title = playthrough.edition.title
        reading = shelf.parsed(playthrough.edition.digest)
        self.book, self.errors = reading.book, reading.errors
        self.game = gamebook.load(playthrough.place | {"play_state": rules.dump(self.play_state)})

    def options(self) -> list[Option]:
        return [
            Option(c.id, gamebook.label(self.game, c), c if isinstance(c, Choice) else None)
            for c in gamebook.choices(self.book, self.game)
        ]

    def choose(self, act: Act, choice_id: str) -> None:
        self.play(act, *gamebook.choose(self.book, self.game, choice_id, act.dice))

    def correct(self, act: Act, token: Token, value: int) -> None:
        game, happened = gamebook.correct(self.book, self.game, token, value)
        if happened:
            self.play(act, game, happened)

    def close(self, act: Act) -> None:
        """Leave the book, finished or not, for free play."""
        refuse_the_dead(self.play_state)
        if in_aftermath(self.play_state):
            raise Refusal("First settle the choice in front of you.")
        act.change(self.playthrough, closed=True)
        leaves = (self.barbarian.named, " leaves ", lines.strong(self.title), " behind.")
        self.record(act, PlayState(self.play_state.barbarian), [leaves])

    def play(self, act: Act, game: Game, happened: Sequence[gamebook.Event]) -> None:
        act.change(self.playthrough, place=_place(game))
        told = [line for event in happened for line in self._tell(event)]
        fate = log_lines.fate(happened)
        self.record(act, game.play_state, told, fate and f"{fate}, in {self.title}")

    def scene(self) -> dict[str, Any]:
        """The passage, between what led to it and what has happened in it."""
        passage = self.book.passages[self.game.passage]
        recap = self.barbarian.recap
        arrival = max((at for at, line in enumerate(recap) if span_of(line, SCENE)), default=-1)
        return {
            "title": self.title,
            "passage": passage.name,
            # Once the dice are down, they matter more than the words that led to them.
            "prose": SafeString(twine.render(passage.prose)) if self.game.won is None else "",
            "before": [lines.html(line) for line in recap[: max(arrival, 0)]],
            "recap": [lines.html(line) for line in recap[arrival + 1 :]],
            "flawed_here": any(error.passage == passage.name for error in self.errors),
            "errors": len(self.errors) if passage.name == self.book.start else 0,
            "ending": gamebook.ending(self.book, self.game),
            "shelf_key": self._shelf_key() if self.play_state.barbarian.dead else "",
        }

    def _shelf_key(self) -> str:
        """Where “Another go” finds this book."""
        game, player = self.playthrough, self.barbarian.player
        user = player.user if player else None
        return (shelf.current_key(user, game.shelf_key, game.edition) if user else None) or "gone"

    def _tell(self, event: gamebook.Event) -> list[Part]:
        who = self.barbarian.named
        match event:
            case Entered(passage, link):
                scene = Span(passage, SCENE, self.playthrough.ref)
                if link and link.label != passage:
                    return [
                        (who, " chooses “", Span(link.label, WAY), "”, and comes to ", scene, ".")
                    ]
                return [(who, " comes to ", scene, ".")]
            case Ended(_, Ending.VICTORY):
                return [(who, " ", lines.good("is victorious"), f" in {self.title}.")]
            case Ended(_, Ending.SURVIVED):
                return [(who, f" comes to an end of {self.title}, alive.")]
            case Ended():
                return []
        return log_lines.tell(who, event)


def span_of(line: Line, style: str) -> list[str] | None:
    return next((span for span in line if span[0] == style), None)


def _place(game: Game) -> dict[str, Any]:
    place = gamebook.dump(game)
    del place["play_state"]  # The barbarian's row holds it.
    return place
