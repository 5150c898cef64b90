"""Fighting a room's foes: for the first time, or those who are left."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from adventures.actions import rooms
from adventures.actions.fights import prepare_fight
from adventures.models import Room
from adventures.models.exploring import Wanderer
from adventures.models.room_fight import RoomFight, RoomFoe
from adventures.room_foes.memory import FoeBand, Memory, Met
from campaigns.act import Act
from encounters.actions import combatants, reordering, rounds
from encounters.bestiary.statblocks import Foes
from encounters.models import Fight
from encounters.state.roster import Roster
from rules.dice import parse
from sheets.models import Creature


def fight(
    act: Act,
    room: Room,
    memory: Memory,
    bands: Sequence[FoeBand],
    *,
    hidden: Collection[int],
    returning: bool = False,
) -> None:
    """They join the room's own fight, or else the one that is running, or else begin one.

    `hidden` has the numbers of the bands that players aren't to see yet.
    With `returning`, those who come are the ones that were beaten and lived.
    """
    only_wanderers = bool(bands) and all(band.wanders for band in bands)
    running = act.campaign.snapshot.filter(Fight, state=Fight.State.RUNNING)
    own = None if only_wanderers else memory.fight
    joined = own or next(iter(running), None)
    if not (joined and joined.running):
        act.say(f"To the fight in {room}.", secret=True)
    # Foes who join a running fight have come to the party, wherever that is.
    if room.is_room and not only_wanderers and not (joined and joined.running):
        rooms.enter(act, room)
    chosen = joined or prepare_fight(act, str(room), [])
    if joined and not joined.running:
        rounds.start(act, joined)
    roster = Roster(chosen, act.campaign)
    with reordering.keeping_the_turn(act, roster):
        for band in bands:
            _bring(act, room, chosen, band, hidden=band.number in hidden, returning=returning)
    if joined is None:
        rounds.start(act, chosen)
    act.quiet = False


def _bring(
    act: Act, room: Room, fight: Fight, band: FoeBand, *, hidden: bool, returning: bool
) -> None:
    assert band.printed
    foes = replace(band.printed.foes, hidden=hidden)
    if earlier := band.may_return if returning else band.waiting:
        block = replace(foes.block, hp=tuple(each.creature.max_hp for each in earlier))
        copies = _add(act, fight, replace(foes, block=block, count=parse(str(len(earlier)))))
        for met, copy in zip(earlier, copies, strict=True):
            _carry_over(act, met, copy)
        record_foes(act, room, fight, band, copies)
    if band.unmet != 0 and not returning:
        if band.met:  # The text has been edited to give more of them.
            block = replace(foes.block, hp=foes.block.hp[len(band.met) :] or foes.block.hp)
            foes = replace(foes, block=block, count=parse(str(band.unmet)))
        record_foes(act, room, fight, band, _add(act, fight, foes))


def _add(act: Act, fight: Fight, foes: Foes) -> list[Creature]:
    roster = Roster(fight, act.campaign)
    enemies = [side for side in roster.sides if not side.is_party]
    side = enemies[0] if enemies else combatants.new_side(act, fight)
    combatants.add_foes(act, roster, side, foes)
    everyone = roster.again().everyone
    return [everyone[pk].creature for pk in sorted(everyone.keys() - roster.everyone.keys())]


def _carry_over(act: Act, met: Met, copy: Creature) -> None:
    """Only one of the two is worth XP (E8). The earlier leaves its fight if that is taken up."""
    earlier = met.creature
    act.change(copy, hp=max(1, earlier.hp), special_uses=earlier.special_uses)
    if met.earned_its_xp:
        act.change(copy, xp=0)
    else:
        act.change(copy, xp=earlier.xp)
        act.change(earlier, xp=0)
    act.remove(met.row)


def record_foes(
    act: Act, room: Room, fight: Fight, band: FoeBand, creatures: Sequence[Creature]
) -> None:
    """Wanderers and an appendix's monsters are kinds and not creatures, so they never run out."""
    assert band.printed
    if band.wanders:
        # It is never at hand. It only says that these weren't met in their lair.
        text = band.printed.foes.plural
        act.remove(act.add(Wanderer, text=text, distance=0, reaction=7, fight=fight))
    if band.wanders or not room.is_room:
        return
    known = act.campaign.snapshot.filter(RoomFight, room=room.pk, fight=fight.pk)
    room_fight = known[0] if known else act.add(RoomFight, room=room, fight=fight)
    name = band.printed.foes.block.name
    for creature in creatures:
        act.add(RoomFoe, room_fight=room_fight, creature=creature, band=band.number, name=name)
