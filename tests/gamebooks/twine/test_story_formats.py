"""What Twee2, Harlowe, SugarCube and Chapbook add to plain Twine."""

import json
from html import escape
from pathlib import Path

import pytest

from gamebooks.twine import read, report

# Model-labelled.
CASES = list(map(json.loads, Path(__file__).with_name("twee.jsonl").read_text().splitlines()))
ROOMS = "\n:: Hall [victory]\nHome.\n:: Yard\nMud."


def ways(reading, passage="Start"):
    return [(link.label, link.target) for link in reading.book.passages[passage].links]


def warned(reading, words):
    return [(w.passage, w.line) for w in reading.warnings if words in w.message]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["filename"])
def test_each_labelled_story(case):
    found = report(case["text"].encode())
    assert {key: found[key] for key in case["expect"]} == case["expect"]
    assert not any("unreachable" in warning for warning in found["warnings"])


class TestPositions:
    @pytest.mark.parametrize(
        "header",
        [
            "Hall<1,2>[victory]",
            "Hall [victory] <1,2>",
            "Hall <-10.5, 2.25> [victory]",
            'Hall <1,2,100,100> [victory] {"size":"1,1"}',
        ],
    )
    def test_one_is_no_part_of_a_name(self, header):
        book = read(f"::StoryTitle <0,0>\nWell\n::{header}\n::Start <3,4>\n[[Hall]]").book
        assert (book.title, book.start, list(book.passages)) == ("Well", "Start", ["Hall", "Start"])
        assert book.passages["Hall"].victory

    def test_it_is_if_links_spell_it(self):
        reading = read(":: Start\n[[Cell <1,2>]] [[Cell <1,3>]]\n:: Cell <1,2>\n:: Cell <1,3>")
        assert (list(reading.book.passages)[1:], reading.errors) == (
            ["Cell <1,2>", "Cell <1,3>"],
            (),
        )


class TestSpecialPassages:
    @pytest.mark.parametrize(
        "header",
        [
            *("StoryInit", "StorySettings", "StoryMenu", "StoryCaption", "PassageReady"),
            *("Setup [startup]", "Top [header]", "Tools [widget nobr]", "Todo [Twine.private]"),
            *("StoryInit <5,5>", "@include more.tw2"),
        ],
    )
    def test_one_is_neither_a_scene_nor_the_start(self, header):
        book = read(f":: {header}\nx\n:: Gate\n[[Hall]]{ROOMS}").book
        assert (book.start, list(book.passages)) == ("Gate", ["Gate", "Hall", "Yard"])

    def test_one_that_the_story_leads_to_is_played(self):
        story = ':: StoryData\n{"start": "Dawn"}\n:: Dawn [startup]\n[[storymenu]]\n'
        story += ":: StoryMenu\n[[Map]]\n:: Map [footer]\n:: PassageDone\n[[PassageDone]]"
        assert list(read(story).book.passages) == ["Dawn", "StoryMenu", "Map"]

    def test_links_rules_and_files_that_are_left_out_are_warned_of(self):
        story = ":: StoryMenu\n[[Yard]]\n:: Kit [startup]\n@find shield\n:: StoryIncludes\nb.tw\n"
        reading = read(f"{story}:: StorySubtitle\nA tale\n:: Start\n[[Hall]]{ROOMS}")
        assert warned(reading, "isn't a scene") == [("StoryMenu", 1), ("Kit", 3)]
        assert warned(reading, "Other files") == [("StoryIncludes", 5)]

    def test_twee2_settings_name_the_start(self):
        story = f"::Build [twee2]\n@story_start_name = 'Gate'{ROOMS}\n::Gate <1,2>\n[[Hall]]"
        assert read(story).book.start == "Gate"


