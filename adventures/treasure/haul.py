"""The haul, wherever the party has put it, and all the XP that is yet to be shared (E8)."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaigns.act import Act
from campaigns.actions import wandering_monsters
from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from encounters.actions import experience
from encounters.state.roster import Roster
from rules.gear import Gear
from rules.gear.things import Kind
from rules.refusal import Refusal
from rules.treasure.haul import NONE, Unshared, value_of_one, worth_of, xp_for
from sheets import access
from sheets.actions import heaps, inventory, sharing
from sheets.actions.sharing import Division
from sheets.models import Creature, Item, SpentHaul

SPENT = "spent"


@dataclass
class Lot:
    """What one holder has of the haul in one place. The GM counts all of it, or none."""

    key: str
    holder: str
    # If not, it counts only if the GM ticks it.
    is_sure: bool
    # Each heap, and as much of what it truly is as belongs here.
    things: list[tuple[Item, Gear]] = field(default_factory=list)
    spent: list[SpentHaul] = field(default_factory=list)

    @property
    def copper(self) -> int:
        return worth_of(thing for _, thing in self.things) + sum(s.copper for s in self.spent)


class Haul:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def fights(self) -> list[tuple[Roster, int]]:
        return [
            (roster, experience.xp_owed(roster)) for roster in experience.unshared(self.campaign)
        ]

    @cached_property
    def lots(self) -> list[Lot]:
        lots: dict[str, Lot] = {}
        for owner, item in held_by_the_party(self.campaign):
            unshared, holder = item.unshared, str(owner or "The stash")
            if unshared == NONE or not value_of_one(thing := inventory.truly(item)):
                continue
            holder += f", left at {item.place}" if item.place else ""
            for is_sure, count in ((True, unshared.found), (False, unshared.in_doubt)):
                if count:
                    key = _digest(item.owner_id, item.place, is_sure)
                    lot = lots.setdefault(key, Lot(key, holder, is_sure))
                    lot.things.append((item, replace(thing, quantity=count)))
        if spent := self.campaign.snapshot.filter(SpentHaul):
            lots[SPENT] = Lot(SPENT, "Spent since it was found", is_sure=False, spent=spent)
        return list(lots.values())

    @cached_property
    def unvalued(self) -> list[Item]:
        """These wait until they have a value, or are sold."""
        found = (item for _, item in held_by_the_party(self.campaign) if item.unshared.found)
        return [item for item in found if value_of_one(inventory.truly(item)) is None]

    @property
    def xp_of_foes(self) -> int:
        return sum(xp for _, xp in self.fights)

    @property
    def token(self) -> str:
        """The page sends this back, so that what is shared is what it showed."""
        return _digest(self.xp_of_foes, [(lot.key, lot.copper) for lot in self.lots])

    def xp(self, counted: Collection[str]) -> int:
        return self.xp_of_foes + xp_for(sum(lot.copper for lot in self.lots if lot.key in counted))

    def coins_in_the_stash(self, counted: Collection[str]) -> dict[str, int]:
        purse: dict[str, int] = {}
        for item, thing in (each for lot in self.lots if lot.key in counted for each in lot.things):
            if item.owner_id is None and thing.kind == Kind.COINS:
                purse[thing.name] = purse.get(thing.name, 0) + thing.quantity
        return purse


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def held_by_the_party(campaign: Campaign) -> list[tuple[Creature | None, Item]]:
    """What the dead carried counts again once it is taken from them."""
    living = {c.pk: c for c in access.friends(campaign) if not c.dead}
    stash = campaign.snapshot.filter(Item, owner=None)
    packs = campaign.snapshot.filter(Item, owner__in=living)
    return [(living.get(item.owner_id or 0), item) for item in (*stash, *packs)]


@memo
def worth_so_far(campaign: Campaign) -> int:
    """In copper, of what was surely found."""
    found = (item for _, item in held_by_the_party(campaign) if item.xp_due)
    return sum((value_of_one(inventory.truly(item)) or 0) * item.unshared.found for item in found)


def share(
    act: Act,
    haul: Haul,
    division: Division,
    counted: Collection[str],
    more_xp: int,
    *,
    divide: bool,
) -> None:
    """A sure lot that isn't counted waits for next time. One in doubt is settled either way."""
    xp = haul.xp(counted) + more_xp
    if xp < 0:
        raise Refusal(f"There are only {haul.xp(counted):,} XP to take that from.", "more_xp")
    settled = [lot for lot in haul.lots if lot.key in counted or not lot.is_sure]
    if not (xp or settled or haul.xp_of_foes):
        raise Refusal("There is nothing to share.")
    coins = haul.coins_in_the_stash(counted) if divide else {}
    _settle(act, settled)
    experience.record_sharing(act, [roster for roster, _ in haul.fights], haul.xp_of_foes)
    if xp or coins:
        sharing.share_out(act, division, xp, coins, stashed=True)
    else:
        act.say("The haul is settled, and gives no XP.", secret=True)
    wandering_monsters.go_to(act, "safe")


def _settle(act: Act, lots: Sequence[Lot]) -> None:
    for lot in lots:
        for spending in lot.spent:
            act.remove(spending)
        for item, thing in lot.things:
            done = Unshared(found=thing.quantity) if lot.is_sure else Unshared(0, thing.quantity)
            act.change(item, **heaps.stored(item.unshared - done))
