import re

import pytest

from campaigns import runner
from campaigns.log import full_log
from campaigns.log.lines import gm_only, harm
from tests.factories import put
from tests.fights import Tracker


def say(gm, *parts, **how):
    return runner.run(gm.member, lambda act: act.say(*parts, **how)).pk


def found(seat, words, **query):
    page = seat.get("log", q=words, **query).text
    return [int(pk) for pk in re.findall(r'id="entry-(\d+)"', page)]


def test_case_accents_quotes_and_signs_are_alike_on_any_database(gm, subtests):
    omer = say(gm, "Ömer’s Straße is ", harm("100%"), " Ελλάδα.")
    plain = say(gm, 'Omer\'s cry: "run_away", a\\b, 100 times.')
    for words, entries in {
        "OMER'S": [plain, omer],
        "ömer’s": [plain, omer],
        "O\u0308mer": [plain, omer],
        "strasse ελλαδα": [omer],
        "%": [omer],
        "100%": [omer],
        "_": [plain],
        "a\\b": [plain],
        '"': [plain],
        "times cry": [plain],
        '"times cry"': [],
        "“is  100”": [omer],
        "harm": [],
        "u00d6": [],
    }.items():
        with subtests.test(words):
            assert found(gm, words) == entries


@pytest.mark.same_on_any_database
def test_a_slip_is_put_right_only_from_what_the_reader_may_read(gm, player):
    secret = say(gm, "The miller is a wererat.", secret=True)
    mill, milk = say(gm, "The mill burns."), say(gm, "The milk turns.")
    assert (found(gm, "miller werrat"), found(player, "mill bruns")) == ([secret], [mill])
    assert "“wererat” instead of “werrat”" in gm.get("log", q="werrat").text
    assert "wererat" not in player.get("log", q="werrat").text
    assert found(gm, "milk") == [milk]


@pytest.mark.same_on_any_database
def test_a_player_finds_nothing_that_they_may_not_read(gm, player):
    secret = say(gm, "The miller is a wererat.", secret=True)
    partly = say(gm, "A ring", gm_only(" of wishes"), ".")
    assert (found(gm, "wererat"), found(gm, "wishes")) == ([secret], [partly])
    assert (found(player, "wererat"), found(player, "wishes")) == ([], [])
    assert found(player, "ring") == [partly]


@pytest.mark.same_on_any_database
def test_a_name_that_is_hidden_later_is_found_only_as_players_now_read_it(gm, player):
    fight = Tracker(gm, "Lurker hd3 hp20").start()
    fight.hurt("Lurker", 1)
    blow = gm.last.pk
    assert blow in found(player, "lurker")
    put(fight.creature("Lurker"), hidden=True)
    assert found(player, "lurker") == found(player, "sheets.creature") == []
    assert blow in found(player, "something takes")


@pytest.mark.same_on_any_database
def test_the_line_that_was_found_is_pointed_out(gm):
    runner.run(gm.member, lambda act: [act.say(line) for line in ("Dob hits.", "Wick misses.")])
    assert re.findall(r'class="found">(.*?)<', gm.get("log", q="wick").text) == ["Wick misses."]


@pytest.mark.same_on_any_database
def test_older_results_keep_the_search(gm, monkeypatch):
    monkeypatch.setattr(full_log, "PAGE", 2)
    entries = [say(gm, text) for text in ("R&D one", "other", "R&D two", "R&D three")]
    assert f"?before={entries[2]}&amp;q=r%26d" in gm.get("log", q="r&d").text
    assert found(gm, "r&d", before=entries[2]) == [entries[0]]
    assert "Nothing in the log has “dragon”" in gm.read("log", q="dragon")
