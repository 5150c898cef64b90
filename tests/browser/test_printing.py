"""Sheets as Chromium prints them."""

import re
from itertools import product

import pytest

from rules.classes import CLASSES
from tests.visitor import Visitor

PAPERS = {"Letter": ".printed.letter", "A4": ".printed.a4"}
MILLIMETRE = 96 / 25.4
NAMES = [
    "".join(parts) for parts in product(["Bel", "Cor", "Dun", "Fal", "Gam"], "aeiou", "dklmnrst")
]
NOTE = "The ferryman wants a name for his fare, and the green door opened for a song. "


class Scribe:
    """Makes characters as the GM, and prints them."""

    def __init__(self, page, gm):
        self.page, self.gm = page, gm

    def character(self, name, character_class="fighter", **sheet):
        self.gm.get(self.gm.table)
        typed = {"name": name, "character_class": character_class, "hp": 9} | sheet
        self.gm.tap(f"{self.gm.table}sheets/new/type/", **typed)
        self.id = re.search(rf'/sheets/(\d+)/"[^>]*><b>{name}<', self.gm.get(self.gm.table))[1]
        self.sheet = f"{self.gm.table}sheets/{self.id}/"

    def tap(self, path, **data):
        self.gm.tap(self.sheet + path, **data)

    def prints(self):
        """The page for each paper, once it is certain that it comes out as one."""
        self.page.goto(f"{self.gm.url}{self.sheet}print/")
        self.page.evaluate("document.fonts.ready")
        for paper, copy in PAPERS.items():
            pdf = self.page.pdf(format=paper)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, paper
            yield self.page.locator(copy).evaluate(MEASURE)


MEASURE = """copy => {
  copy.style.display = "flex";
  const measured = {
    text: copy.innerText,
    points: parseFloat(copy.style.fontSize),
    spare: [...copy.querySelectorAll(".ruled")].reduce((sum, each) => sum + each.offsetHeight, 0),
  };
  copy.style.display = "";
  return measured;
}"""


@pytest.fixture
def scribe(laptop, demo, sample):
    gm = Visitor(demo.url)
    gm.cookies, gm.table = dict(sample[1].cookies), sample[1].table
    return Scribe(laptop, gm)


def things(names):
    return ", ".join(f"idol of {name}" for name in names)


def test_a_new_character_of_any_class_has_full_sized_type_and_lines_to_write_on(scribe):
    for key in CLASSES:
        scribe.character(f"Bare {key}", key)
        for page in scribe.prints():
            assert page["points"] == 10
            assert page["spare"] > 40 * MILLIMETRE


def test_one_long_part_takes_the_room_that_the_others_leave(scribe):
    scribe.character("Hoarder", gear=things(NAMES[:60]))
    for page in scribe.prints():
        assert page["text"].lower().count("idol of") == 60
        assert page["points"] >= 9

    scribe.character("Diarist")
    scribe.tap("notes/write/", text=NOTE * 90 + "The end.", seen="")
    for page in scribe.prints():
        assert page["text"].count("ferryman") == 90
        assert "The end." in page["text"]

    scribe.character("Lister")
    scribe.tap("notes/write/", text="\n".join(NAMES), seen="")
    for page in scribe.prints():
        assert all(name in page["text"] for name in NAMES)


def test_a_sheet_is_cut_only_once_its_page_is_full_and_says_so(scribe):
    arms = (
        "sword +1, dagger, spear, mace, sling, short bow, 20 arrows, club, war hammer, plate mail"
    )
    scribe.character("Everything", "elf", level=9, gear=f"{arms}, 900 gp, winter cloak")
    cloak = max(map(int, re.findall(r"/items/(\d+)/", scribe.gm.get(f"{scribe.sheet}gear/"))))
    scribe.gm.tap(f"{scribe.gm.table}items/{cloak}/give/", to="place", place="the inn", quantity=1)
    for start in range(0, 200, 50):
        scribe.tap("gear/add/", things=things(NAMES[start : start + 50]))
    scribe.tap("notes/write/", text=NOTE * 250, seen="")
    scribe.tap("magic/learn/", words=", ".join(NAMES[:45]))
    hirelings = {"kind": "hireling", "hit_dice": "1", "employer": scribe.id, "wage": "1 gp"}
    scribe.gm.tap(f"{scribe.gm.table}sheets/new/hire/", name="Wat, Tom, Col", **hirelings)
    letter, a4 = scribe.prints()
    for page in (letter, a4):
        assert page["points"] == 7
        assert page["spare"] < 5 * MILLIMETRE
        assert all(short in page["text"] for short in ("War hammer", "Wat", "900", "The inn"))
        missing = re.search(r"and (\d+) more, not printed", page["text"])[1]
        assert page["text"].lower().count("idol of") + int(missing) == 200
        assert "more words, not printed" in page["text"]
    assert len(a4["text"]) > len(letter["text"])
