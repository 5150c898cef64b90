import pytest

from adventures.live_text.wandering_checks import Checks, checks_in
from adventures.models import RandomTable
from adventures.models.exploring import Wanderer
from encounters.models import Fight
from rules.exploring import Watch
from sheets.models import Creature
from tests.adventures.factories import AdventureFactory, RandomTableFactory, RoomFactory
from tests.factories import fresh, put

pytestmark = pytest.mark.same_on_any_database

LAIR = """Each hour the party will encounter some reavers, on a 1 or 2 on 1d6.

1d4 Wandering Reavers: AC 14, HD 1, #At 1 axe, Dam 1d8, Mv 30', Sv F1, ML 8, XP 25 ea.
HP 5 ☐☐☐☐☐ 4 ☐☐☐☐
3 ☐☐☐ 2 ☐☐"""


@pytest.fixture
def adventure(gm):
    return AdventureFactory(campaign=gm.campaign)


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("Check every 2 turns. The chance is 2-in-6.", Checks(2, 2)),
        ("There is a 1-3 on 1d6 chance per hour (6 turns).", Checks(6, 3)),
        ("Roll every other turn.", Checks(2, 0)),
        ("Check once a day: 1 in 6.", Checks(144, 1)),
        ("Check every three turns: 1-in-6 by day and 3-in-6 by night.", Checks(3, 0)),
        ("There is a 10% chance each turn.", Checks(1, 0)),
        ("Check every 0 turns, at 9-in-6.", Checks()),
        ("The tide rises every hour.", Checks()),
    ],
)
def test_the_chance_and_interval_are_read_only_where_they_are_plain(text, checks):
    assert checks_in(text) == checks


@pytest.mark.parametrize(("count", "hit_points"), [(1, [5]), (3, [5, 4, 3])])
def test_one_tap_makes_a_stat_line_the_wanderers(gm, hero, adventure, count, hit_points):
    room = RoomFactory(adventure=adventure, text=LAIR)
    put(gm.campaign, place="dungeon")
    assert "Use as wanderers, 2-in-6 every hour" in gm.read("room", room)
    gm.tap("wanderers-from-room", room, band=0)
    assert fresh(gm.campaign).watch() == Watch(6, 2)
    assert "Wanderers come from this" in gm.read("room", room)
    gm.roll([1, count, 3, 3, 4, 4, 3, 4], "call-wanderer")
    gm.tap("fight-wanderer", Wanderer.objects.get())
    reavers = Creature.objects.filter(name="Wandering Reaver").order_by("pk")
    assert [(each.hp, each.ac) for each in reavers] == [(hp, 14) for hp in hit_points]


def test_it_undoes_and_makes_no_second_table(gm, adventure):
    gm.tap("go-to", place="dungeon")
    room = RoomFactory(adventure=adventure, text=LAIR)
    gm.tap("wanderers-from-room", room, band=0)
    gm.edit("choose-wanderers", table="level-2")
    gm.tap("wanderers-from-room", room, band=0)
    assert fresh(adventure).wandering_table == RandomTable.objects.get()
    gm.undo()
    assert fresh(adventure).wandering_table is None
    gm.refused("wanderers-from-room", room, status=409, band=1)


def test_wanderers_never_run_out_and_neither_clear_an_area_nor_keep_it(gm, hero, adventure):
    room = RoomFactory(adventure=adventure, text=f"{LAIR}\n\nCook: AC 12, HD 1, ML 7")

    def win(**chosen):
        gm.tap("fight-room", room, **chosen)
        foes = [each for each in Creature.objects.filter(dead=False) if each.is_monster]
        gm.tap("hit-points", who=[each.pk for each in foes], amount=50)
        gm.tap("end-fight", Fight.objects.get(state="running"))
        return {each.name for each in foes}

    for _ in range(2):
        assert win(chosen="yes", band=0) == {"Wandering Reaver"}
        assert "Cleared" not in gm.read("room", room)
    assert win() == {"Cook"}
    assert "Cleared: 1 slain" in gm.read("room", room)


def test_the_text_beside_a_wandering_table_sets_the_checks(gm, adventure):
    table = RandomTableFactory(adventure=adventure)
    text = "Check every 3 turns, with a 2-in-6 chance.\n\n[[Wandering Monsters]]"
    room = RoomFactory(adventure=adventure, text=text, is_room=False)
    assert "Use as wanderers, 2-in-6 every 3 turns" in gm.read("room", room)
    gm.tap("wanderers-from-room", room, block=1)
    assert fresh(adventure).wandering_table == table
    assert fresh(gm.campaign).watch("dungeon") == Watch(3, 2)
