"""From a room to its fight, and what the room remembers."""

import pytest

from adventures.models import RoomFight
from campaigns.models import Entry
from encounters.actions import experience
from encounters.models import Fight, Monster
from encounters.state.foes import foes_of
from encounters.state.roster import Roster
from sheets.models import Creature
from tests.factories import EffectFactory, fresh, put
from tests.fights import Tracker

pytestmark = pytest.mark.usefixtures("hero")

GHOULS = "3 Candle Ghouls: AC 6 [13], HD 2 (hp 11, 9, 7), Att 1 × bite (1d3), ML 9, XP 25"
PRIEST = "Priest: AC 5 [14], HD 3 (13hp), Att 1 × mace (1d6), ML 10, XP 50"


def running():
    return Fight.objects.get(state="running")


def foes(gm, fight=None):
    roster = Roster(fight or running(), fresh(gm.campaign))
    return [foe.who.creature for foe in foes_of(roster)]


def slay(gm, *creatures):
    gm.tap("hit-points", who=[each.pk for each in creatures], amount=50)


def end(gm):
    gm.tap("end-fight", running())


def all_xp(gm):
    return sum(experience.xp_earned(Roster(f, fresh(gm.campaign))) for f in Fight.objects.all())


def test_a_stat_line_is_a_card_and_opening_a_room_writes_nothing(gm, write):
    page = gm.read("room", write(GHOULS))
    assert "3 Candle Ghouls HP 11, 9, 7 · 25 XP each" in page
    assert GHOULS in page
    assert not Entry.objects.exists()


def test_one_tap_starts_the_fight_and_one_undoes_it(gm, player, adventure, write):
    room = write(f"{GHOULS}\n\n{PRIEST}")
    answer = gm.tap("fight-room", room)
    assert answer["HX-Push-Url"] == gm.url("tracker", running())
    assert [each.hp for each in foes(gm)] == [11, 9, 7, 13]
    assert (fresh(adventure).party_at, fresh(room).visited) == (room, True)
    assert "Chapel" not in player.said + player.read("fight") + player.read("log")
    assert "Back to the fight" in gm.read("room", room)
    assert f"Undo: To the fight in {room}." in gm.read("table")
    gm.undo()
    assert not Fight.objects.exists()
    assert not RoomFight.objects.exists()
    assert not fresh(room).visited


def test_a_kind_can_be_left_out_and_join_later(gm, write):
    room = write(f"{GHOULS}\n\n{PRIEST}")
    assert "Tick the foes" in gm.refused("fight-room", room, chosen="yes")
    gm.tap("fight-room", room, chosen="yes", band=1)
    assert [each.name for each in foes(gm)] == ["Priest"]
    gm.tap("fight-room", room, chosen="yes", band=0)
    assert len(foes(gm)) == 4
    gm.refused("fight-room", room, status=409, chosen="yes", band=0)


def test_foes_join_a_running_fight_and_each_room_remembers_its_own(gm, adventure, write):
    chapel, crypt = write(GHOULS), write(GHOULS, key="5", title="Crypt")
    gm.tap("fight-room", chapel)
    gm.tap("fight-room", crypt)
    assert fresh(adventure).party_at == chapel
    slay(gm, *foes(gm)[2:])
    end(gm)
    assert "2 Candle Ghouls HP 11, 9 · 25 XP each 1 slain" in gm.read("room", chapel)
    assert "Cleared: 3 slain" in gm.read("room", crypt)


def test_a_fight_left_for_later_is_taken_up_again(gm, write):
    room = write(GHOULS)
    gm.tap("fight-room", room)
    fight = running()
    gm.tap("pause-fight", fight)
    gm.tap("fight-room", room)
    assert (running(), len(foes(gm))) == (fight, 3)


def test_e8_a_second_fight_brings_those_left_with_their_wounds(gm, write):
    room = write(GHOULS)
    gm.tap("fight-room", room)
    first_fight, (first, second, third) = running(), foes(gm)
    slay(gm, first)
    gm.tap("hit-points", who=second.pk, amount=4)
    end(gm)
    assert "2 Candle Ghouls HP 5/9, 7" in gm.read("room", room)
    gm.tap("fight-room", room)
    assert [(each.hp, each.max_hp) for each in foes(gm)] == [(5, 9), (7, 7)]
    slay(gm, *foes(gm))
    end(gm)
    assert "Cleared: 3 slain" in gm.read("room", room)
    gm.refused("fight-room", room, status=409)
    gm.tap("start-fight", first_fight)
    assert foes(gm) == [first]
    gm.undo()
    assert foes(gm, first_fight) == [first, second, third]
    gm.tap("start-fight", first_fight)
    end(gm)
    assert "still standing" not in gm.read("tracker", first_fight)
    assert "Cleared: 3 slain" in gm.read("room", room)
    assert all_xp(gm) == 75


def test_one_that_fled_and_came_back_is_still_one_that_fled_from_the_first_fight(gm, write):
    room = write(GHOULS)
    gm.tap("fight-room", room)
    first_fight, (*slain, runner) = running(), foes(gm)
    slay(gm, *slain)
    EffectFactory(creature=runner, name="Fled")
    end(gm)
    gm.tap("fight-room", room, chosen="yes", band=0, returning="yes")
    gm.tap("start-fight", first_fight)
    assert runner.pk not in Roster(running(), fresh(gm.campaign)).everyone
    end(gm)
    assert "2 slain, 1 fled" in gm.read("tracker", first_fight)
    assert all_xp(gm) == 75


