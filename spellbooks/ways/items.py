"""Casting from a scroll or a wand, which costs no slot, Word or die (M5)."""

from dataclasses import dataclass, replace

from django.http import QueryDict

from campaigns.act import Act, Stale
from campaigns.log.lines import Span, gm_only, strong
from rules.classes import ClassFeature
from rules.effects.vocabulary import NOTHING
from rules.gear import magic
from rules.gear.magic import Magic
from rules.refusal import Refusal
from sheets.actions import conditions, using
from sheets.models import Creature, Item
from spellbooks import spell_list
from spellbooks.models import Casting
from spellbooks.ways.base import SpellPlan, Way, choose_a_use


@dataclass(frozen=True, kw_only=True)
class ItemPlan(SpellPlan):
    # For the dialog: which thing it is, its own line, and whether it is theirs to use.
    note: str = ""


class MagicItems(Way):
    """Anyone can hold a wand, so it is nobody's own way."""

    key = "item"

    @property
    def is_theirs(self) -> bool:
        return False

    @property
    def known(self) -> list[str]:
        return []

    @property
    def can_counter(self) -> bool:
        return False

    def plan(self, data: QueryDict) -> SpellPlan:
        item = self._find(data.get("item"))
        thing, does = item.gear, self._magic_of(item)
        if not magic.can_be_cast(thing, does):
            raise Refusal(f"{item} casts nothing.")
        plan = ItemPlan(
            way=self.key,
            name=item.name,
            level=magic.level_of(thing, does, self.caster.level),
            steady=magic.is_steady(thing),
            cost={"item": item},
        )
        if does is None:
            return plan
        use, choices = choose_a_use(does.uses, data)
        name = use.name
        if does.is_offered:
            # The GM's ruling on it must not pass for one on the spell.
            name = f"{item.name}: {use.name}" if choices else item.name
        about = f"{item}, at level {plan.level}." if does.spell else f"{item}. {does.summary}"
        return replace(
            plan,
            name=name,
            spell=does.spell.key if does.spell else "",
            effects=use.effects,
            offered=does.is_offered,
            choices=choices,
            note=f"{about} {self._advice(item)}".strip(),
        )

    def _find(self, item_id: str | None) -> Item:
        who = self.caster.who
        stash = self.caster.campaign.snapshot.filter(Item, owner=None)
        within_reach = who.items if who.creature.is_monster else [*who.items, *stash]
        item = next((each for each in within_reach if str(each.pk) == item_id), None)
        if item is None:
            raise Stale(f"{who.creature} no longer has that.")
        return item

    def _magic_of(self, item: Item) -> Magic | None:
        return magic.magic_of(item.gear, spell_list.spells(self.caster.campaign))

    def _advice(self, item: Item) -> str:
        """A monster can use whatever the GM has given it."""
        caster, does = self.caster, self._magic_of(item)
        if does is None or caster.who.creature.is_monster:
            return ""
        return magic.advice(
            item.gear,
            does,
            arcane=caster.has_a_book,
            divine=caster.is_divine,
            thiefs_level=caster.who.level if caster.who.has(ClassFeature.BACKSTAB) else 0,
        )

    def check(self, plan: SpellPlan) -> None:
        item = plan.cost["item"]
        using.check_some_is_left(item)
        if item.owner_id is None and self.caster.campaign.round:
            raise Refusal(f"{item} is in the stash. Take it from there first.")

    def pay(self, act: Act, casting: Casting) -> None:
        """With nothing left to spend, it is cast only because the GM has said so."""
        item = item_of(act, casting)
        if item is None or item.archived:
            return
        if is_new(act, casting):
            tell_the_gm(act, casting, item, self.caster.level)
        if not using.is_used_up(item):
            using.spend(act, item)

    def cost_in_words(self, casting: Casting) -> str:
        item = casting.item
        if item is None:
            return ""
        source = "" if casting.name.startswith(item.name) else f" from {item}"
        return source + using.what_is_left(item)

    def roll(self, act: Act, casting: Casting) -> None:
        """There are no dice, but this is the moment for the thing's own line."""
        item = item_of(act, casting)
        if item is None:
            return
        if casting.state == Casting.State.LOST:
            self.caster.say(act, " has spent ", strong(str(item)), using.what_is_left(item), ".")
            return
        does = self._magic_of(item)
        for line in (does.summary if does and not does.spell else "", self._advice(item)):
            if line:
                act.say(Span(line, "soft"), secret=casting.secret)


def item_of(act: Act, casting: Casting) -> Item | None:
    """The action's own row, so that two spells from one heap don't spend the same scroll."""
    if casting.item_id is None:
        return None
    (item,) = act.campaign.snapshot.everything(Item, pk=casting.item_id)
    casting.item = item
    return item


def is_new(act: Act, casting: Casting) -> bool:
    return bool(act.changes.get(casting.ref, {}).get("added"))


def tell_the_gm(act: Act, casting: Casting, item: Item, level: int) -> None:
    """What an unidentified thing truly does is theirs to aim (G5)."""
    if not item.gm_name:
        return
    thing = using.truly(act, item)
    does = magic.magic_of(thing, spell_list.spells(act.campaign))
    effects = does.uses[0].effects if does and thing.charges != 0 else NOTHING
    aimed_at = act.campaign.snapshot.filter(Creature, pk__in=casting.targets)
    whom = gm_only(" It is aimed at ", conditions.named(aimed_at), ".") if aimed_at else ""
    act.say(strong(str(item)), ".", using.truth_of(act, item), whom, secret=True)
    level = magic.level_of(thing, does, level)
    act.change(casting, effects=effects.written, offered=False, level=level, targets=[])
