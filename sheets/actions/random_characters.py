"""A whole character from the dice, or the rest of one that is half made."""

from collections.abc import Callable

from campaigns.act import Act, Stale
from campaigns.models import Member
from rules import adventurer, languages
from rules.random_character import (
    CHOICE,
    LIKELY_ALIGNMENTS,
    best_suited,
    pick,
    pick_name,
    pick_several,
)
from rules.refusal import Refusal
from sheets import access, class_list, stats
from sheets.actions import creation, creation_steps
from sheets.actions.levels import full_sheet
from sheets.icons import ICONS
from sheets.models import Adventurer, Creature
from sheets.stats import Stats

# Higher apps add here what else a character needs in order to play, such as first spells.
finishers: list[Callable[[Act, Creature], None]] = []


def unused_name(act: Act) -> str:
    """One that nobody in the party has, living or dead."""
    act.dice.withhold(CHOICE)
    return pick_name([creature.name for creature in access.friends(act.campaign)], act.dice)


def roll_one(
    act: Act, player: Member | None, *, class_key: str = "", kind: str = Creature.Kind.CHARACTER
) -> Creature:
    """Named, equipped and ready. Without `class_key`, of a class that suits the scores."""
    name = unused_name(act)
    start = adventurer.roll_up(act.dice, whose=name)
    creature = creation.begin(act, name, player, start, kind=kind)
    finish(act, creature, class_key)
    return creature


def finish(act: Act, creature: Creature, class_key: str = "") -> None:
    """Make each choice that is still open."""

    def who() -> Stats:
        return stats.load_one(creature, act.campaign)

    act.dice.withhold(CHOICE)
    sheet = full_sheet(who())
    if sheet.character_class and not sheet.making:
        raise Stale(f"{creature} is ready already.")
    if not sheet.character_class:
        if class_list.must_pick_an_ancestry(sheet, act.campaign):
            ancestry = pick(class_list.ancestries(act.campaign).offered, act.dice)
            creation.choose_ancestry(act, who(), ancestry.key)
        _reroll(act, who())
        creation.choose_class(act, who(), class_key or _pick_class(act, who()))
    if sheet.making == Adventurer.Step.KIT:
        creation_steps.buy_kit(act, who())
    if sheet.making == Adventurer.Step.DETAILS:
        _pick_details(act, who())
    icon = who().class_.icon
    if icon in ICONS and not (creature.icon or creature.portrait_id):
        act.change(creature, icon=icon)
    act.change(sheet, making="")
    for finisher in finishers:
        finisher(act, creature)
    if not act.lines:
        act.say(creature.named, " is ready.")


def _reroll(act: Act, who: Stats) -> None:
    if abilities := creation.rerollable(who, act.campaign):
        creation.reroll(act, who, min(abilities, key=who.base_score))


def _pick_class(act: Act, who: Stats) -> str:
    suited = best_suited(class_list.offered_classes(act.campaign), who.base_scores)
    if not suited:
        raise Refusal("Every class is hidden. The GM can offer one again, under House rules.")
    return pick(suited, act.dice).key


def _pick_details(act: Act, who: Stats) -> None:
    unknown = languages.left_to_learn(languages.spoken(who.origins))
    learnt = pick_several(unknown, languages.extra(who.base_score("intelligence")), act.dice)
    creation_steps.set_details(act, who, pick(LIKELY_ALIGNMENTS, act.dice), learnt, {})
