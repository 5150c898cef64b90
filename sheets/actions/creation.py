"""Making characters."""

from collections.abc import Sequence
from typing import Any

from campaigns.act import Act, Stale
from campaigns.log.lines import die, good
from campaigns.models import Campaign, Member
from rules import adventurer
from rules.abilities import short
from rules.adventurer import Start
from rules.gear import Gear
from rules.treasure.rolling import ToRoll
from sheets import class_list, stats
from sheets.actions import inventory, origins
from sheets.actions.levels import allow_level, full_sheet, roll_hit_points, show_hit_dice
from sheets.models import Adventurer, Creature
from sheets.stats import Stats


def roll_up(act: Act, name: str, player: Member | None) -> None:
    begin(act, name, player, adventurer.roll_up(act.dice))


def begin(
    act: Act, name: str, player: Member | None, start: Start, kind: str = Creature.Kind.CHARACTER
) -> Creature:
    """Abilities and gold. Everything else is chosen after seeing them."""
    scores = {ability: sum(faces) for ability, faces in start.abilities.items()}
    creature = _newcomer(act, name, player, hp=1, kind=kind)
    act.add(Adventurer, creature=creature, **scores)
    inventory.add_gear(act, creature, [Gear("gp", "coins", start.gold)])
    summary = ", ".join(f"{short(ability)} {score}" for ability, score in scores.items())
    act.say(creature.named, f" is rolled up: {summary}, and {start.gold} gp.")
    return creature


def choose_ancestry(act: Act, who: Stats, key: str) -> None:
    """With no `key`, the choice is opened again."""
    sheet = _without_a_class(who)
    if sheet.rerolled:
        raise Stale(f"{who.creature} has had their ancestry's reroll, so it is settled.")
    if key:
        origins.pick_ancestry(act, sheet, class_list.ancestries(act.campaign).by_key[key])
        act.say(who.creature.named, f" is of {sheet.ancestry} ancestry.")
    elif act.change(sheet, ancestry="", ancestry_key=""):
        act.say(who.creature.named, " thinks again about ancestry.")


def rerollable(who: Stats, campaign: Campaign) -> tuple[str, ...]:
    sheet = full_sheet(who)
    if campaign.ancestry != "apart" or sheet.rerolled or sheet.character_class:
        return ()
    return adventurer.may_reroll(who.ancestries[0]) if who.ancestries else ()


def reroll(act: Act, who: Stats, ability: str) -> None:
    if ability not in rerollable(who, act.campaign):
        raise Stale(f"{who.creature} can't reroll {short(ability)}.")
    was, label = who.base_score(ability), f"{who.creature}: {short(ability)} again"
    faces, score = adventurer.reroll(was, act.dice, label)
    act.change(full_sheet(who), rerolled=True, **{ability: score})
    result = good(f"{was} becomes {score}.") if score > was else f"The {was} stands."
    act.say(who.creature.named, f" rerolls {short(ability)}: ", map(die, faces), " ", result)


def choose_class(act: Act, who: Stats, key: str) -> None:
    sheet = _without_a_class(who)
    origins.set_class(act, sheet, key)
    act.change(sheet, making=Adventurer.Step.KIT.value)
    who = stats.load_one(who.creature, act.campaign)
    rolled = roll_hit_points(act, who, up_to_level=1)
    hp = rolled.hit_points
    act.change(who.creature, hp=hp, max_hp=hp, dead=False, keeps_back=who.class_.keeps_back)
    path = f" takes the {who.class_.name}'s path, with "
    act.say(who.creature.named, path, show_hit_dice(who, rolled.faces), f"{hp} HP.")


def type_in(
    act: Act,
    name: str,
    player: Member | None,
    sheet: dict[str, Any],
    *,
    hp: int | None,
    ac: int | None,
    gear: Sequence[Gear | ToRoll],
    hp_left: int | None = None,
    anyway: bool = False,
) -> None:
    """Copy a paper sheet. Hit points left out are rolled, and XP left out are the level's least."""
    figures = dict(sheet)
    key, ancestry = figures.pop("character_class"), figures.pop("ancestry", "")
    creature = _newcomer(act, name, player, hp=hp or 1)
    row = act.add(Adventurer, creature=creature, **figures)
    origins.set_ancestry(act, row, ancestry)
    class_, level = origins.set_class(act, row, key), row.level
    aside = allow_level(act, class_, level, anyway=anyway)
    act.change(creature, keeps_back=class_.keeps_back)
    if "xp" not in figures:
        act.change(row, xp=class_.xp_for(min(level, class_.top_level)))
    inventory.add_gear(act, creature, inventory.roll(act, gear).things)
    who = stats.load_one(creature, act.campaign)
    if hp is None:
        hp = roll_hit_points(act, who, up_to_level=level).hit_points
        act.change(creature, hp=hp, max_hp=hp)
    act.change(creature, hp=hp_left or hp)
    # An AC that agrees with the gear is left to follow it.
    if ac is not None and ac != who.natural_ac:
        act.change(creature, ac=ac)
    act.say(creature.named, f" joins the party: {class_.name} {level}, {hp} HP.", aside)


def _without_a_class(who: Stats) -> Adventurer:
    sheet = full_sheet(who)
    if sheet.character_class:
        raise Stale(f"{who.creature} already has a class.")
    return sheet


def _newcomer(
    act: Act, name: str, player: Member | None, hp: int, kind: str = Creature.Kind.CHARACTER
) -> Creature:
    theirs = Creature.objects.filter(campaign=act.campaign, kind=kind, player=player)
    # A character who takes the place of the dead joins when the party next rests (C11).
    is_played = player is not None and kind == Creature.Kind.CHARACTER
    waits = is_played and set(theirs.values_list("dead", flat=True)) == {True}
    state = {"hp": hp, "max_hp": hp, "waiting": waits, "away": waits}
    return act.add(Creature, kind=kind, name=name, player=player, **state)
