"""The books that someone can play. They belong to users, so the runner isn't involved."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Member, User
from gamebooks import twine
from gamebooks.models import Book, Edition
from gamebooks.twine.source import clean_text
from rules.refusal import Refusal

MOST_BOOKS = 100
GONE = "That book is no longer on your shelf. Pick another."
SHIPPED = {path.stem: path for path in sorted(Path(__file__).parents[1].glob("books/*.twee"))}


@dataclass(frozen=True)
class StoryFile:
    """A file that has been read, and is a story."""

    text: str
    place: int | None
    reader: int
    title: str
    ifid: str

    @property
    def source(self) -> bytes:
        return self.text.encode()

    @property
    def digest(self) -> str:
        # The first reader's editions were stored before there was a second.
        reader = "" if self.reader == 1 else f"reader {self.reader}:"
        return hashlib.sha256(f"{reader}{self.place}:".encode() + self.source).hexdigest()

    def has_the_words_of(self, edition: Edition) -> bool:
        """However each file was saved."""
        return self.place == edition.story and clean_text(self.text) == clean_text(edition.text)


@dataclass(frozen=True)
class Listing:
    """`key` names the book in a form. Only its owner is given a `url`."""

    key: str
    title: str
    note: str
    url: str = ""


def read(text: str, place: int | None = None, reader: int = twine.READER) -> StoryFile:
    found = twine.read(text, place, reader)
    return StoryFile(text, place, reader, found.book.title[:120], found.ifid.upper()[:64])


@lru_cache(maxsize=16)
def parsed(digest: str) -> twine.ParsedStory:
    """An edition, parsed and checked. A digest always means the same text."""
    edition = Edition.objects.get(digest=digest)
    return twine.read(edition.text, edition.story, edition.reader)


@lru_cache(maxsize=256)
def is_outdated(digest: str) -> bool:
    """Whether an earlier reader made something else of an edition than today's would."""
    edition = Edition.objects.defer("source").get(digest=digest)
    if edition.reader == twine.READER:
        return False
    try:
        return twine.read(edition.text, edition.story).book != parsed(digest).book
    except Refusal:
        return False


def listings(user: User | None) -> list[Listing]:
    """What comes with Wardrum, then the user's own books and those shared with their tables."""
    found = [Listing(key, _shipped(key).title, "Comes with Wardrum") for key in SHIPPED]
    if user is None:
        return found
    namesakes = Counter[tuple[str, int]]()
    for book in _playable(user):
        own = book.owner == user
        note, url = ("Yours", book.get_absolute_url()) if own else (f"From {book.owner}", "")
        namesakes[str(book), book.owner_id] += 1
        number = namesakes[str(book), book.owner_id]
        title = f"{book} ({number})" if number > 1 else str(book)
        found.append(Listing(str(book.pk), title, note, url))
    return found


def current_key(user: User, began_as: str, edition: Edition) -> str | None:
    """A game's book. If that has gone, or the game was imported, it is one with the same text."""
    if any(listing.key == began_as for listing in listings(user)):
        return began_as
    source = bytes(edition.source)
    for key in SHIPPED:
        if _shipped(key).source == source:
            return key
    book = _playable(user).filter(edition__source=source, edition__story=edition.story).first()
    return str(book.pk) if book else None


def earlier_versions(user: User, story: StoryFile) -> list[Book]:
    """The user's own books that a story may be a new version of, the likeliest first."""
    alike = Q(edition__title=story.title) | (Q(edition__ifid=story.ifid) if story.ifid else Q())
    books = user.books.filter(alike).select_related("edition").defer("edition__source")
    return sorted(books, key=lambda book: (book.edition.ifid != story.ifid, -book.pk))


def current_edition(user: User, key: str) -> Edition:
    """The current edition of one of `listings(user)`, for a playthrough to pin."""
    if key in SHIPPED:
        return edition_of(_shipped(key))
    for book in _playable(user):
        if str(book.pk) == key:
            return book.edition
    raise Refusal(GONE, "book")


@transaction.atomic
def add(user: User, story: StoryFile) -> Book:
    """The same file sent twice is one book."""
    User.objects.select_for_update().get(pk=user.pk)  # Even if both arrive at once.
    edition = edition_of(story)
    if book := user.books.filter(edition=edition).first():
        return book
    if user.books.count() >= MOST_BOOKS:
        raise Refusal(f"Your shelf is full: it holds {MOST_BOOKS} books. Remove one first.")
    return user.books.create(edition=edition)


@transaction.atomic
def replace(book: Book, story: StoryFile) -> None:
    old, book.edition = book.edition_id, edition_of(story)
    book.save(update_fields=["edition"])
    _delete_if_unused(old)


@transaction.atomic
def remove(book: Book) -> None:
    book.delete()
    _delete_if_unused(book.edition_id)


def _playable(user: User) -> QuerySet[Book]:
    tables = Member.objects.filter(user=user, campaign__archived=False).values("campaign")
    # A book is shared with a table only while its author has a seat there.
    authors_seat = Member.objects.filter(
        campaign=OuterRef("campaign"), user=OuterRef("book__owner")
    )
    shares = Book.shared_with.through.objects.filter(Exists(authors_seat), campaign__in=tables)
    books = Book.objects.filter(Q(owner=user) | Q(pk__in=shares.values("book")))
    light = books.select_related("owner", "edition").defer("edition__source")
    return light.order_by("edition__title", "pk")


@cache
def _shipped(key: str) -> StoryFile:
    return read(SHIPPED[key].read_bytes().decode())


def edition_of(story: StoryFile) -> Edition:
    fields = {
        "source": story.source,
        "story": story.place,
        "reader": story.reader,
        "title": story.title,
        "ifid": story.ifid,
    }
    return Edition.objects.defer("source").get_or_create(digest=story.digest, defaults=fields)[0]


def _delete_if_unused(edition_id: int) -> None:
    Edition.objects.filter(pk=edition_id, books=None, playthroughs=None).delete()
