import re

import pytest

from campaigns import runner
from campaigns.actions import clock
from campaigns.log import history, recent
from campaigns.log.history import History
from campaigns.models import Member
from tests.factories import put

pytestmark = pytest.mark.same_on_any_database


def pass_turns(gm, count):
    for _ in range(count):
        runner.run(gm.member, lambda act: clock.pass_time(act, clock.STRETCHES["turn"]))


def say(gm, text, **how):
    runner.run(gm.member, lambda act: act.say(text, **how))


def feed(seat):
    return [item.summary for item in History(Member.objects.get(pk=seat.member.pk)).feed()]


def test_turns_fold_in_the_feed_on_the_tv_and_in_the_log(gm, player):
    pass_turns(gm, 6)
    for seat, route in [(gm, "table"), (player, "table"), (gm, "screen"), (player, "log")]:
        assert "6 turns pass, to Day 1, 09:00." in seat.read(route)
    assert feed(player) == ["6 turns pass, to Day 1, 09:00."]


def test_one_turn_reads_as_it_did(gm):
    pass_turns(gm, 1)
    assert feed(gm) == ["A turn passes."]


def test_empty_checks_fold_and_a_wanderer_shows_only_to_the_gm(gm, player):
    put(gm.campaign, place="dungeon", watches={"dungeon": [1, 1]})
    for face in (4, 5, 6):
        gm.roll([face], "pass-time", unit="turn")
    assert feed(gm) == ["3 turns pass, to Day 1, 08:30."]
    put(gm.campaign, watches={"dungeon": [1, 6]})
    pass_turns(gm, 1)
    assert feed(gm) == ["A turn passes.", "3 turns pass, to Day 1, 08:30."]
    assert "Something comes!" in gm.read("log")
    assert feed(player) == ["4 turns pass, to Day 1, 08:40."]


def test_a_secret_between_turns_leaves_no_seam_for_players(gm, player):
    pass_turns(gm, 2)
    say(gm, "A trap is set.", secret=True)
    pass_turns(gm, 2)
    assert len(feed(gm)) == 3
    assert feed(player) == ["4 turns pass, to Day 1, 08:40."]
    assert "4 turns pass" in player.read("log")


def test_a_torch_that_goes_out_still_shows(gm, player):
    gm.tap("new-light", kind="torch")
    pass_turns(gm, 8)
    assert feed(player)[:4] == [
        "2 turns pass, to Day 1, 09:20.",
        "A turn passes.",
        "A turn passes.",
        "4 turns pass, to Day 1, 08:40.",
    ]
    assert "burns out" in player.read("table")


def test_undo_takes_one_turn_back_and_the_log_unfolds_the_rest(gm):
    pass_turns(gm, 3)
    assert "Undo: A turn passes." in gm.read("table")
    gm.undo()
    assert feed(gm) == [
        "Undone: A turn passes.",
        "A turn passes.",
        "2 turns pass, to Day 1, 08:20.",
    ]
    folded = re.search(r'class="turns">.*?</details>', gm.get("log").text, re.S)[0]
    assert (folded.count("A turn passes."), folded.count(">Undo<")) == (2, 2)


def test_the_feed_stays_twelve_long_when_turns_outrun_the_reach_of_undo(gm, monkeypatch):
    for module in (history, recent):
        monkeypatch.setattr(module, "REACH", 20)
    for number in range(14):
        say(gm, f"Deed {number}.")
    pass_turns(gm, 30)
    assert feed(gm) == [
        "30 turns pass, to Day 1, 13:00.",
        *(f"Deed {n}." for n in range(13, 2, -1)),
    ]
