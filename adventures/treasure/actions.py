"""Taking treasure, and naming the magic in it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from django.utils.text import Truncator

from adventures.models import RandomTable, Room
from adventures.models.treasure import LONGEST_ACCOUNT, TakenHoard, TakenLoot
from adventures.tables.actions import roll_on
from adventures.treasure.hoards import HoardLeft
from campaigns.act import Act, Stale
from campaigns.log.lines import gm_only, spans
from encounters.models import Fight
from rules.gear import Gear, secrets
from rules.gear.things import LONGEST_NAME, Kind
from rules.gear.wares import PriceList
from rules.refusal import Refusal
from rules.treasure import haul, magic, rolling
from rules.treasure.haul import FOUND
from rules.treasure.rolling import ToRoll
from sheets import price_list
from sheets.actions import heaps, inventory
from sheets.models import Creature, Item


class Unidentified(StrEnum):
    MAGIC = "magic"
    VALUABLES_TOO = "valuables"
    NOTHING = "nothing"

    def hides(self, thing: Gear) -> bool:
        if self == self.NOTHING or thing.kind == Kind.COINS or magic.is_unnamed(thing):
            return False
        is_secret = magic.is_magic(thing) or secrets.is_a_fake(thing)
        return is_secret or (self == self.VALUABLES_TOO and haul.gives_xp(thing))


def find(
    act: Act,
    things: Sequence[Gear | ToRoll],
    to: Creature | None = None,
    unidentified: Unidentified = Unidentified.MAGIC,
) -> str:
    """Roll it, and add it to the haul. Returns what it truly came to."""
    rolled = inventory.roll(act, things)
    looks, hidden = [], []
    for thing in rolled.things:
        if unidentified.hides(thing):
            looks.append(inventory.add_unidentified(act, to, thing, FOUND))
            hidden.append(thing)
        else:
            inventory.add_gear(act, to, [thing], FOUND)
            looks.append(thing)
    # The recap knows this line by its first words.
    act.say(
        ["The party finds ", inventory.listed(looks), "."],
        [" ", to.named, " takes it."] if to and looks else "",
        gm_only(" Truly: ", inventory.listed(hidden), ".") if hidden else "",
    )
    inventory.show_working(act, rolled, secret=True)
    account = "".join(span.text for span in spans(inventory.listed(rolled.things)))
    return Truncator(account).chars(LONGEST_ACCOUNT)


def check_unchanged(hoard: HoardLeft, seen: str) -> None:
    if not hoard.lines:
        raise Stale("That treasure has already been taken.")
    if seen != hoard.token:
        raise Stale("That treasure has changed since this was shown. Look at it again.")


def take_all(act: Act, room: Room, hoard: HoardLeft) -> None:
    texts = [line.text for line in hoard.lines]
    got = find(act, rolling.read_hoard(texts, price_list.of(act.campaign)))
    remember(act, room, hoard, dict.fromkeys(range(len(texts)), ""), got)


def remember(act: Act, room: Room, hoard: HoardLeft, left: Mapping[int, str], got: str) -> None:
    """`left` has the places of the lines that were taken, each with what stays of it."""
    lines = [[hoard.lines[at].text, remainder] for at, remainder in left.items()]
    # A taking that was undone can't be redone on top of this one.
    for undone in act.campaign.snapshot.everything(TakenHoard, room=room.pk, archived=True):
        act.change(undone, lines=[])
    act.add(TakenHoard, room=room, place=hoard.place, lines=lines, got=got)
    # Undoing an earlier taking would put back what this one took the rest of.
    act.used |= {taking.ref for taking in hoard.takings}


def cross_off(act: Act, room: Room, hoard: HoardLeft) -> None:
    remember(act, room, hoard, dict.fromkeys(range(len(hoard.lines)), ""), "")
    act.say(f"Treasure is crossed off in {room}.", secret=True)


def restock(act: Act, room: Room, hoard: HoardLeft) -> None:
    if not hoard.takings:
        raise Stale("Nothing has been taken from there.")
    for taking in hoard.takings:
        act.remove(taking)
    act.say(f"{room} is restocked: its treasure is as its text says.", secret=True)


def take_loot(act: Act, fight: Fight, part: str, texts: Sequence[str]) -> None:
    if act.campaign.snapshot.filter(TakenLoot, fight=fight.pk, part=part):
        raise Stale("That treasure has already been rolled.")
    if not texts:
        raise Stale("These foes have no such treasure.")
    got = find(act, rolling.read_hoard(texts, price_list.of(act.campaign)))
    # If a roll was undone, its row is used again, so that it can't be redone as well.
    if undone := act.campaign.snapshot.everything(TakenLoot, fight=fight.pk, part=part):
        act.change(undone[0], archived=False, got=got)
    else:
        act.add(TakenLoot, fight=fight, part=part, got=got)


def name_magic(act: Act, item: Item, things: Sequence[Gear | ToRoll], *, is_known: bool) -> None:
    """One of a heap of unnamed magic items becomes these."""
    if not magic.is_unnamed(item.gear) or not item.quantity:
        raise Stale("That magic item has already been named.")
    rolled = inventory.roll(act, things)
    heaps.take(act, item, 1)
    if is_known:
        inventory.gain(act, item.owner, rolled.things)
    else:
        inventory.gain_unidentified(act, item.owner, rolled.things)


def roll_magic(act: Act, item: Item, table: RandomTable, *, is_known: bool) -> None:
    """If a row leads to another table, the last one says what it is."""
    text = roll_on(act, table)[-1].text
    name_magic(act, item, [_as_one_thing(text, price_list.of(act.campaign))], is_known=is_known)


def _as_one_thing(row: str, prices: PriceList) -> Gear | ToRoll:
    """A row may go on to describe it. The log has the whole row."""
    name = row.replace("*", "").replace(": ", ". ").partition(". ")[0].strip(" .")
    try:
        return rolling.read_things(name, prices)[0]
    except (Refusal, IndexError):
        return Gear(Truncator(name or "Oddity").chars(LONGEST_NAME))
