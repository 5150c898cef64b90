import pytest

from encounters.state.roster import Roster
from rules.house_rules import PRESETS
from tests.factories import character
from tests.fights import Tracker


@pytest.mark.parametrize("preset", PRESETS)
def test_roll_all_sees_the_same_battle_by_its_short_cut_as_by_loading_it(
    gm, player, preset, monkeypatch
):
    after_writing, again, compared = Roster.after_writing, Roster.again, []

    def checked(roster, rows):
        after = after_writing(roster, rows)
        fresh = again(roster)
        assert (after.battle, after.token) == (fresh.battle, fresh.token)
        compared.append(after.everyone is roster.everyone)
        return after

    monkeypatch.setattr(Roster, "after_writing", checked)
    gm.tap("use-preset", preset=preset)
    for name, things in (("Brannoc", "sword, shield"), ("Fenn", "short bow, 20 arrows")):
        gm.tap("gain", character(player.member, name=name, hp=12, max_hp=12), things=things)
    fight = Tracker(gm, "4 gob hp3", "ogre hp60").start()
    for tap in range(12):
        gm.post("charge", fight.pk)
        gm.post("resolve", fight.pk, seen=fight.roster.token, key=tap)
        if not fight.roster.sequence.takes_turns:
            fight.next()
    assert any(compared), "The short cut was never taken."
