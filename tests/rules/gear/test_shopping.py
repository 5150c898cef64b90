import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import coins
from rules.gear import read_gear_list, shopping
from rules.gear.wares import SHIPPED
from rules.refusal import Refusal

PURSES = st.dictionaries(st.sampled_from(coins.COINS), st.integers(1, 60))


@pytest.mark.parametrize(
    ("purse", "price", "paid", "change"),
    [
        ({"gp": 5, "sp": 50}, {"gp": 3}, {"gp": 3}, {}),
        ({"gp": 41, "cp": 7}, {"sp": 5}, {"gp": 1}, {"sp": 5}),
        ({"pp": 1, "gp": 2, "sp": 30}, {"gp": 3}, {"gp": 2, "sp": 10}, {}),
        ({"pp": 1}, {"cp": 1}, {"pp": 1}, {"gp": 4, "sp": 9, "cp": 9}),
    ],
)
def test_a_larger_coin_is_broken_only_when_need_be(purse, price, paid, change):
    assert coins.pay("Fenn", purse, price) == (paid, change)


@given(PURSES, PURSES)
def test_whatever_can_be_afforded_is_paid_to_the_copper(purse, price):
    if coins.worth(price) > coins.worth(purse):
        with pytest.raises(Refusal):
            coins.pay("Fenn", purse, price)
        return
    paid, change = coins.pay("Fenn", purse, price)
    assert coins.worth(paid) - coins.worth(change) == coins.worth(price)
    assert all(count <= purse[coin] for coin, count in paid.items())


@pytest.mark.parametrize(
    ("typed", "name", "quantity", "bill"),
    [
        ("dagger (3 gp)", "Dagger", 1, {"gp": 3}),
        ("6 torches 1gp", "Torches", 6, {"gp": 1}),
        ("3 daggers for 3 gold each", "Daggers", 3, {"gp": 9}),
        ("sword +1 - 1,200 GP", "Sword", 1, {"gp": 1200}),
        ("arrows (20) (5 gp)", "Arrows", 20, {"gp": 5}),
        ("2 iron rations (7 days) 15 gp each", "Iron rations", 14, {"gp": 30}),
        ("rope 1 gp 5 sp", "Rope", 1, {"gp": 1, "sp": 5}),
        ("rope, 1 gp and 5 sp each", "Rope", 1, {"gp": 1, "sp": 5}),
        ("torches 2 gp", "Torches", 6, {"gp": 2}),
    ],
)
def test_a_price_is_read_off_the_end(typed, name, quantity, bill):
    (bought,) = shopping.read_purchases(typed)
    assert (bought.gear.name, bought.gear.quantity, bought.cost) == (name, quantity, bill)


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("sword, 6 torches", "11 gp"),
        ("plate mail and shield", "70 gp"),
        ("halberd", "7 gp"),
        ("arrows, 40 arrows", "15 gp"),
        ("1 torch", "1 sp 7 cp"),
        ("2 weeks of iron rations", "30 gp"),
        ("50' rope, Pole (10' long, wooden), Sack (large)", "4 gp"),
        ("dagger, silver", "30 gp"),
    ],
)
def test_g1_the_list_knows_its_prices(typed, price):
    bill = shopping.bill(shopping.read_purchases(typed))
    assert coins.show_copper(coins.worth(bill)) == price


@pytest.mark.parametrize(
    "typed",
    ["30 gp", "bag of 50 gp", "(3 gp)", "sword +1", "golden sword", "100' rope", "scale mail"],
)
def test_what_has_no_price_is_refused(typed):
    with pytest.raises(Refusal):
        shopping.read_purchases(typed)


@pytest.mark.parametrize(
    ("typed", "copper"),
    [("sword", 500), ("3 torches", 25), ("2 rubies (50 gp each)", 10_000), ("sword +1", None)],
)
def test_g6_valuables_sell_for_their_worth_and_gear_for_half(typed, copper):
    (thing,) = read_gear_list(typed)
    assert shopping.sale_price(thing, thing.quantity, SHIPPED) == copper


def test_g6_what_was_bought_at_a_stated_price_is_no_treasure():
    (bought,) = shopping.read_purchases("flute 6 gp")
    assert shopping.sale_price(bought.gear, 1, SHIPPED) == 300
