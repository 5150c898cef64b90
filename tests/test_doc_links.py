"""Every link and picture in the README and the docs leads to a file, and to a heading in it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

pytestmark = pytest.mark.same_on_any_database

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    titles = ("".join(part.content for part in heading.children) for heading in headings)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    parts = (part for token in tokens_of(page) for part in token.children or ())
    for address in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
        url = urlsplit(address)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (url.fragment and url.fragment not in anchors_of(target)):
            yield address


def test_every_link_resolves():
    assert ROOT / "docs" / "fights.md" in PAGES
    assert [(page.name, address) for page in PAGES for address in broken_links(page)] == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `tap`'s key\n[a](#a-taps-key) [b](#gone) [c](gone.md) ![d](gone.png)")
    assert list(broken_links(page)) == ["#gone", "gone.md", "gone.png"]
