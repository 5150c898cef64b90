"""Sharing out experience and coins (X8, E8)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.act import Act
from campaigns.log.lines import harm, strong
from campaigns.models import Campaign
from rules import experience
from rules.coins import COINS, Coins, show, worth
from rules.gear import Gear
from rules.treasure.haul import xp_for
from sheets import access, stats
from sheets.actions import heaps, inventory, levels
from sheets.models import Creature


@dataclass(frozen=True)
class Division:
    shares: Mapping[Creature, Fraction]
    coin_shares: Mapping[Creature, Fraction]
    # They are here, and the GM gave them no share.
    left_out: Sequence[Creature] = ()
    one_level_at_most: bool = True


def sharers(campaign: Campaign) -> list[Creature]:
    return [c for c in access.friends(campaign) if not c.dead and c.kind != Creature.Kind.PET]


def share_typed(act: Act, division: Division, xp: int, coins: Coins, *, stashed: bool) -> None:
    """Coins add their own XP, whoever takes them. The stash's add only what they haven't yet."""
    new = _count_in_the_stash(act, coins) if stashed else coins
    share_out(act, division, xp + xp_for(worth(new)), coins, stashed=stashed)


def _count_in_the_stash(act: Act, coins: Coins) -> Coins:
    """Those of these that had yet to give XP. They now have."""
    money, counted = heaps.coins_among(heaps.held_by(act, None)), dict.fromkeys(coins, 0)
    for coin, count in coins.items():
        for heap in money[coin]:
            taken = heap.unshared.among(count - counted[coin])
            act.change(heap, **heaps.stored(heap.unshared - taken))
            counted[coin] += taken.found + taken.in_doubt
    return counted


def share_out(act: Act, division: Division, xp: int, coins: Coins, *, stashed: bool) -> None:
    """The one way in which XP is shared. Coins that nobody takes go to the stash, or stay."""
    portions = experience.share(xp, division.shares)
    split = {coin: experience.share(count, division.coin_shares) for coin, count in coins.items()}
    given = {coin: sum(heap.values()) for coin, heap in split.items()}
    left = {coin: count - given[coin] for coin, count in coins.items() if count > given[coin]}
    act.say("Shared out: ", strong(f"{xp:,} XP{_listed(given)}"), ".")
    party = stats.load(division.shares, act.campaign)
    unburdened = [who.creature for who in party if not is_overloaded(who)]
    for who in party:
        creature = who.creature
        act.change(creature, share=str(division.shares[creature]))
        purse = {coin: heap[creature] for coin, heap in split.items() if heap[creature]}
        inventory.add_coins(act, creature, purse)
        hireling = creature.kind == Creature.Kind.HIRELING
        earned = experience.earned(portions[creature], hireling=hireling)
        if earned or purse:
            limited = division.one_level_at_most
            levels.earn(act, who, earned, _listed(purse), one_level_at_most=limited)
    for who in stats.load(unburdened if coins else [], act.campaign):
        if is_overloaded(who):
            burden = harm("is overloaded by these coins" + ("" if who.feet else ", and can't move"))
            act.say(who.creature.named, " ", burden, ".", secret=who.creature.secret)
    for creature in division.left_out:
        act.change(creature, share="0")
    for coin in coins:
        if stashed and given[coin]:
            inventory.spend(act, None, {coin: given[coin]}, make_change=False)
        elif not stashed and coin in left:
            inventory.gain(act, None, [Gear(coin, "coins", left[coin])])
    if stashed and left:
        act.say("Left over, and still in the stash: ", strong(show(left)), ".")


def is_overloaded(who: stats.Stats) -> bool:
    return who.load is not None and who.moves_by_load and who.load.carried > who.load.most


def _listed(coins: Coins) -> str:
    """To follow the XP: ", 40 gp and 5 sp"."""
    sums = [f"{coins[coin]:,} {coin}" for coin in COINS if coins.get(coin)]
    return "".join(f", {each}" for each in sums[:-1]) + "".join(f" and {s}" for s in sums[-1:])
