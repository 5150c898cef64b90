import json
from functools import partial

import pytest

from gamebooks.twine import read, report
from rules.gamebook.solver import Limits, solve

END = "\n:: End [victory]\nSun."
OUTCOMES = "\n@win [[End]]\n@lose [[End]]"


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("Dust.\n[[End]] [[Ennd]]", 3, "no passage is called “Ennd”. Did you mean “End”?"),
        ("@combat 2 Ape", 2, "no @win and no @lose"),
        ("@peril 2 Pit\n@win [[End]]", 2, "no @lose"),
        ("@comabt 2 Ape" + OUTCOMES, 2, "Did you mean @combat?"),
        ("@combat 10 Ape" + OUTCOMES, 2, "from 1 to 9, not “10”"),
        ("@combat Ape" + OUTCOMES, 2, "For example: @combat 2"),
        ("@combat 1 Ape\n@peril 1 Pit" + OUTCOMES, 3, "second Danger"),
        ("@combat 1 Ape\n[[Run->End]]" + OUTCOMES, 3, "not by “Run”"),
        ("@combat 1 Ape" + OUTCOMES + "\n@win [[End]]", 5, "twice"),
        ("@combat 1 Ape\n@win End\n@lose [[End]]", 3, "one [[link]]"),
        ("@reward item Rope", 2, "needs a @combat or a @peril"),
        ("@find sheild Lid", 2, "Did you mean “shield”?"),
        ("@find weapon 3 Axe", 2, "Weapon Rating"),
        ("@wound lots", 2, "needs a number"),
        ("@mark", 2, "needs a name"),
        ("@needs [[End]]", 2, "before its link"),
        ("@needs mount @unless armor [[End]]", 2, "only one condition"),
        ("@luck 1\n@teleport 3", 3, "isn't an @ line"),
        ("<!-- a\nb -->\n[[Gone]]", 4, "Broken link"),
        ("One.\n:: Start\nTwo.", 3, "same name"),
    ],
)
def test_each_slip_is_one_error_naming_passage_and_line(text, line, says):
    (error,) = read(f":: Start\n{text}{END}").errors
    assert (error.passage, error.line) == ("Start", line)
    assert says in error.message


@pytest.mark.parametrize(
    ("text", "passage", "line", "says"),
    [
        ("[[End]]\n:: Attic\nDust.", "Attic", 3, "unreachable"),
        ("[[end]]", "Start", 2, "followed to “End”"),
        ("[[End]] [[Maze]]\n:: Maze\n[[Maze]]", "Maze", 3, "to an ending"),
        ("[[End]]\n<<set $gold to 1>>", "Start", 3, "“<<set”"),
        ("[[End]]\n(set: $gold to 1)", "Start", 3, "“(set:”"),
        ("[[End]]\n<b>Boo</b>", "Start", 3, "shown as written"),
        ("[[End]]\n<script>go()</script>", "Start", 3, "never run"),
        ("[[End]]\n[[Home|https://example.com]]", "Start", 3, "outside the book"),
        ("[[End]]\n[[Go->End]", "Start", 3, "never closed"),
        ("[[End]]\n@mark Oath\n@needs Oaht [[End]]", "Start", 4, "Did you mean “oath”?"),
        ("[[End]]\n@mark Oath\n@spend Oath [[End]]", "Start", 4, "can't be spent"),
        ("@needs weapon [[End]]", "Start", 1, "Every choice here has a condition"),
        ("[[Inn]]\n:: Inn [victory]\n[[End]]", "Inn", 3, "isn't an ending"),
        ("[[Inn]]\n:: Inn [once]\n[[End]]", "Inn", 3, "does nothing"),
    ],
)
def test_each_doubt_is_one_warning_naming_passage_and_line(text, passage, line, says):
    reading = read(f":: Start\n{text}{END}")
    (warning,) = reading.warnings
    assert (warning.passage, warning.line, reading.errors) == (passage, line, ())
    assert says in warning.message


@pytest.mark.parametrize(
    "twee", [":: Start\nRain.", ":: Start\nRain." + END, ":: Start\n@needs Key [[End]]" + END]
)
def test_no_way_to_win(twee):
    assert any("no way to win" in warning.message for warning in read(twee).warnings)


@pytest.mark.parametrize(
    "text",
    [
        "@needs weapon [[End]]\n@unless weapon [[End]]",
        "@zed wrote (note: twice) that 2 < 3, for $5.\n[[End]]",
        "\\@combat is a word.\n  @ LUCK 1\n[[End]]",
    ],
)
def test_innocent_text_draws_no_complaint(text):
    reading = read(f":: Start\n{text}{END}")
    assert reading.errors + reading.warnings == ()


def test_a_hopeless_story_gets_a_list_that_ends():
    errors = read(":: Start\n" + "\n".join(f"[[Gone {n}]]" for n in range(400))).errors
    assert len(errors) == 201
    assert str(errors[-1]).startswith("There are more errors")


def test_the_report():
    story = f":: StoryTitle\nFord\n:: Start\n[[End]] [[X]]{END}"
    assert json.loads(json.dumps(report(story.encode()))) == {
        "title": "Ford",
        "passages": 2,
        "errors": ["Passage “Start”, line 4: Broken link: no passage is called “X”."],
        "warnings": [
            "The chance of victory isn't given. Mend the errors first, since they change the odds."
        ],
        "win_chance": None,
    }


def test_the_report_gives_the_chance_of_victory():
    story = f":: Start\n@combat 2 Ape\n@win [[End]]\n@lose [[Ditch]]\n:: Ditch\nMud.{END}"
    found = report(story.encode())
    assert (found["win_chance"], found["warnings"]) == (pytest.approx(11 / 27), [])


def test_the_report_says_when_a_book_is_too_big_to_solve(monkeypatch):
    monkeypatch.setattr("gamebooks.twine.reading.solve", partial(solve, limits=Limits(states=1)))
    found = report(f":: Start\n[[End]]{END}".encode())
    assert (found["win_chance"], found["errors"]) == (None, [])
    assert "isn't given. This book has more than 1 states" in found["warnings"][0]


def test_the_report_gives_a_refusal_as_its_error():
    assert report(b"%PDF")["errors"][0].startswith("This file is a PDF.")
