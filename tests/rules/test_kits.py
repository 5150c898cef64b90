from dataclasses import replace

import pytest

from rules import kits
from rules.classes import CLASSES
from rules.classes.reading import read_kit
from rules.gear import load
from rules.gear.shopping import read_purchases
from rules.gear.things import WEAPONS
from rules.gear.wares import SHIPPED, PriceList


def keys(key, gold, prices=SHIPPED):
    return [each.gear.listed_as for each in kits.fit(CLASSES[key].kit, gold * 100, prices)]


def repriced(**gold):
    prices = {key: price and price * 100 for key, price in gold.items()}
    return PriceList(replace(w, price=prices.get(w.key, w.price)) for w in SHIPPED)


@pytest.mark.parametrize("key", CLASSES)
def test_k1_every_purse_buys_a_kit_with_a_weapon(key):
    for choice in kits.kit_choices(CLASSES[key].kit):
        assert read_purchases(choice)
    for gold in range(30, 181, 10):
        kit = kits.fit(CLASSES[key].kit, gold * 100, SHIPPED)
        assert kits.cost(kit) <= gold * 100
        assert kit[0].gear.kind in WEAPONS
        change = gold - kits.cost(kit) // 100
        assert load.weight(each.gear for each in kit) + change <= 800, "It would slow to 30 ft."


def test_k1_a_kit_is_cut_to_the_gold():
    assert keys("fighter", 30)[:4] == ["spear", "leather", "torches", "tinder-box"]
    assert keys("fighter", 80)[:2] == ["sword", "chain"]
    assert {"plate", "shield", "rations", "short-bow", "arrows"} <= set(keys("fighter", 180))
    assert keys("cleric", 30)[:2] == ["club", "holy-symbol"]


def test_k1_a_kit_goes_by_the_campaigns_prices():
    assert keys("fighter", 30, repriced(plate=1))[1] == "plate"
    assert keys("fighter", 180, repriced(sword=None))[0] == "spear"


def test_k1_a_kit_that_has_lost_its_weapon_gets_the_cheapest():
    assert keys("magic-user", 30, repriced(dagger=None))[0] == "staff"
    (weapon, armour) = kits.fit(read_kit("plate mail or leather armour"), 6000, SHIPPED)
    assert (weapon.gear.name, armour.gear.listed_as) == ("Staff", "leather")
