import pytest

from sheets.models import Item, OwnWare
from tests.campaigns.exports.carrying import exported, imported
from tests.seat import fields


@pytest.fixture
def rich(player, hero):
    player.tap("gain", hero, things="100 gp")
    return hero


def held(owner):
    return sorted(item.amount(item.quantity) for item in Item.objects.filter(owner=owner))


def test_the_till_shows_what_the_basket_would_give_and_buying_gives_it(player, rich):
    basket = {"n-chain": 1, "n-shield": 1, "n-sword": 1, "n-torches": 2}
    assert "38 gp left 4 [15] AC 60 (20) move Buy for 62 gp" in player.read("shop", rich, **basket)
    assert fields(player.get("shop", rich, **basket))["n-torches"] == ["2"]
    assert player.tap("buy", rich, **basket)["HX-Push-Url"] == player.url("sheet", rich)
    assert held(rich) == ["12 × Torches", "38 gp", "Chain mail", "Shield", "Sword"]
    assert "AC 4 [15] chain, shield 60 (20)" in player.read("sheet", rich)


@pytest.mark.parametrize(
    ("basket", "why"),
    [
        ({}, "The basket is empty"),
        ({"n-plate": 2}, "only 100 gp, and can't pay 120 gp"),
        ({"n-sword": -1}, "Sword: Use a whole number from 0 to 999"),
        ({"n-scale": 1}, "Scale mail isn't for sale"),
        ({"n-gone": 1}, "taken off the price list"),
    ],
)
def test_a_basket_that_cant_be_bought(player, rich, basket, why):
    assert why in player.refused("buy", rich, **basket)
    assert "Buy for" in player.read("shop", rich, **basket)


def test_buy_knows_the_prices_and_takes_a_price_in_two_coins(player, rich):
    player.tap("gain", rich, things="sword, 6 torches, rope 1 gp 5 sp", buy="yes")
    assert held(rich) == ["5 sp", "6 × Torches", "87 gp", "Rope", "Sword"]
    assert "is negative" in player.refused("gain", rich, things="rope -1 gp", buy="yes")


def test_g6_selling(player, hero):
    player.tap("gain", hero, things="2 swords, ruby (50 gp), lute")
    player.edit("sell", Item.objects.get(name="Swords"), quantity=1)
    player.edit("sell", Item.objects.get(name="Ruby"))
    lute = Item.objects.get(name="Lute")
    assert "has no known price" in player.refused("sell", lute, quantity=1)
    assert "only 1 to sell" in player.refused("sell", lute, quantity=2, price="1")
    player.edit("sell", lute, price="2 gp 5 sp")
    assert held(hero) == ["5 sp", "57 gp", "Swords"]


def test_g1_the_gm_changes_adds_to_and_hides_from_the_list(gm, player, rich):
    gm.edit("edit-ware", "sword", price="12 gp 5 sp")
    gm.edit("edit-ware", "plate", hidden="on")
    gm.edit("add-ware", thing="katana (1d10)", price="20")
    gm.edit("add-ware", thing="scale mail", price="30")
    gm.edit("add-ware", thing="dagger +1", price="25")
    assert "n-plate" not in fields(player.get("shop", rich))
    assert "has no price" in player.refused("gain", rich, things="plate", buy="yes")
    player.tap("gain", rich, things="longsword, katana, scale, dagger, dagger +1", buy="yes")
    assert "for 90 gp 5 sp" in player.said
    assert Item.objects.get(name="Katana").damage == "1d10"
    gm.tap("drop-ware", "sword")
    assert "Sword 1d8 10 gp" in player.read("shop", rich)
    assert "Katana 1d10 20 gp" in imported(gm, exported(gm)).read("prices")


@pytest.mark.parametrize(("price", "why"), [("-5", "is negative"), ("cheap", "isn't a sum")])
def test_a_bad_price_is_refused_and_kept(gm, price, why):
    sent = fields(gm.get("edit-ware", "sword")) | {"price": price, "name": "Blade"}
    answer = gm.post("edit-ware", "sword", **sent)
    assert why in answer.text.replace("&#x27;", "'")
    assert (fields(answer)["price"], fields(answer)["name"]) == ([price], ["Blade"])
    assert not OwnWare.objects.exists()


@pytest.mark.parametrize(
    ("typed", "meant"), [("lantren", "lantern"), ("chian mail", "chain mail"), ("zzyzx", "zzyzx")]
)
def test_a_slip_in_a_search_is_put_right(player, typed, meant):
    assert player.read("ware-meant", q=typed) == meant
