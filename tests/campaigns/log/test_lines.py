"""How a line of the log is drawn."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaigns.log import lines

pytestmark = pytest.mark.same_on_any_database


def test_figures_are_drawn_unbroken_and_their_plain_text_is_as_written():
    line = [
        ["name", "Guard 7 of 9"],
        ["", " hits against 5 [14]. "],
        ["harm", "5 damage"],
        ["", " (12 of 19). 6 × Torches, for 2 gp, go to 3 of <them>."],
    ]
    drawn = lines.html(line)
    unbroken = re.findall('<span class="unbroken">(.*?)</span>', drawn)
    assert unbroken == ["5 [14]", "5 damage", "12 of 19", "6 × Torches", "2 gp"]
    assert unescape(strip_tags(drawn)) == lines.plain(line) == "".join(text for _, text in line)
