"""Which book is which: another go, a changed upload, and what release 0.1.0 stored."""

import base64
import codecs
import hashlib
import json
import re
from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from gamebooks.library import shelf
from gamebooks.models import Book, Edition, Playthrough
from sheets.models import Barbarian
from tests.campaigns.exports.carrying import exported, imported, resealed
from tests.factories import MemberFactory, UserFactory, put
from tests.gamebooks.hero import FORD, Hero, alone, browser_of, shelve
from tests.gamebooks.library.test_shelf import ARCHIVE, send
from tests.seat import Seat, fields, text

CHANGED = FORD.replace("*red*", "*black*")


@pytest.fixture
def author(db):
    return UserFactory()


class TestAnotherGo:
    def die_in(self, user, key):
        kara = alone(user=user, book=key)
        for might in (2, 1, 0):
            kara.set("might", might)
        return kara

    def offered(self, kara):
        link = re.search(r'href="([^"]*)"[^>]*>\s*Another go', kara.page.text)[1]
        return kara.seat.client.get(unescape(link))

    @pytest.mark.parametrize("title", ["Skull Ford", "The Stolen River", "free"])
    def test_it_is_the_same_book_among_namesakes(self, author, title):
        twins = [shelve(author, each.replace("Skull Ford", title)) for each in (FORD, CHANGED)]
        kara = self.die_in(author, twins[1].pk)
        assert fields(self.offered(kara))["book"] == [str(twins[1].pk)]

    def test_it_follows_a_book_that_was_replaced_and_renamed(self, author):
        book = shelve(author)
        kara = self.die_in(author, book.pk)
        send(author, CHANGED.replace("Skull", "Bone").encode(), book.get_absolute_url())
        shelve(author)
        assert fields(self.offered(kara))["book"] == [str(book.pk)]

    def test_a_book_that_has_gone_is_not_stood_in_for(self, author):
        book, _ = shelve(author), shelve(author, CHANGED)
        kara = self.die_in(author, book.pk)
        send(author, to=reverse("remove-book", args=[book.pk]))
        page = self.offered(kara)
        assert "no longer on your shelf" in text(page)
        assert "book" not in fields(page)
        refused = kara.seat.client.post(reverse("solo") + f"?book={book.pk}", fields(page))
        assert (refused.status_code, Barbarian.objects.count()) == (422, 1)
        back = shelve(author)
        assert fields(self.offered(kara))["book"] == [str(back.pk)]

    @pytest.mark.parametrize("shipped", [True, False])
    def test_an_older_or_imported_game_finds_its_book_by_its_text(self, author, shipped):
        _, twin = shelve(author), shelve(author, CHANGED)
        key = "the-stolen-river" if shipped else str(twin.pk)
        kara = self.die_in(author, key)
        put(Playthrough.objects.get(), shelf_key="")
        assert fields(self.offered(kara))["book"] == [key]


class TestAChangedUpload:
    def answer(self, author, asked, **answer):
        assert "already on your shelf" in text(asked)
        return send(author, **fields(asked) | answer)

    def test_it_replaces_the_book_which_stays_shared(self, gm):
        author = gm.member.user
        book = shelve(author)
        book.shared_with.add(gm.campaign)
        asked = send(author, CHANGED.encode("utf-16"))
        assert Edition.objects.count() == 1
        assert "Games under way keep" in text(self.answer(author, asked))
        assert self.answer(author, asked).status_code == 200
        assert Book.objects.get(shared_with=gm.campaign) == Book.objects.get() == book
        assert "runs black" in alone(user=author, book=book.pk).reads

    def test_both_can_be_kept_and_are_told_apart(self, author):
        shelve(author)
        asked = send(author, text=CHANGED)
        for _ in range(2):
            self.answer(author, asked, replaces="nothing")
        assert Book.objects.count() == 2
        assert "Skull Ford (2)" in text(browser_of(author).get(reverse("solo")))
        assert "Replace “Skull Ford (2)”" in text(send(author, text=CHANGED + "More."))

    def test_a_renamed_story_is_known_by_its_ifid(self, author):
        story = FORD + ':: StoryData\n{"ifid": "D674C58C-DEFA"}'
        shelve(author, story)
        self.answer(author, send(author, text=story.replace("Skull", "Bone")))
        assert str(Book.objects.get()) == "Bone Ford"

    def test_the_story_picked_from_an_archive_is_remembered(self, author):
        send(author, text=ARCHIVE, place=1)
        self.answer(author, send(author, text=ARCHIVE.replace("In ", "Inside "), place=1))
        assert "Inside Second." in alone(user=author, book=Book.objects.get().pk).reads

    def test_the_same_words_saved_another_way_ask_nothing(self, author):
        shelve(author)
        assert send(author, FORD.replace("\n", "\r\n").encode("utf-16")).status_code == 200
        assert Book.objects.count() == 1

    def test_it_never_replaces_someone_elses(self, author):
        theirs, _ = shelve(UserFactory()), shelve(author)
        assert send(author, text=CHANGED, replaces=theirs.pk).status_code == 422
        assert Edition.objects.count() == 1


