"""Who is in a fight: adding, hiding and removing, before it starts or in mid-round."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from django.db.models import Count, Max

from campaigns.act import Act
from campaigns.log.lines import faces, gm_only, name
from encounters.actions import outcome
from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks import Foes
from encounters.bestiary.statblocks.spells import write_spells
from encounters.models import Combatant, Fight, Group, Side
from encounters.state.roster import Roster
from rules.monsters import roll_hit_points
from rules.refusal import Refusal
from sheets import access
from sheets.models import Creature
from sheets.stats import Stats
from spellbooks.actions import monster_spells

MOST_COMBATANTS = 600


def call_the_party(act: Act, roster: Roster) -> None:
    """Bring in everyone who is here tonight, and leave out everyone who isn't."""
    absent = [f for f in roster.everyone.values() if f.creature.away]
    _unlist(act, roster, absent)
    # Anyone whom the GM took out by hand stays out.
    listed = Combatant.everything.filter(group__side__fight=roster.fight).values("creature")
    present = access.party(act.me).filter(away=False, dead=False)
    for creature in present.exclude(pk__in=listed):
        _enlist(act, roster, creature)


def bring_in(act: Act, roster: Roster, creature: Creature) -> None:
    if creature.pk not in roster.everyone:
        act.change(creature, away=False, waiting=False)
        _enlist(act, roster, creature)
        act.say(creature.named, " joins the fight.", secret=roster.fight.secret)


def _enlist(act: Act, roster: Roster, creature: Creature) -> None:
    side = next((side for side in roster.sides if side.is_party), None)
    if side is None:
        side = act.add(Side, fight=roster.fight, name="The party", is_party=True)
        roster.sides.append(side)
    group = act.add(Group, side=side, name=creature.name, earlier_losses=_losses(roster, side))
    act.add(Combatant, group=group, creature=creature)


def _losses(roster: Roster, side: Side) -> int:
    return 0 if roster.fight.state == Fight.State.PREPARED else roster.battle.losses(side.pk)


def new_side(act: Act, fight: Fight) -> Side:
    number = Side.everything.filter(fight=fight).count() + 1
    return act.add(Side, fight=fight, name=f"Side {number}")


def add_foes(
    act: Act,
    roster: Roster,
    side: Side,
    foes: Foes,
    *,
    hidden: bool = False,
    ask_for_hp: bool = False,
) -> None:
    """Thirty goblins are thirty rolls, so real dice give their hit points only on request."""
    block = foes.block
    rolled = foes.count.roll(act.dice, f"Number of {foes.plural}")
    count = max(1, rolled.total)
    if len(roster.everyone) + count > MOST_COMBATANTS:
        raise Refusal(f"A fight holds {MOST_COMBATANTS} creatures at most.", "text")
    numbers = next_numbers(roster.fight, block.name, count)
    labels = [f"{block.name} {number or ''}".strip() + ": hit points" for number in numbers]
    if not ask_for_hp:
        for label in labels:
            act.dice.withhold(label)
    if block.hp:
        hit_points = list(islice(cycle(block.hp), count))
    else:
        hit_points = roll_hit_points(block.hit_dice, act.dice, labels)

    figures = monster_rows.as_fields(block)
    losses = _losses(roster, side)
    group = _kin(roster, side, figures, losses) or act.add(
        Group, side=side, name=foes.plural, earlier_losses=losses
    )
    state: dict[str, Any] = {"hidden": hidden or foes.hidden, "met": roster.fight.running}
    state |= monster_rows.picture_fields(block)
    # What the reader has no place for, such as treasure, is still in the original.
    state["gm_notes"] = "" if foes.from_bestiary else block.source
    added = []
    for number, hp in zip(numbers, hit_points, strict=True):
        added.append(act.add(Creature, number=number, hp=hp, max_hp=hp, **figures, **state))
        act.add(Combatant, group=group, creature=added[-1])
        monster_spells.give_spells(act, added[-1], block.spells, level=block.caster_level)

    first = added[0]
    _name_after(act, roster, side, foes.plural if count > 1 else first.name, first.hidden)
    act.say(
        name(f"{count} {foes.plural}", first.ref) if count > 1 else first.named,
        " join the fight" if count > 1 else " joins the fight",
        gm_only(" (", faces(rolled), ")") if rolled.faces else "",
        gm_only(f": {monster_rows.stat_line(Stats(first, roster.house))}"),
        gm_only(f", with {write_spells(block.spells)}") if block.spells else "",
        gm_only(", hidden") if first.hidden else "",
        ".",
        secret=first.secret,
    )


