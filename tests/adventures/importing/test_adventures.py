import pytest

from adventures.actions import adventures
from adventures.models import Adventure, RandomTable, RoomFight
from rules.random_tables import Table
from tests.adventures.factories import AdventureFactory, RandomTableFactory, RoomFactory
from tests.adventures.importing.modules import rooms_of
from tests.factories import MemberFactory, put


def test_one_is_played_renamed_and_deleted_and_players_hear_of_none_of_it(gm, player):
    first = AdventureFactory(campaign=gm.campaign)
    second = AdventureFactory(campaign=gm.campaign, title="Barrow", in_play=False)
    room = RoomFactory(adventure=second, visited=True)
    assert "Barrow 1 room (1 seen) Play this one" in gm.read("adventures")
    assert gm.tap("play-adventure", second)["HX-Push-Url"] == room.get_absolute_url()
    assert list(Adventure.objects.filter(in_play=True)) == [second]
    gm.edit("rename-adventure", second, title="Long Barrow")
    gm.tap("delete-adventure", second)
    assert list(Adventure.objects.all()) == [first]
    assert gm.get("room", room).status_code == 404
    gm.undo()
    assert Adventure.objects.get(in_play=True).title == "Long Barrow"
    assert "Barrow" not in player.read("log")


def test_one_is_written_by_hand(gm):
    gm.edit("write-adventure", adventure="Barrow", title="Door", text="> Cold.\r\n\r\nShut.")
    (room,) = rooms_of(Adventure.objects.get(title="Barrow", in_play=True))
    assert (str(room), room.text, room.is_room) == ("1. Door", "> Cold.\n\nShut.", True)


def test_a_copy_from_another_campaign_is_fresh(gm, monkeypatch):
    copied = []
    monkeypatch.setattr(adventures, "after_copying", [lambda act, *pair: copied.append(pair)])
    assert "another campaign" not in gm.read("adventures")
    source = AdventureFactory(campaign=MemberFactory(user=gm.member.user, role="gm").campaign)
    well = RoomFactory(
        adventure=source, key="2", title="Well", text="Deep.", visited=True, position=9
    )
    RoomFactory(adventure=source, key="", title="Rumours", is_room=False, position=3)
    RoomFactory(adventure=source, archived=True)
    RandomTableFactory(adventure=source)
    put(source, party_at=well, wandering_table=RandomTableFactory(adventure=source, title="Omens"))
    assert "another campaign" in gm.read("adventures")
    gm.edit("copy-adventure")
    copy = Adventure.objects.get(campaign=gm.campaign, in_play=True, party_at=None)
    assert [(str(r), r.text, r.is_room, r.visited) for r in rooms_of(copy)] == [
        ("Rumours", "", False, False),
        ("2. Well", "Deep.", True, False),
    ]
    assert RandomTable.objects.filter(adventure=copy, campaign=gm.campaign).count() == 2
    assert (copy.wandering_table.title, copy.wandering_table.adventure) == ("Omens", copy)
    assert not RoomFight.objects.exists()
    assert copied == [(source, copy)]


@pytest.mark.parametrize("seat", [{"role": "player"}, {"role": "gm", "archived": True}])
def test_only_a_campaigns_gm_can_copy_from_it(gm, seat):
    source = AdventureFactory(campaign=MemberFactory(user=gm.member.user, **seat).campaign)
    assert source.title not in gm.read("copy-adventure")
    assert "no longer one of your" in gm.refused("copy-adventure", source=source.pk)


@pytest.mark.parametrize(
    ("titles", "chosen"),
    [
        (["Encounter distance", "Forest encounters", "Wandering monsters"], "Wandering monsters"),
        (["Wanderers' reactions", "Rumours", "Random Encounters"], "Random Encounters"),
        (["Rumours", "Encounter activity"], None),
    ],
)
def test_the_wandering_table_is_known_by_its_title(titles, chosen):
    tables = [Table(title, "1d6", ()) for title in titles]
    table = adventures.new_wandering_tables(None, tables).get("dungeon")
    assert (table and table.title) == chosen
