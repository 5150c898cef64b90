"""What a fight's end offers, by where it was fought and where its foes came from."""

import re

import pytest

from adventures.models.exploring import Wanderer
from adventures.treasure.after_a_fight import aftermath
from adventures.treasure.finding.carriers import carried_by
from adventures.treasure.finding.hoards import find_hoards
from encounters.models import Fight
from encounters.state.roster import Roster
from sheets.models import Creature
from tests.adventures.factories import RoomFactory
from tests.adventures.treasure.hoarding import held, left_in, room_with, won
from tests.factories import fresh, put
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database

FIGURES = "AC 6, HD 1, Att 1 × spear (1d6), ML 8"
ORCS, OGRE = f"2 Orcs: {FIGURES}, TT P (D)", f"Ogre: {FIGURES}, TT S (C)"


def fight_in(gm, *places):
    """The party is in the first room, and the others' foes come to it."""
    for room in places:
        gm.tap("fight-room", room)
    return finish(gm)


def finish(gm):
    fight = Fight.objects.get(state=Fight.State.RUNNING)
    gm.tap("kill", who=[each.pk for each in Creature.objects.filter(kind="monster")])
    gm.tap("end-fight", fight.pk)
    return fight


def offered(gm, fight):
    after = aftermath(Roster(Fight.objects.get(pk=fight.pk), fresh(gm.campaign)))
    hoards = [[line.text for line in card["lines"]] for card in after.context["hoards"]]
    return hoards, {card["part"]: card["words"] for card in after.context["loot"]}, after


def test_foes_who_joined_bring_only_what_they_carry_and_the_way_on_is_the_partys_room(gm, hero):
    hall = room_with(gm, f"{ORCS}\n\nUnder the throne: 450 gp.")
    text = f"{OGRE}\n\nThe ogre wears a gold torc (90 gp). A chest holds 300 sp."
    den = RoomFactory(adventure=hall.adventure, key="2", text=text)
    fight = fight_in(gm, hall, den)
    hoards, loot, after = offered(gm, fight)
    assert (hoards, loot) == ([["450 gp"], ["gold torc (90 gp)"]], {"carried": "type P × 2"})
    assert hall.get_absolute_url() in after.way_on
    gm.tap("take-hoard", den, 0, seen=after.context["hoards"][1]["token"], only="0")
    assert (held(), left_in(den)) == (["Gold torc"], [["300 sp"]])


@pytest.mark.parametrize(
    ("route", "got"), [("correct-hoard", ["Gold torc"]), ("cross-off-hoard", [])]
)
def test_correcting_what_was_carried_leaves_the_rest_of_its_hoard_alone(gm, hero, route, got):
    hall = room_with(gm, ORCS)
    text = f"{OGRE}\n\nA chest holds 300 sp. The ogre wears a gold torc (90 gp)."
    den = RoomFactory(adventure=hall.adventure, key="2", text=text)
    page = gm.get("tracker", fight_in(gm, hall, den).pk).content.decode()
    (only,) = re.findall(r"""/correct/"\s+hx-vals='{"only": "(.*?)"}'""", page)
    assert f"Carried from {den}" in gm.read("correct-hoard", den, 0, only=only)
    form = fields(gm.get("correct-hoard", den, 0, only=only))
    assert (form["line_0"], "line_1" in form) == (["gold torc (90 gp)"], False)
    gm.tap(route, den, 0, **form)
    assert (held(), left_in(den)) == (got, [["300 sp"]])


def test_the_fight_was_where_the_party_is_whichever_foes_were_added_first(gm, hero):
    den = room_with(gm, f"{OGRE}\n\nA chest holds 300 sp.")
    hall = RoomFactory(adventure=den.adventure, key="2", text=f"{ORCS}\n\nA box holds 9 gp.")
    fight = fight_in(gm, den, hall)
    put(den.adventure, party_at=hall)
    hoards, _, after = offered(gm, fight)
    assert (hoards, hall.get_absolute_url() in after.way_on) == ([["9 gp"]], True)


@pytest.mark.parametrize(
    ("words", "rolls"),
    [
        ("", {"carried": "type P × 2", "lair": "type D"}),
        ("Treasure Type D.", {"carried": "type P × 2"}),
        ("Each orc has 1d6 sp.", {}),
    ],
)
def test_e7_what_the_room_gives_is_not_rolled_as_well(gm, hero, words, rolls):
    fight = fight_in(gm, room_with(gm, f"{words}\n\n{ORCS}"))
    assert offered(gm, fight)[1] == rolls
    if "lair" not in rolls:
        gm.refused("take-loot", fight.pk, part="lair", status=409)


def test_e7_wanderers_are_not_in_their_lair(gm, hero):
    assert "lair" in offered(gm, won(gm, "2 goblins"))[1]
    gm.tap("call-wanderer")
    goblins = {"name": "Goblin", "plural": "Goblins", "count": 2, "speed": 60, "is_a_guess": False}
    put(Wanderer.objects.get(), named="2 goblins", foes=[goblins | {"hidden": False}])
    gm.tap("fight-wanderer", Wanderer.objects.get())
    gm.undo()
    assert Wanderer.objects.get().fight is None
    gm.tap("fight-wanderer", Wanderer.objects.get())
    fight = finish(gm)
    assert offered(gm, fight)[1] == {"carried": "type R × 2"}
    assert "lair" in offered(gm, won(gm, "2 goblins"))[1]
    gm.tap("call-wanderer")
    assert "lair" not in offered(gm, fight)[1]


def test_e7_foes_that_the_gm_types_have_a_lair_wherever_the_party_is(gm, hero):
    room = room_with(gm, "Bare walls.")
    put(room.adventure, party_at=room, in_play=True)
    assert offered(gm, won(gm, "2 goblins"))[1]["lair"] == "type C"


@pytest.mark.parametrize(
    ("text", "carriers"),
    [
        ("Each goblin has 2 sp.", {"Goblin"}),
        ("The goblin chief wears a torc (50 gp).", {"Goblin Chief"}),
        ("There are 5 gp in the chief's pouch.", {"Goblin Chief"}),
        ("They carry 2d6 sp.", {"Goblin", "Goblin Chief"}),
        ("The statue wears a torc (50 gp).", set()),
        ("The goblins have hidden 50 gp under a stone.", set()),
    ],
)
def test_who_carries_a_thing(text, carriers):
    (line,) = find_hoards(text)[0].lines
    assert carried_by(line.carrier, ["Goblin", "Goblin Chief"]) == carriers


def test_e7_wanderers_fought_from_a_rooms_text_are_not_in_their_lair(gm, hero):
    room = room_with(gm, f"1d4 Wandering Orcs: {FIGURES}, TT P (D)")
    gm.tap("fight-room", room, chosen="yes", band=0)
    gm.undo()
    gm.tap("fight-room", room, chosen="yes", band=0)
    assert list(offered(gm, finish(gm))[1]) == ["carried"]
