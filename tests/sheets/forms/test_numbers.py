"""A number means the same in every box, however its thousands are marked."""

import pytest

from sheets.models import Adventurer, Item
from tests.admin import an_admin, edit
from tests.factories import ItemFactory, fresh
from tests.seat import text

THOUSANDS = ["1.000", "1,000", "1 000", "1\N{NARROW NO-BREAK SPACE}000", "1'000"]


def carried():
    return {item.name: item.quantity for item in Item.objects.filter(quantity__gt=0)}


@pytest.mark.parametrize("typed", THOUSANDS)
def test_a_thousand_is_a_thousand(gm, hero, typed):
    gm.tap("earn", hero, xp=typed)
    gm.tap("coins", hero, amount=typed, gain="yes")
    gm.tap("gain", hero, things=f"{typed} sp")
    assert (Adventurer.objects.get().xp, carried()) == (1000, {"gp": 1000, "sp": 1000})


@pytest.mark.parametrize("typed", ["1.5", "1.0", "1.00", "1.0000", "0.500", "1,000.000", ",500"])
def test_what_may_be_a_fraction_is_refused(gm, hero, typed):
    assert f"“{typed}” won't do" in gm.refused("earn", hero, xp=typed)
    assert f"“{typed} gp” isn't a whole" in gm.refused("coins", hero, amount=typed, gain="yes")


def test_among_gear(gm, hero):
    gm.tap("gain", hero, things="12.500 gp, 1.000 nails, arrows x1,200, map of 1.000 isles")
    gm.tap("gain", hero, things="galley 10.000 gp", buy="yes")
    assert carried() == {
        "gp": 2500,
        "Nails": 1000,
        "Arrows": 1200,
        "Map of 1.000 isles": 1,
        "Galley": 1,
    }


@pytest.mark.parametrize("typed", ["1.5 gp", "rope, 2.50 gold"])
def test_part_of_a_coin_is_not_kept_as_a_thing(gm, hero, typed):
    assert "isn't a whole number of coins" in gm.refused("gain", hero, things=typed)


def test_in_the_admin(hero):
    owner, purse = an_admin(), ItemFactory(owner=hero, name="gp", kind="coins", quantity=5)
    assert "“2.0” won't do" in text(edit(owner, purse, quantity="2.0"))
    edit(owner, purse, quantity="2.000")
    assert fresh(purse).quantity == 2000


def test_nor_is_it_split_at_a_decimal_comma(gm, hero):
    assert "isn't a whole number" in gm.refused("gain", hero, things="1,5 gp")
