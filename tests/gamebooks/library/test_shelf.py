"""Uploads, the check page, sharing, and the check from the command line."""

import json
import os
import subprocess
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from gamebooks import twine
from gamebooks.library import shelf
from gamebooks.models import Book
from tests.factories import MemberFactory, UserFactory, put
from tests.gamebooks.hero import FORD, alone, browser_of, shelve
from tests.seat import fields, text
from tests.server import WARDRUM

REAL = os.environ.get("WARDRUM_REAL_CASES")
BROKEN = ":: StoryTitle\nCafé ☠\n:: Start\n[[Nowhere]]\n"
ARCHIVE = "".join(
    f'<tw-storydata name="{name}" startnode="1">'
    f'<tw-passagedata pid="1" name="Start">In {name}.</tw-passagedata></tw-storydata>'
    for name in ("First", "Second")
)


@pytest.fixture
def author(db):
    return UserFactory()


def send(user, source=None, to="/books/", **data):
    file = {} if source is None else {"file": SimpleUploadedFile("story.twee", source)}
    return browser_of(user).post(to, file | data, follow=True)


def test_the_check_names_passage_and_line(author):
    page = text(send(author, BROKEN.encode("utf-16")))
    assert "Café ☠ 1 passage" in page
    assert "Start at line 4 Broken link: no passage is called “Nowhere”." in page


def test_a_paste_and_the_same_file_are_one_book(author):
    assert "found nothing wrong" in text(send(author, text=FORD.replace("\n", "\r\n")))
    send(author, FORD.encode())
    assert Book.objects.count() == 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "Choose a file, or paste"),
        (b"", "This story is empty"),
        (b"%PDF-1.7", "This file is a PDF"),
        (b"x" * (twine.MAX_BYTES + 9), "larger than 5 MB"),
        (b"".join(b":: P%d\n" % n for n in range(5001)), "more than 5,000 passages"),
    ],
    ids=["nothing", "empty", "pdf", "large", "long"],
)
def test_a_refusal_names_the_cause(author, source, cause):
    response = send(author, source)
    assert (response.status_code, Book.objects.count()) == (422, 0)
    assert cause in text(response)


def test_a_refused_paste_is_kept_however_long(author):
    paste = ":: Start\n" + "x" * twine.MAX_BYTES
    response = send(author, text=paste)
    assert "larger than 5 MB" in response.text
    assert paste in response.text


