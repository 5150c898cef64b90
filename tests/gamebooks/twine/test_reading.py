import random
from contextlib import suppress
from html import escape

import pytest

from gamebooks.twine import MAX_BYTES, SeveralStories, read, read_upload, render, report
from rules.refusal import Refusal

STORY = """:: StoryTitle
Café of Skulls
:: Start
“Déjà vu,” says the ogre.
@find valuables Jade idol
[[Flee->Dénouement]]
:: Dénouement [victory]
Sun.
"""


def uploaded(data):
    return read(read_upload(data).text)


def page(title, *passages, start=1):
    stored = "".join(
        f'<tw-passagedata pid="{pid}" name="{escape(name)}" tags="{tags}">{escape(text)}'
        "</tw-passagedata>"
        for pid, (name, tags, text) in enumerate(passages, 1)
    )
    return f'<tw-storydata name="{title}" startnode="{start}" hidden>{stored}</tw-storydata>'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_story_reads_the_same_however_it_was_saved(encoding, line_end):
    assert uploaded(STORY.replace("\n", line_end).encode(encoding)) == read(STORY)


@pytest.mark.parametrize(("title", "code_page"), [("Skřet", 1250), ("Гоблин", 1251)])
def test_the_report_names_an_encoding_that_is_not_unicode(title, code_page):
    story = f":: StoryTitle\n{title}\n:: Start [victory]\nSun.\n"
    found = report(story.encode(f"cp{code_page}"))
    assert found["title"] == title
    assert found["warnings"][0].startswith(f"Read as Windows-{code_page}")
    assert found["warnings"][1:] == report(story.encode("utf-16"))["warnings"]


def test_a_stray_control_code_is_dropped():
    assert read(STORY.replace("ogre", "og\0re")) == read(STORY)


def test_html_gives_the_same_book_as_twee():
    text = "“Déjà vu,” says the ogre.\n@find valuables Jade idol\n[[Flee->Dénouement]]"
    story = page("Café of Skulls", ("Dénouement", "victory", "Sun."), ("Start", "", text), start=2)
    engine = "<style>\n::selection {}</style><script>x = '<tw-storydata name=\"No\">'</script>"
    assert read(f"<!DOCTYPE html>{engine}{story}").book == read(STORY).book


def test_an_archive_asks_which_story():
    archive = page("One", ("A", "", "a")) + page("Two &amp; Three", ("B", "", "b"))
    for no_choice in (None, 2, -1):
        with pytest.raises(SeveralStories) as asked:
            read(archive, no_choice)
        assert asked.value.titles == ("One", "Two & Three")
    assert read(archive, story=1).book.start == "B"


def test_headers_may_lack_spaces_carry_tags_and_json_and_escape():
    book = read('::Start[once Victory]{"position":"1,2"}\n\\:: x\n:: A \\[b\\] {"a":[1]}\n').book
    assert list(book.passages) == ["Start", "A [b]"]
    start = book.passages["Start"]
    assert (start.once, start.victory, start.prose) == (True, True, ":: x")


def test_only_scenes_are_passages():
    book = read(":: StoryAuthor\nAnn\n:: JS [script]\nx\n:: CSS [stylesheet]\ny\n:: Start\n").book
    assert (list(book.passages), book.author, book.title) == (["Start"], "Ann", "Untitled")


@pytest.mark.parametrize(
    ("twee", "start", "warned"),
    [
        (':: A\n:: Start\n:: B\n:: StoryData\n{"start": "B"}', "B", False),
        (":: A\n:: Start\n", "Start", False),
        (':: A\n:: Start\n:: StoryData\n{"start": "Gone"}', "Start", True),
        (":: A\n:: B\n:: StoryData\n[]", "A", True),
    ],
)
def test_the_start(twee, start, warned):
    reading = read(twee)
    assert reading.book.start == start
    assert any("starts here" in warning.message for warning in reading.warnings) == warned


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("[[Hall]]", "Hall"),
        ("[[a->b -> Hall]]", "a->b"),
        ("[[Hall<-a<-b]]", "a<-b"),
        ("[[a|b|Hall]]", "a|b"),
        ("[[a|b->Hall]]", "a|b"),
        ("[[Go|Hall][$x to 1]]", "Go"),
        ("(if: $x)[[[Go->Hall]]]", "Go"),
        ("[[Go->hALL]]", "Go"),
    ],
)
def test_links(written, label):
    (link,) = read(f":: Start\n{written}\n:: Hall\n").book.passages["Start"].links
    assert (link.label, link.target) == (label, "Hall")


def test_a_link_in_a_sentence_keeps_its_words_and_a_list_of_links_does_not():
    start = read(":: Start\nTry [[the door->A]].\n* [[Run->A]] | [[Hide->A]]\n:: A").book.passages
    assert start["Start"].prose == "Try the door."
    assert [link.label for link in start["Start"].links] == ["the door", "Run", "Hide"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b" \n", "empty"),
        (b"Dear diary", "no line begins with"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "isn't text"),
        (b"<html><style>\n::after {}</style></html>", "no Twine 2 story"),
        (b'<div tiddler="Start">Hi</div>', "Twine 1"),
        (page("Cut", ("A", "", "text"))[:-30], "stops in the middle"),
        (b":: StoryTitle\nAlone", "no passages"),
        (b":: Start\n".ljust(MAX_BYTES + 1), "5 MB"),
        ("".join(f":: P{n}\n" for n in range(5001)), "5,000 passages"),
        (page("Long", *((f"P{n}", "", "") for n in range(5001))), "5,000 passages"),
        (":: Start\n" + "@luck 1\n" * 501, "500 links and @ lines"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(source, cause):
    with pytest.raises(Refusal, match=cause):
        uploaded(source if isinstance(source, bytes) else source.encode())


def test_a_story_at_the_limit_is_read():
    twee = ":: StoryTitle\nLong\n" + "".join(f":: P{n}\n[[P{n + 1}]]\n" for n in range(4999))
    assert len(read(twee + ":: P4999").book.passages) == 5000


def test_mangled_stories_are_read_or_refused_but_never_crash():
    rng = random.Random(1)
    scraps = ["[[", "]]", "\n::", "\n@combat ", "\n@spend ", "\\", "<script ", '"', "\0", "²", "{"]
    scraps += ["9" * 5000, "&#" + "9" * 5000, "\n:: StoryData\n" + "[" * 5000, "\udc81", "ſ"]
    opened = 0
    for text in [STORY, page("T", ("Start", "", STORY))] * 300:
        for _ in range(3):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.randrange(4) :]
        source = text.encode(rng.choice(["utf-8", "utf-16-be"]), "surrogatepass")
        with suppress(Refusal):
            for passage in uploaded(source).book.passages.values():
                render(passage.prose).encode()
            opened += 1
        found = report(source)
        assert (found["win_chance"] is None) == bool(found["errors"])
    assert opened > 200


def test_slips_that_would_pass_as_prose_are_warned_of_in_order():
    story = ":: Start\nHi @combat 2 Ogre\n[Go->A]]\n[[A]] [[B]]\n:: A [victory]\n:: B [vicotry a]"
    found = [(warning.line, warning.message) for warning in read(story).warnings]
    assert found == [
        (2, "“@combat” is read as prose, since it doesn't begin its line."),
        (3, "This link needs “[[” at its start."),
        (6, "The tag “vicotry” does nothing. Did you mean “victory”?"),
    ]
