"""Files and long texts. Only a few of these start the real process, which takes a second."""

import subprocess
import sys
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from adventures.importing import forms, previews, reading_jobs, sources
from campaigns.system import reporting
from tests.adventures.importing.modules import CELLAR, found, paste
from tests.factories import MemberFactory
from tests.seat import Seat, fields, text
from tests.server import eventually

pytestmark = pytest.mark.same_on_any_database


def pdf(*pages):
    """Each page is some lines. PDFium does without a table of offsets."""
    kids = " ".join(f"{3 + 2 * place} 0 R" for place in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for lines in pages:
        drawn = "BT /F 12 Tf 14 TL 50 700 Td " + "".join(f"({line})' " for line in lines) + "ET"
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{font}{contents}>>")
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, start=1))
    return SimpleUploadedFile("keep.pdf", f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode())


def text_file(content, name="cellar.md"):
    return SimpleUploadedFile(name, content)


@pytest.fixture
def slow_reader(monkeypatch):
    """Every text goes to a process that never finishes. Gives those that were started."""
    started = []

    def spawn(module, folder, **options):
        started.append(subprocess.Popen([sys.executable, "-Sc", "input()"], stdin=subprocess.PIPE))
        started[-1].folder = folder
        return started[-1]

    monkeypatch.setattr(reading_jobs.subprocesses, "spawn", spawn)
    for name, value in (("SHORT_BYTES", 0), ("WAIT_SECONDS", 0)):
        monkeypatch.setattr(reading_jobs, name, value)
    monkeypatch.setattr(reporting, "EVERY_SECONDS", 0.02)
    before = set(threading.enumerate())
    yield started
    for process in started:
        process.kill()
    for watcher in set(threading.enumerate()) - before:
        watcher.join()


def test_the_chosen_pages_of_a_pdf_are_read_by_another_process(gm, monkeypatch):
    monkeypatch.setattr(reading_jobs, "WAIT_SECONDS", 120)
    monkeypatch.setattr(sources, "read", None)
    rooms = ["1. GATE", "The hinges have rusted through.", "2. WELL", "It is deep and it is dry."]
    gm.tap("read-module", file=pdf(["This page is only a foreword."], rooms), pages="2")
    assert [room.key for room in found(gm).values()] == ["1", "2"]
    assert "foreword" not in gm.read("preview-adventure")


def test_a_scan_is_refused_with_its_cause_and_the_earlier_preview_stays(gm, monkeypatch):
    monkeypatch.setattr(reading_jobs, "WAIT_SECONDS", 120)
    token = paste(gm)
    assert "may be a scan" in gm.refused("read-module", file=pdf([]))
    assert [each.token for each in previews.all_of(gm.member)] == [token]


def test_an_encoding_that_is_not_unicode_is_named_and_a_note_is_titled_by_its_file(gm):
    note = "## 1. Café\n\nThe façade is cracked, and the crêpes are très dry. À bientôt.\n"
    response = gm.tap("read-module", file=text_file(note.encode("cp1252"), "Old Inn.md"))
    assert "Read as Windows-1252" in text(response)
    assert "The façade is cracked" in text(response)
    assert fields(response)["title"] == ["Old Inn"]


@pytest.mark.parametrize(
    ("content", "pages", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "", "isn't text, Markdown or a PDF"),
        (b" \n", "", "no text in"),
        (b"x" * 1001, "", "too large for text"),
        (b"Some words.", "2-3", "Only a PDF has pages"),
    ],
    ids=["picture", "blank", "large", "pages"],
)
def test_a_file_that_will_not_do_is_refused_with_its_cause(gm, monkeypatch, content, pages, cause):
    monkeypatch.setattr(forms, "LARGEST_TEXT_FILE", 1000)
    assert cause in gm.refused("read-module", file=text_file(content), pages=pages)
    assert not previews.all_of(gm.member)


def test_a_paste_past_the_limit_is_refused_with_the_limit(gm, settings):
    assert "over 5,000,000 characters" in gm.refused("read-module", text="é" * 5_000_001)
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    assert "a module 5,000,000 characters" in gm.refused("read-module", status=400, text=CELLAR)


def test_with_both_a_paste_and_a_file_the_gm_says_which(gm):
    def both():
        return {"text": CELLAR, "file": text_file(b"## 1. Attic\n\nDust.")}

    assert "both a paste and a file" in gm.refused("read-module", **both())
    assert "Attic" in text(gm.tap("read-module", answer="file", **both()))
    assert "Guard Room" in text(gm.tap("read-module", answer="paste", **both()))


def test_long_work_shows_its_progress_and_can_be_stopped(gm, slow_reader):
    token = paste(gm)
    (slow_reader[0].folder / sources.PROGRESS).write_text("pages 12 80")
    eventually(lambda: "Page 12 of 80." in gm.read("preview-adventure"))
    gm.tap("discard-preview", token)
    eventually(lambda: slow_reader[0].poll() is not None)
    eventually(lambda: not slow_reader[0].folder.exists())


@pytest.mark.parametrize("end", ["took over 3 minutes", "couldn't be read", "was stopped"])
def test_reading_that_fails_later_says_why_and_gives_the_paste_back(
    gm, slow_reader, monkeypatch, end
):
    paste(gm)
    if end == "couldn't be read":
        slow_reader[0].kill()
    elif end == "was stopped":
        monkeypatch.setattr(reporting, "SILENCE", -1)
    else:
        monkeypatch.setattr(reading_jobs, "MOST_SECONDS", -1)
    eventually(lambda: end in gm.read("preview-adventure"))
    assert fields(gm.get("preview-adventure"))["text"] == [CELLAR.replace("\n", "\r\n")]


def test_only_so_many_are_read_at_once(gm, slow_reader, monkeypatch):
    monkeypatch.setattr(reading_jobs, "MOST_AT_ONCE", 1)
    paste(gm)
    paste(gm)
    assert "Several modules" in Seat(MemberFactory(role="gm")).refused("read-module", text=CELLAR)


def test_a_full_disk_is_named_and_the_earlier_preview_stays(gm, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    token = paste(gm)
    monkeypatch.setattr(reading_jobs.shutil, "copyfileobj", full)
    assert "No space left" in gm.refused("read-module", text=CELLAR)
    assert [each.token for each in previews.all_of(gm.member)] == [token]
