import pytest

from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database


def rename(fight, old, new):
    fight.gm.edit("edit-group", fight.pk, fight.group(old), name=new)


@pytest.mark.parametrize(
    ("typed", "group", "member"),
    [
        ("Dire wolves", "Dire wolves", "Dire wolf"),
        ("Cultist", "Cultists", "Cultist"),
        ("Priests of Set", "Priests of Set", "Priest of Set"),
    ],
)
def test_members_take_the_name_and_keep_their_numbers_until_it_is_undone(gm, typed, group, member):
    fight = Tracker(gm, "3 gob")
    fight.remove("Goblin 2")
    rename(fight, "Goblins", typed)
    assert (fight.group(group).name, fight.names) == (group, [f"{member} 1", f"{member} 3"])
    gm.undo()
    assert (fight.group("Goblins").name, fight.names) == ("Goblins", ["Goblin 1", "Goblin 3"])


def test_the_slain_who_were_removed_are_summed_up_with_the_rest(gm, hero):
    fight = Tracker(gm, "3 gob").start()
    gm.tap("kill", who=fight.ids("Goblin 1", "Goblin 2"))
    fight.remove("Goblin 1")
    rename(fight, "Goblins", "Sneaks")
    gm.tap("end-fight", fight.pk)
    assert gm.said.startswith("The fight is over. Sneaks: 2 slain.")


def test_no_two_come_to_share_a_number(gm):
    fight = Tracker(gm, "2 gob", "2 orcs")
    rename(fight, "Orcs", "Goblins")
    assert fight.names == [f"Goblin {n}" for n in (1, 2, 3, 4)]
    assert "they go on from 3" in gm.said


def test_x13_skeletons_stay_undead_and_keep_their_picture(gm):
    fight = Tracker(gm, "2 skeletons hd1")
    picture = fight.roster.card(fight.roster.everyone[fight.ids("Skeleton 1")[0]]).picture
    rename(fight, "Skeletons", "Sentries")
    who = fight.roster.everyone[fight.ids("Sentry 1")[0]]
    assert (who.undead, fight.roster.card(who).picture) == (True, picture)


@pytest.mark.parametrize(
    ("typed", "first"),
    [("Vampire's pets", "Pet 1"), ("Pets of the Vampire", "Pet 1"), ("Vampire pets", "Wolf 1")],
)
def test_a_name_gives_nobody_hidden_away(gm, player, hero, typed, first):
    fight = Tracker(gm, "2 wolves", "hidden Vampire hd7", "hidden 2 gob").start()
    rename(fight, "Wolves", typed)
    rename(fight, "Goblins", "Sneaks")
    assert fight.names[1] == first
    seen = player.read("fight") + player.read("log")
    assert "Vampire" not in seen
    assert "Sneak" not in seen


def test_a_name_too_long_for_its_members_is_refused(gm):
    fight = Tracker(gm, "2 gob")
    with pytest.raises(AssertionError, match="Use 60 characters at most"):
        rename(fight, "Goblins", "x" * 61)
    assert fight.names == ["Goblin 1", "Goblin 2"]
