"""Buying and selling (G1, G6)."""

from collections.abc import Sequence

from campaigns.act import Act
from campaigns.log.lines import strong
from rules import coins
from rules.coins import Coins
from rules.gear import shopping
from rules.gear.shopping import Purchase
from rules.refusal import Refusal
from rules.treasure import haul
from sheets import price_list
from sheets.actions import heaps, inventory
from sheets.models import Creature, Item


def buy(
    act: Act, owner: Creature | None, purchases: Sequence[Purchase], doubts: Sequence[str] = ()
) -> None:
    paid = inventory.pay(act, owner, shopping.bill(purchases))
    things = [each.gear for each in purchases]
    inventory.add_gear(act, owner, things)
    bought = [" buys ", inventory.listed(things), " for ", paid, "."]
    heaps.say(act, owner, bought, inventory.guesses(doubts))


def sell(act: Act, item: Item, quantity: int, price: Coins | None) -> None:
    """With no `price`, for what the rules say."""
    if item.kind == Item.Kind.COINS:
        raise Refusal("Coins aren't sold. Spend them, or hand them over.")
    if quantity > item.quantity:
        raise Refusal(f"There are only {item.quantity:,} to sell.", "quantity")
    if price is None:
        usual = shopping.sale_price(item.gear, quantity, price_list.of(act.campaign))
        if usual is None:
            raise Refusal(f"{item} has no known price. Say what it sells for.", "price")
        price = coins.in_coins(usual)
    sold = strong(item.amount(quantity))
    # What it fetches gives XP in its place, unless it has given its own (E8).
    unshared = item.unshared.among(quantity) if haul.gives_xp(inventory.truly(item)) else haul.NONE
    heaps.take(act, item, quantity)
    inventory.add_coins(act, item.owner, price, unshared * coins.worth(price) // quantity)
    heaps.say(
        act, item.owner, " sells ", sold, " for ", strong(coins.show(price) or "nothing"), "."
    )
