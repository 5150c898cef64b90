"""Sharing out experience and coins (X8)."""

from collections.abc import Mapping
from fractions import Fraction

from campaigns.act import Act
from campaigns.log.lines import strong
from rules import experience
from rules.gear import Gear
from sheets import stats
from sheets.actions import inventory, levels
from sheets.models import Creature


def share_out(
    act: Act,
    shares: Mapping[Creature, Fraction],
    coin_shares: Mapping[Creature, Fraction],
    xp: int,
    coins: Mapping[str, int],
    *,
    stashed: bool,
) -> None:
    """Coins add their own XP, whoever takes them. What isn't taken goes to the stash, or stays."""
    xp += experience.treasure_xp(coins)
    act.say("Shared out: ", strong(f"{xp:,} XP{_listed(coins)}"), ".")
    portions = experience.share(xp, shares)
    heaps = {coin: experience.share(count, coin_shares) for coin, count in coins.items()}
    for who in stats.load(shares, act.campaign):
        creature = who.creature
        act.change(creature, share=str(shares[creature]))
        purse = {coin: heap[creature] for coin, heap in heaps.items() if heap[creature]}
        inventory.add_gear(act, creature, [Gear(coin, "coins", n) for coin, n in purse.items()])
        hireling = creature.kind == Creature.Kind.HIRELING
        earned = experience.earned(portions[creature], hireling=hireling)
        if earned or purse:
            levels.earn(act, who, earned, along_with=_listed(purse))
    for coin, count in coins.items():
        given = sum(heaps[coin].values())
        if stashed and given:
            inventory.spend(act, None, {coin: given}, make_change=False)
        elif not stashed and count > given:
            inventory.gain(act, None, [Gear(coin, "coins", count - given)])


def _listed(coins: Mapping[str, int]) -> str:
    return "".join(f" and {count:,} {coin}" for coin, count in coins.items())
