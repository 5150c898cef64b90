from rules.house_rules import BCPRPG, PHASED
from tests.factories import fresh
from tests.seat import fields


def test_h_a_preset_fills_in_every_switch_and_one_undo_takes_it_back(gm):
    gm.tap("use-preset", preset="BCPRPG")
    assert fresh(gm.campaign).house == BCPRPG
    gm.undo()
    assert fresh(gm.campaign).house == PHASED


def test_h10_one_switch_changes_alone_and_reaches_the_sheet(gm, player, hero):
    assert "AC 9 [10]" in player.read("sheet", hero)
    assert "Players see their chance to hit No" in gm.read("house-rules")
    gm.edit("edit-house-rules", armour_class="ascending")
    assert "AC 10" in player.read("sheet", hero)
    assert fresh(gm.campaign).sequence == "phases"


def test_a_form_left_open_does_not_put_other_switches_back(gm):
    opened = fields(gm.get("edit-house-rules"))
    gm.tap("use-preset", preset="BCPRPG")
    gm.tap("edit-house-rules", **opened | {"side_initiative": "round"})
    house = fresh(gm.campaign).house
    assert (house.sequence, house.side_initiative) == ("turns", "round")