class TestLinkMacros:
    @pytest.mark.parametrize(
        ("written", "label"),
        [
            ('(link-goto: "Hall")', "Hall"),
            ("(Link_GoTo:'Go, \\'now\\' (fast)','Hall',)", "Go, 'now' (fast)"),
            ('(link-goto:\n  "Go",\n  "Hall"\n)', "Go"),
            ('(link-goto: "[1] a|b->c", "Hall")', "[1] a|b->c"),
            ('(link-goto: "Pay " + (str: $fee), "Hall")', "Hall"),
            ('(link-reveal-goto: "Go", "Hall")[]', "Go"),
            ('(click-goto: "Go", "Hall")', "Go"),
            ('(link-repeat: "Go")[ (goto: "Hall") ]', "Go"),
            ('(link: "Go")+(t8n: "dissolve")[(go-to: "Hall")]', "Go"),
            ('(click: "Go")[\n(redirect: "Hall")\n]', "Go"),
            ('(go-to: "Hall")', "Continue"),
            ('<<link "Go" "Hall">><</link>>', "Go"),
            ("<<button 'Go >> on' Hall>>\n<</button>>", "Go >> on"),
            ("<<link [[Go|Hall]]>><</link>>", "Go"),
            ('<<click "Go">><<goto "Hall">><<endclick>>', "Go"),
            ('<<linkreplace "Go" t8n>><<goto [[Hall]]>><</linkreplace>>', "Go"),
            ('<<choice "Hall" "Go">>', "Go"),
            ('<<actions "Hall">>', "Hall"),
            ('<<goto "Hall">>', "Continue"),
            ('<a class="door" data-passage="Hall">Go</a>', "Go"),
            ("[img[Go|door.png][Hall]]", "Go"),
            ("{link to: 'Hall', label: 'Go'}", "Go"),
        ],
    )
    def test_a_plain_target_is_a_choice_and_leaves_no_code(self, written, label):
        reading = read(f":: Start\nA door.\n{written}{ROOMS}")
        assert ways(reading) == [(label, "Hall")]
        assert reading.book.passages["Start"].prose == "A door."
        assert [w.passage for w in reading.errors + reading.warnings] == ["Yard"]

    @pytest.mark.parametrize(
        "written",
        [
            '(link-goto: "Hall", $next)',
            '(go-to: "Hall" + $n)',
            '(link: "Hall")[A secret.]',
            '(link: "Go")[(go-to: (either: "Hall", "Yard"))]',
            '<<link "Hall">><<set $x to 1>><</link>>',
            '<<link "Hall" $next>><</link>>',
            "<<goto `previous()`>>",
        ],
    )
    def test_any_other_is_shown_as_written_and_warned_of(self, written):
        reading = read(f":: Start\n{written}{ROOMS}")
        assert (ways(reading), reading.book.passages["Start"].prose) == ([], written)
        assert warned(reading, "aren't run") == [("Start", 2)]

    @pytest.mark.parametrize(
        "written",
        [
            '(link: "Go")[(if: $x)[(goto: "Hall")](else:)[(goto: "Yard")]]',
            '<<link "Go">><<if $x>><<goto "Hall">><<else>><<goto "Yard">><</if>><</link>>',
        ],
    )
    def test_a_link_that_forks_offers_each_way_by_name(self, written):
        reading = read(f":: Start\n{written}{ROOMS}")
        assert ways(reading) == [("Go (Hall)", "Hall"), ("Go (Yard)", "Yard")]
        assert warned(reading, "aren't run") == [("Start", 2)]

    def test_a_jump_takes_no_label_from_a_link_that_has_closed(self):
        reading = read(f':: Start\n(link: "Look")[Dust.] [[Yard]] (goto: "Hall"){ROOMS}')
        assert ways(reading) == [("Yard", "Yard"), ("Hall", "Hall")]

    def test_they_serve_at_lines_and_break_like_any_link(self):
        text = '(link-goto:\n"Hall")\n@needs weapon <<link "Cut" "Yard">><</link>>\n(goto: "Hal")'
        reading = read(f":: Start\n{text}{ROOMS}")
        assert reading.book.passages["Start"].links[1].key == "weapon"
        assert [(e.line, "mean “Hall”?" in e.message) for e in reading.errors] == [(5, True)]

    def test_they_are_read_in_html_too(self):
        text = escape('<<link "Again" "Start">><</link>>')
        passage = f'<tw-passagedata pid="1" name="Start">{text}</tw-passagedata>'
        assert ways(read(f"<tw-storydata >{passage}</tw-storydata>")) == [("Again", "Start")]

    @pytest.mark.parametrize("macro", ['(display: "{}")', '<<include "{}">>', "<<display {}>>"])
    def test_a_passage_whose_only_links_are_included_leads_on_to_them(self, macro):
        gate, yard = macro.format("Gate"), macro.format("Yard")
        reading = read(f":: Start\n{gate}\n:: Gate\n[[Ditch]] {gate}\n:: Ditch\n{yard}{ROOMS}")
        assert ways(reading) == [("Continue", "Gate")]
        assert (ways(reading, "Gate"), ways(reading, "Ditch")) == ([("Ditch", "Ditch")], [])


class TestSlashStarComments:
    def story(self, text, story_format=""):
        return read(f':: Start\n{text}{ROOMS}\n:: StoryData\n{{"format": "{story_format}"}}')

    @pytest.mark.parametrize(
        "link", ["[[Go->Hall]]", '(link-goto: "Go", "Hall")', "@needs weapon [[Go->Hall]]"]
    )
    def test_marks_in_prose_swallow_no_link(self, link):
        reading = self.story(f"A rune, /* or so.\n{link}\nAnother, */ or so. /* todo */")
        assert ways(reading) == [("Go", "Hall")]
        assert reading.book.passages["Start"].prose == "A rune, /* or so.\nAnother, */ or so."
        assert warned(reading, "read as prose") == [("Start", 2)]

    def test_nor_a_rule(self):
        assert self.story("A /* rune.\n@mark Seen\nAn */ end.").book.passages["Start"].marks

    def test_nor_words_in_italics(self):
        prose = "Say *yes*/*no*, then *up*/*down*."
        assert self.story(prose).book.passages["Start"].prose == prose

    @pytest.mark.parametrize(
        ("text", "story_format"),
        [("Dust.\n/* Not yet:\n[[Yard]] */", ""), ("\nDust. /* [[Yard]] */", "SugarCube")],
    )
    def test_a_true_comment_hides_its_links_and_says_so(self, text, story_format):
        reading = self.story(f"{text}\n[[Hall]]", story_format)
        assert (ways(reading), reading.book.passages["Start"].prose) == (
            [("Hall", "Hall")],
            "Dust.",
        )
        assert warned(reading, "This comment") == [("Start", 3)]

    def test_harlowe_has_no_such_comment(self):
        assert ways(self.story("/*\n[[Hall]]\n*/", "Harlowe")) == [("Hall", "Hall")]