def test_e8_one_that_was_routed_gives_no_xp_again(gm, write):
    room = write(GHOULS)
    gm.tap("fight-room", room)
    *slain, runner = foes(gm)
    slay(gm, *slain)
    EffectFactory(creature=runner, name="Fled")
    gm.tap("remove-picked", running(), who=[slain[0].pk, runner.pk])
    end(gm)
    assert "Cleared: 2 slain, 1 fled" in gm.read("room", room)
    gm.tap("fight-room", room, chosen="yes", band=0, returning="yes")
    end(gm)
    assert "no more XP" in gm.read("room", room)
    gm.tap("fight-room", room)
    slay(gm, *foes(gm))
    end(gm)
    assert "Cleared: 3 slain" in gm.read("room", room)
    assert all_xp(gm) == 75


def test_a_rolled_number_is_kept(gm, write):
    room = write("1d20 Rats: AC 7 [12], HD 1 (2hp), Att 1 × bite (1d3), ML 7")
    gm.tap("fight-room", room)
    count = len(foes(gm))
    end(gm)
    gm.tap("fight-room", room)
    assert len(foes(gm)) == count


@pytest.mark.parametrize(
    ("edited", "shown"),
    [
        (f"A new opening.\n\n{PRIEST}\n\n{GHOULS}", "2 Candle Ghouls HP 9, 7 · 25 XP each 1 slain"),
        (GHOULS.replace("Candle Ghouls", "Wax Eaters"), "2 Wax Eaters HP 9, 7"),
        (GHOULS.replace("3 C", "4 C").replace("7)", "7, 6)"), "3 Candle Ghouls"),
        ("Nothing but wax.", "Candle Ghouls: 1 slain, 2 unbeaten"),
    ],
)
def test_editing_the_text_loses_no_memory(gm, write, edited, shown):
    room = write(GHOULS)
    gm.tap("fight-room", room)
    slay(gm, foes(gm)[0])
    end(gm)
    put(room, text=edited)
    assert shown in gm.read("room", room)


def test_a_deleted_fight_is_remembered_until_the_room_is_restocked(gm, write):
    room = write(GHOULS)
    gm.tap("fight-room", room)
    gm.tap("add-foes", running(), text="2 wolves")
    slay(gm, *foes(gm))
    assert "isn't over" in gm.refused("restock-room", room)
    gm.tap("discard-fight", running())
    page = gm.read("room", room)
    assert "Cleared: 3 slain" in page
    assert "Wolves: 2 slain" in page
    gm.tap("restock-room", room)
    assert "3 Candle Ghouls HP 11, 9, 7" in gm.read("room", room)


def test_an_appendix_never_runs_out(gm, adventure, write):
    appendix = write(PRIEST, is_room=False)
    Tracker(gm).start()
    for _ in range(2):
        gm.tap("fight-room", appendix, chosen="yes", band=0)
    assert Creature.objects.filter(name="Priest").count() == 2
    assert fresh(adventure).party_at is None


@pytest.mark.parametrize(
    ("prose", "titles"),
    [
        ("Here stand 6 skeletons. The 6 skeletons obey.", ["6 Skeletons"]),
        ("6 skeletons guard the door to room 5.", ["6 Skeletons"]),
        ("A splash brings 6 skeletons from room 5.", []),
        ("2 goblins cower here from the 3 ogres in area 9.", ["2 Goblins"]),
        ("There are 4 orcs in the next room, and 2 wolves by the fire.", ["2 Wolves"]),
        ("An ogre and three wolves sleep.", ["Ogre", "3 Wolves"]),
        ("## Goblins\n\nThe rock looks like an ogre.", []),
        ("The bones of 3 goblins lie about.", []),
        (f"3 ghouls gnaw.\n\n{GHOULS}", ["3 Candle Ghouls"]),
        (f"2 priests chant.\n\n{PRIEST}", ["2 Priests"]),
    ],
)
@pytest.mark.same_on_any_database
def test_creatures_that_the_prose_only_counts(gm, write, prose, titles):
    parts = gm.get("room", write(prose)).context["parts"]
    assert [card["title"] for part in parts for card in part["foes"]] == titles


def test_a_counted_creature_says_where_its_figures_come_from(gm, write):
    write(PRIEST, is_room=False)
    page = gm.read("room", write("2 priests lead 6 skeletons."))
    assert "2 Priests HP 13 · 50 XP each a guess, from the appendix" in page
    assert "from the bestiary" in page


def test_a_stat_line_that_cannot_be_read_says_why(gm, write):
    line = GHOULS.replace("3 Candle", "900 Candle")
    page = gm.read("room", write(line))
    assert line in page
    assert "foes at a time, not 900" in page


def test_a_gms_own_monster_comes_before_the_shipped_one(gm, write):
    Monster.objects.create(owner=gm.member.user, name="Skeleton", hit_dice="3", hp=17)
    gm.tap("fight-room", write("2 skeletons wait."))
    assert [each.hp for each in foes(gm)] == [17, 17]