class TestWhatTheFirstReleaseStored:
    STORY = (
        b":: Start <1,2>\nA /* b [[Pit]] */ c.\n(go-to: 'Pit')\n[[End]]\n"
        b":: Pit\n@wound 99\n:: End [victory]\n(link-goto: 'Pit')"
    )

    @pytest.fixture
    def book(self, author):
        digest = hashlib.sha256(b"None:" + self.STORY).hexdigest()
        old = Edition.objects.create(digest=digest, source=self.STORY, title="Untitled", reader=1)
        return author.books.create(edition=old)

    def assert_plays_as_it_did(self, kara):
        assert kara.offered == ["go:Start <1,2>:0"]
        kara.choose(*kara.offered)
        assert "is victorious" in kara.reads

    def test_a_game_plays_on_though_its_author_has_the_book_read_again(self, author, book):
        kara = alone(user=author, book=book.pk)
        assert "Read it again" in text(browser_of(author).get(book.get_absolute_url()))
        page = send(author, to=reverse("reread-book", args=[book.pk]))
        assert "Read it again" not in text(page)
        assert "go:Start:1" in alone(user=author, book=book.pk).offered
        self.assert_plays_as_it_did(kara)

    def test_uploading_it_again_reads_it_again(self, author, book):
        send(author, self.STORY)
        assert "go:Start:1" in alone(user=author, book=Book.objects.get().pk).offered

    def test_a_book_that_reads_the_same_is_left_in_peace(self, author):
        book = shelf.add(author, shelf.read(FORD, reader=1))
        assert "Read it again" not in text(browser_of(author).get(book.get_absolute_url()))

    @pytest.mark.parametrize("by_the_release", [True, False])
    def test_an_exported_game_plays_on(self, author, book, by_the_release):
        file = exported(alone(user=author, book=book.pk).seat)
        if by_the_release:
            file = resealed(file, lambda tables: tables["gamebooks.edition"][0].pop("reader"))
        copy = imported(Seat(MemberFactory()), file)
        self.assert_plays_as_it_did(Hero(copy, Barbarian.objects.latest("pk")))


def door_story(name):
    return f":: Start\n[[{name}]]\n:: {name} [victory]\nSun."


@pytest.mark.parametrize(
    ("stored", "door"),
    [
        (door_story("Café").encode("utf-8-sig"), "Café"),
        (door_story("Café").encode("utf-16"), "Café"),
        (door_story("Café").encode("utf-16-be"), "Café"),
        (door_story("Café").encode("utf-32"), "Café"),
        (door_story("Café").encode("cp1252"), "Café"),
        (door_story("Гоблин").encode("cp1251"), "Ãîáëèí"),  # Its games know it by this name.
        (door_story("Café ~").encode().replace(b"~", b"\x96"), "Café –"),
        (codecs.BOM_UTF8 + door_story("Été").encode("cp1252"), "Été"),
    ],
)
class TestWhatTheFirstReleaseStoredInAnotherEncoding:
    def test_it_is_migrated_to_the_text_that_was_played(self, db, stored, door):
        digest = hashlib.sha256(b"None:" + stored).hexdigest()
        Edition.objects.create(digest=digest, source=stored, title="Untitled", reader=1)
        migration = import_module("gamebooks.migrations.0003_sources_in_utf8")
        migration.convert(apps, SimpleNamespace(connection=connection))
        assert list(shelf.parsed(digest).book.passages) == ["Start", door]

    def test_its_export_is_imported_as_that_text(self, author, stored, door):
        file = exported(alone(user=author, book=shelve(author, door_story("Door")).pk).seat)
        as_released = {"source": base64.b64encode(stored).decode()}
        file = json.dumps(json.loads(file) | {"version": 1})
        file = resealed(file, lambda tables: tables["gamebooks.edition"][0].update(as_released))
        imported(Seat(MemberFactory()), file)
        edition = Playthrough.objects.latest("pk").edition
        assert list(shelf.parsed(edition.digest).book.passages) == ["Start", door]
