import re

import pytest

from gamebooks.twine import read, render
from gamebooks.twine.prose import MAX_MARKDOWN


def test_prose_is_markdown_that_keeps_its_lines():
    assert render("    *Run*\nnow\n\n# Gate") == "<p><em>Run</em><br />\nnow</p>\n<h3>Gate</h3>\n"


def test_links_and_images_leave_only_their_words():
    assert render("[Sir Bors](bors) ![a map](map.png)") == "<p>Sir Bors a map</p>\n"


@pytest.mark.parametrize("padding", ["", "word " * MAX_MARKDOWN], ids=["short", "long"])
@pytest.mark.parametrize(
    "prose",
    [
        "<script>go()</script>",
        "<img src=x onerror=go()>",
        "[tap](javascript:go())",
        "<javascript:go()>",
        "![<b onclick=go()>](https://example.com/a.png)",
        "[tap]\n\n[tap]: data:text/html,hello",
        "```d-none\n<i>\n```",
    ],
)
def test_nothing_in_prose_becomes_a_live_tag_or_an_attribute(prose, padding):
    tags = set(re.findall(r"</?([^>]*)>", render(f"{prose}\n\nEnd. {padding}")))
    assert "p" in tags
    assert tags <= {"p", "br /", "pre", "code"}


def test_scripts_styles_and_comments_are_not_even_shown():
    text = "A<script>go()</script> <STYLE>p {}</STYLE>dark<!-- [[Secret]] --> hall./* todo */"
    start = read(f":: Start\n{text}\n:: Secret").book.passages["Start"]
    assert (start.prose, start.links) == ("A dark hall.", ())