def test_a_paste_too_large_for_the_server_is_told_why(author, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    assert "5 MB at most" in text(send(author, text=FORD))


def test_an_archive_asks_which_story_without_a_second_upload(author):
    asked = send(author, ARCHIVE.encode())
    assert "holds 2 stories" in text(asked)
    send(author, text=fields(asked)["text"], place=1)
    assert "In Second." in alone(user=author, book=Book.objects.get().pk).reads


def test_a_bad_replacement_leaves_the_book_alone(author):
    book = shelve(author)
    assert "wasn't replaced" in text(send(author, b"Dear diary", book.get_absolute_url()))
    assert str(Book.objects.get()) == "Skull Ford"


def test_a_full_shelf_says_so(author, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BOOKS", 1)
    shelve(author)
    assert "shelf is full" in text(send(author, text=BROKEN))


def test_a_shared_book_is_for_those_seated_at_the_table(gm, player, other_player):
    def can_play(user):
        return "Skull Ford" in text(browser_of(user).get(reverse("books")))

    owner, reader = gm.member.user, player.member.user
    book, stranger = shelve(owner), MemberFactory()
    share = reverse("share-book", args=[book.pk])
    assert "no seat" in text(send(owner, to=share, tables=stranger.campaign_id))
    send(owner, to=share, tables=gm.campaign.pk)
    put(other_player.member, archived=True)
    assert [can_play(u) for u in (reader, stranger.user, other_player.member.user)] == [1, 0, 0]
    kara = alone(user=reader, book=book.pk)
    send(owner, to=share)
    assert not can_play(reader)
    assert "The river runs red" in kara.reads


@pytest.mark.skipif(not REAL, reason="WARDRUM_REAL_CASES is not set")
def test_other_peoples_stories_upload_and_open(author):
    files = [f for f in Path(REAL, "twine").rglob("*") if f.suffix in (".twee", ".tw", ".html")]
    assert files
    for file in files:
        response = send(author, file.read_bytes())
        if response.status_code == 422:
            response = send(author, **fields(response))
        kara = alone(user=author, book=response.context["book"].pk)
        kara.choose(*kara.offered[:1])


class TestTheCommand:
    def test_it_needs_no_database_and_prints_ascii_json(self, tmp_path):
        (tmp_path / "story.twee").write_text(BROKEN, "utf-8")
        command = [WARDRUM, "--data", "fresh", "check_gamebook", "story.twee", "--json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        report = json.loads(done.stdout.decode("ascii"))
        assert (done.returncode, report["title"], report["win_chance"]) == (1, "Café ☠", None)
        assert "line 4" in report["errors"][0]

    def test_a_sound_story_passes_and_an_archive_needs_a_number(self, tmp_path):
        path, out = tmp_path / "archive.html", StringIO()
        path.write_text(ARCHIVE)
        call_command("check_gamebook", path, story=2, stdout=out)
        assert out.getvalue().startswith("Second: 1 passage\n")
        with pytest.raises(CommandError):
            call_command("check_gamebook", path, stdout=out)
        assert "Error: This archive holds 2 stories" in out.getvalue()

    def test_a_missing_file_is_an_error_in_the_report(self, tmp_path):
        out = StringIO()
        with pytest.raises(CommandError):
            call_command("check_gamebook", tmp_path / "gone.twee", json=True, stdout=out)
        assert "Can't read" in json.loads(out.getvalue())["errors"][0]


def test_a_book_can_be_mended_on_its_own_page(db):
    book = shelve(UserFactory(), ":: Start\n[[Hal]]\n\n:: Hall [victory]\nHome.")
    author, url = browser_of(book.owner), book.get_absolute_url()
    (source,) = fields(author.get(url))["text"]
    mended = author.post(url, {"text": source.replace("[[Hal]]", "[[Hall]]")}, follow=True)
    assert "The check found nothing wrong" in text(mended)


@pytest.mark.parametrize("going", ["is removed", "loses the seat to another browser"])
def test_a_book_leaves_a_table_with_its_author(gm, player, other_player, going):
    author, reader = player.member.user, other_player.member.user
    book = shelve(author)
    send(author, to=reverse("share-book", args=[book.pk]), tables=gm.campaign.pk)
    kara = alone(user=reader, book=book.pk)
    put(player.member, **{"archived": True} if going == "is removed" else {"user": UserFactory()})
    assert "Skull Ford" not in text(browser_of(reader).get(reverse("books")))
    assert "no longer on your shelf" in text(send(reader, to=reverse("solo"), book=book.pk))
    assert "The river runs red" in kara.reads


def test_a_seat_at_one_table_keeps_no_book_shared_with_another(gm, player):
    author, elsewhere = player.member.user, MemberFactory()
    MemberFactory(user=author, campaign=elsewhere.campaign)
    shelve(author).shared_with.set([gm.campaign, elsewhere.campaign])
    put(player.member, archived=True)
    shelves = [text(browser_of(seat.user).get("/books/")) for seat in (gm.member, elsewhere)]
    assert ["Skull Ford" in each for each in shelves] == [False, True]


def test_an_edit_made_on_an_outdated_page_is_refused_once_and_kept(author):
    url = shelve(author).get_absolute_url()
    opened = fields(browser_of(author).get(url))
    for _ in range(2):
        assert send(author, to=url, **opened | {"text": FORD + "One."}).status_code == 200
    refused = send(author, to=url, **opened | {"text": FORD + "Two."})
    assert "replaced since" in text(refused)
    send(author, to=url, **fields(refused))
    assert bytes(Book.objects.get().edition.source).endswith(b"Two.")


def test_the_check_page_names_an_encoding_that_is_not_unicode(author):
    story = ":: StoryTitle\nГоблин\n:: Start [victory]\nSun."
    assert "Read as Windows-1251 (Cyrillic)" in text(send(author, story.encode("cp1251")))
    assert str(Book.objects.get()) == "Гоблин"
    assert "Read as" not in text(send(author, story.encode("utf-16")))


def test_a_file_within_the_limit_may_grow_past_it_as_utf8(author):
    story = ":: Start [victory]\nSun.\n:: Notes [script]\n" + "Гоблин идёт домой\n" * 200_000
    assert len(story) < twine.MAX_BYTES < len(story.encode())
    send(author, story.encode("cp1251"))
    assert Book.objects.get().edition.text == story
