import json
from io import StringIO

import pytest
from django.core.management import call_command

from adventures.reading import read_adventure
from adventures.reading.limits import MOST_PAGES
from adventures.reading.pdf import text_of_pdf
from rules.refusal import Refusal
from tests.adventures.reading.pdfs import pdf_of

pytestmark = pytest.mark.same_on_any_database

MODULE = pdf_of(
    [
        "The Wet Crypt\n1. PORCH: The door is hung with old cob-\nwebs, and does not shut.",
        "2. NAVE: Water stands between the pews, and\nsomething moves toward any light that\n7",
    ],
    ["The Wet Crypt\nis carried in.\n2 Eels: AC 13, HD 1, #At 1 bite,\nDam 1d4, ML 7\n8"],
)
NUMBERED = pdf_of(*([f"This is the text of page number {n}."] for n in range(1, 6)))


def test_columns_and_pages_are_read_in_order():
    porch, nave, _ = read_adventure(text_of_pdf(MODULE)).rooms
    assert porch.text == "The door is hung with old cobwebs, and does not shut."
    assert nave.text.endswith(
        "any light that is carried in.\n\n2 Eels: AC 13, HD 1, #At 1 bite, Dam 1d4, ML 7"
    )


def test_the_command_takes_a_pdf(tmp_path):
    (file := tmp_path / "crypt.pdf").write_bytes(MODULE)
    call_command("read_adventure", str(file), stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue())["rooms"][1]["foes"] == [{"name": "Eels", "count": 2}]


@pytest.mark.parametrize(
    ("pages", "numbers"), [(None, "12345"), ("2–3, 5", "235"), ("4-", "45"), ("1 - 2; 2", "12")]
)
def test_pages_are_chosen(pages, numbers):
    told = []
    text = text_of_pdf(NUMBERED, pages, lambda done, total: told.append((done, total)))
    assert "".join(filter(str.isdigit, text)) == numbers
    assert told == [(done, len(numbers)) for done in range(1, len(numbers) + 1)]


@pytest.mark.parametrize(
    ("data", "pages", "cause"),
    [
        (pdf_of([], ["12"]), None, "may be a scan"),
        (pdf_of(["A secret that is long enough to read."], locked=True), None, "password"),
        (MODULE[:40], None, "broken"),
        (b"", None, "broken"),
        (NUMBERED, "4-9", "has 5 pages, so there is no page 9"),
        (NUMBERED, "0", "no page 0"),
        (NUMBERED, "3-2", "backwards"),
        (NUMBERED, "two", "“two” is no page"),
        (pdf_of(*[[]] * (MOST_PAGES + 1)), None, "over 600 pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, pages, cause):
    with pytest.raises(Refusal, match=cause):
        text_of_pdf(data, pages)
