"""Gamebooks: a `Book` of passages, and a `Game` that moves through it by the barbarian's rules."""

from rules.gamebook.book import Book, Gate, Link, Passage
from rules.gamebook.game import Ending, Game, OpenLink, choices, ending, label, open_links
from rules.gamebook.play import Ended, Entered, Event, begin, choose, correct, survivor
from rules.gamebook.saving import dump, load

__all__ = [
    "Book",
    "Ended",
    "Ending",
    "Entered",
    "Event",
    "Game",
    "Gate",
    "Link",
    "OpenLink",
    "Passage",
    "begin",
    "choices",
    "choose",
    "correct",
    "dump",
    "ending",
    "label",
    "load",
    "open_links",
    "survivor",
]
