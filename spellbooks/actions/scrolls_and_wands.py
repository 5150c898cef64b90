"""Copying a scroll into a book, and keeping a declared spell in step with its scroll or wand."""

from campaigns.act import Act
from campaigns.log.lines import strong
from rules.gear import magic
from rules.gear.things import Purpose
from rules.refusal import Refusal
from sheets import stats
from sheets.actions import helpless, using
from sheets.models import Item
from spellbooks import spell_list
from spellbooks.actions import spellcasting, studying
from spellbooks.casters import Caster
from spellbooks.models import Casting
from spellbooks.ways import items


def copy(act: Act, item: Item, *, anyway: bool = False) -> None:
    """It spends the scroll (M5)."""
    if item.owner is None:
        raise Refusal(f"{item} is in the stash. Give it to whoever is to copy it.")
    using.check_some_is_left(item)
    does = magic.magic_of(item.gear, spell_list.spells(act.campaign))
    if item.purpose != Purpose.SCROLL or does is None or does.spell is None:
        raise Refusal(f"{item} isn't known to be a scroll of a spell. Tap it to say which.")
    if item.gm_name:
        raise Refusal(f"{item} has to be identified first.")
    if act.campaign.round:
        raise Refusal("There is no time to copy a scroll in a fight.")
    who = stats.load_one(item.owner, act.campaign)
    studying.copy_into_book(act, Caster.of(who, act.campaign), does.spell, anyway=anyway)
    helpless.allow_action(act, who, anyway=anyway)
    using.use(act, item)


def follow_up(act: Act) -> None:
    """After any action. Nearly all of them touch no gear and declare nothing."""
    if not act.campaign.round:
        return
    touched = {row.pk: row for row in act.written if isinstance(row, Item)}
    declared = [row for row in act.written if isinstance(row, Casting) and row.item_id]
    for casting in dict.fromkeys(declared):
        if casting.state == Casting.State.DECLARED and items.is_new(act, casting):
            _warn_the_gm(act, casting)
    if any(magic.may_be_magic(item.gear) for item in touched.values()):
        for casting in act.campaign.snapshot.filter(Casting, state=Casting.State.DECLARED):
            if casting.item_id in touched:
                _call_off_if_gone(act, casting, touched[casting.item_id])


def _warn_the_gm(act: Act, casting: Casting) -> None:
    if (item := items.item_of(act, casting)) and item.gm_name:
        caster = Caster.of(stats.load_one(casting.creature, act.campaign), act.campaign)
        items.tell_the_gm(act, casting, item, caster.level)
        act.quiet = False


def _call_off_if_gone(act: Act, casting: Casting, item: Item) -> None:
    is_elsewhere = item.archived or item.place or item.owner_id not in (None, casting.creature_id)
    if is_elsewhere or using.is_used_up(item):
        act.remove(casting)
        creature = casting.creature
        act.say(
            [creature.named, " can no longer use ", strong(str(item)), ", so "],
            [spellcasting.titled(casting), " is called off."],
            secret=creature.is_monster,
        )
        act.show()
