"""With “Always use my own dice” the browser says so on every tap, and whatever rolls asks."""

from tests.factories import fresh, put
from tests.fights import Tracker
from tests.seat import fields

ALWAYS = {"own_dice": "always"}


def asked(response):
    assert response.status_code == 202
    return [
        n.removeprefix("face:") for n, v in fields(response).items() if "face:" in n and not v[0]
    ]


def test_a_new_sides_initiative_is_asked_for_but_not_thirty_goblins_hit_points(gm, hero):
    fight = Tracker(gm, "ogre").start(6, 1)
    prompt = gm.post("add-foes", fight.pk, text="30 goblins", side="new", **ALWAYS)
    assert asked(prompt) == ["Goblins: initiative"]
    gm.tap("add-foes", fight.pk, **fields(prompt) | {"face:Goblins: initiative": 4})
    assert fight.side("Goblins").initiative == [4]


def test_a_days_healing_is_asked_for(gm, hero):
    put(hero, hp=1)
    prompt = gm.post("pass-time", unit="rest-day", **ALWAYS)
    assert asked(prompt) == ["Ysolde: a day's rest"]
    gm.tap("pass-time", **fields(prompt) | {"face:Ysolde: a day's rest": 3})
    assert fresh(hero).hp == 4


def test_a_declaration_stays_a_declaration(gm, hero):
    fight = Tracker(gm, "ogre").start(6, 1)
    fight.declare("Ysolde", "melee", "Ogre", **ALWAYS)
    assert gm.said.startswith("Ysolde declares")


def test_a_long_run_of_rolls_can_be_handed_back_keeping_those_typed(gm, hero):
    put(hero, hp=90, max_hp=90)
    gm.tap("add-condition", who=hero.pk, name="Burning", count=30, each_round="d2")
    first = gm.post("pass-time", unit="hour", **ALWAYS)
    second = gm.post("pass-time", **fields(first) | {"face:Burning": 2})
    assert "Roll the rest for me" in second.text
    gm.tap("pass-time", **fields(second), roll_the_rest="yes")
    assert [throw["typed"] for throw in gm.last.dice] == [True] + [False] * 29


def test_the_dialog_takes_a_total_in_place_of_the_faces(gm):
    sent = fields(gm.post("roll", roll="3d6+2", **ALWAYS))
    (total,) = (name for name in sent if name.startswith("total:"))
    assert "3d6+2 comes to 5 to 20, not 4." in gm.refused("roll", **sent | {total: 4})
    assert "not both" in gm.refused("roll", **sent | {total: 9, "face:3d6+2": [1, 2, 3]})
    gm.tap("roll", **sent | {total: 14})
    assert gm.said.endswith("14")


def test_no_total_is_taken_for_dice_that_are_not_just_added_up(gm):
    sent = fields(gm.post("roll", roll="4d6kh3", **ALWAYS))
    assert not any(name.startswith("total:") for name in sent)
    assert "4d6 needs 4 faces" in gm.refused("roll", **sent | {"total:4d6kh3": 5})