def _name_after(act: Act, roster: Roster, side: Side, foes: str, hidden: bool) -> None:
    """Until the GM names them, a fight and a further side go by their first foes."""
    if re.fullmatch(r"Fight \d+", roster.fight.name):
        act.change(roster.fight, name=f"{roster.fight}: {foes}")
    if re.fullmatch(r"Side \d+", side.name) and not hidden:
        act.change(side, name=foes[:60])


def next_numbers(fight: Fight, name: str, count: int) -> list[int | None]:
    """Numbers go on from the highest ever given, the removed and the undone included."""
    ever = Combatant.everything.filter(group__side__fight=fight, creature__name=name)
    given = ever.aggregate(highest=Max("creature__number"), any=Count("pk"))
    if count == 1 and not given["any"]:
        return [None]
    last = given["highest"] or min(given["any"], 1)
    return list(range(last + 1, last + count + 1))


def _kin(roster: Roster, side: Side, figures: dict[str, Any], losses: int) -> Group | None:
    """The group that newcomers belong in. After any loss, they have morale checks of their own."""
    for unit in roster.units_of(side):
        tested = unit.group.morale_tested or unit.group.morale_passes
        if tested or unit.group.earlier_losses != losses:
            continue
        leader = unit.members[0].creature
        if leader.is_monster and all(getattr(leader, n) == value for n, value in figures.items()):
            return unit.group
    return None


def rest_of_group(creature: Creature) -> list[Creature]:
    groups = Combatant.objects.filter(creature=creature).values("group")
    members = Combatant.objects.filter(group__in=groups).values("creature")
    return list(Creature.objects.filter(pk__in=members).exclude(pk=creature.pk))


def remove(act: Act, roster: Roster, leaving: Sequence[Stats]) -> None:
    """A monster exists for its fight and goes with it. Anyone else just steps out."""
    if len(leaving) > 1:
        act.say(f"{len(leaving)} creatures leave the fight.", secret=True)
    outcome.record_fates(act, roster, leaving)
    _unlist(act, roster, leaving)
    for creature in (who.creature for who in leaving):
        if creature.is_monster:
            act.remove(creature)
        act.say(creature.named, " leaves the fight.", secret=creature.secret or roster.fight.secret)


def remove_side(act: Act, roster: Roster, side: Side) -> None:
    act.say(f"{side} is removed from the fight.", secret=True)
    remove(act, roster, roster.members_of(side))
    act.remove(side)


def _unlist(act: Act, roster: Roster, leaving: Sequence[Stats]) -> None:
    creatures = [who.creature for who in leaving]
    for place in Combatant.objects.filter(group__in=roster.units, creature__in=creatures):
        act.remove(place)


def conceal(act: Act, creatures: Sequence[Creature], hidden: bool) -> None:
    if not any(creature.is_monster for creature in creatures):
        raise Refusal("Only monsters can be hidden from players.")
    for creature in creatures:
        if creature.is_monster and act.change(creature, hidden=hidden):
            if hidden:
                act.say(creature.named, " is hidden from players.", secret=True)
            else:
                act.say(creature.named, " appears!", secret=creature.secret)
            if creature.met:
                act.show()
