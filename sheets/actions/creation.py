"""Making characters."""

from collections.abc import Sequence
from typing import Any

from campaigns.act import Act, Stale
from campaigns.models import Member
from rules import adventurer
from rules.abilities import short
from rules.gear import Gear
from sheets import stats
from sheets.actions import inventory, origins
from sheets.actions.levels import allow_level, full_sheet, roll_hit_points, show_hit_dice
from sheets.models import Adventurer, Creature
from sheets.stats import Stats


def roll_up(act: Act, name: str, player: Member | None) -> None:
    """Abilities and gold. The class is chosen after seeing them."""
    start = adventurer.roll_up(act.dice)
    scores = {ability: sum(faces) for ability, faces in start.abilities.items()}
    creature = _new_character(act, name, player, hp=1)
    act.add(Adventurer, creature=creature, **scores)
    inventory.add_gear(act, creature, [Gear("gp", "coins", start.gold)])
    summary = ", ".join(f"{short(ability)} {score}" for ability, score in scores.items())
    act.say(creature.named, f" is rolled up: {summary}, and {start.gold} gp.")


def choose_class(act: Act, who: Stats, key: str) -> None:
    sheet = full_sheet(who)
    if sheet.character_class:
        raise Stale(f"{who.creature} already has a class.")
    origins.set_class(act, sheet, key)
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
    gear: Sequence[Gear],
    hp_left: int | None = None,
    anyway: bool = False,
) -> None:
    """Copy a paper sheet. Hit points left out are rolled, and XP left out are the level's least."""
    figures = dict(sheet)
    key, ancestry = figures.pop("character_class"), figures.pop("ancestry", "")
    creature = _new_character(act, name, player, hp=hp or 1)
    row = act.add(Adventurer, creature=creature, **figures)
    origins.set_ancestry(act, row, ancestry)
    class_, level = origins.set_class(act, row, key), row.level
    aside = allow_level(act, class_, level, anyway=anyway)
    act.change(creature, keeps_back=class_.keeps_back)
    if "xp" not in figures:
        act.change(row, xp=class_.xp_for(min(level, class_.top_level)))
    inventory.add_gear(act, creature, gear)
    who = stats.load_one(creature, act.campaign)
    if hp is None:
        hp = roll_hit_points(act, who, up_to_level=level).hit_points
        act.change(creature, hp=hp, max_hp=hp)
    act.change(creature, hp=hp_left or hp)
    # An AC that agrees with the gear is left to follow it.
    if ac is not None and ac != who.natural_ac:
        act.change(creature, ac=ac)
    act.say(creature.named, f" joins the party: {class_.name} {level}, {hp} HP.", aside)


def _new_character(act: Act, name: str, player: Member | None, hp: int) -> Creature:
    kind = Creature.Kind.CHARACTER
    theirs = Creature.objects.filter(campaign=act.campaign, kind=kind, player=player)
    # One who takes the place of the dead joins when the party next rests (C11).
    waits = player is not None and set(theirs.values_list("dead", flat=True)) == {True}
    state = {"hp": hp, "max_hp": hp, "waiting": waits, "away": waits}
    return act.add(Creature, kind=kind, name=name, player=player, **state)
