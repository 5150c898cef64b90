"""Casting from slots (X11, M1, M2)."""

from django.http import QueryDict

from campaigns.act import Act
from rules import spell_slots
from rules.refusal import Refusal
from spellbooks import spell_list
from spellbooks.models import Casting
from spellbooks.ways.base import SpellPlan, Way, choose_a_use


class Slots(Way):
    key = "slots"

    @property
    def is_theirs(self) -> bool:
        return bool(self.caster.slots)

    @property
    def known(self) -> list[str]:
        return [spell.name for spell in self.caster.spells]

    @property
    def can_counter(self) -> bool:
        return False

    def plan(self, data: QueryDict) -> SpellPlan:
        listed = next((s for s in self.caster.spells if str(s.pk) == data.get("spell")), None)
        if listed is None:
            raise Refusal("That spell is no longer on the list.")
        cost = {"slot": listed.level}
        found = spell_list.spells(self.caster.campaign).named(listed.name)
        if found is None:
            return SpellPlan(way=self.key, name=listed.name, cost=cost)
        use, choices = choose_a_use(found[0].uses, data)
        return SpellPlan(
            way=self.key,
            name=use.name,
            spell=found[0].key,
            effects=use.effects,
            cost=cost,
            choices=choices,
        )

    def check(self, plan: SpellPlan) -> None:
        spell_slots.check_slot(self.caster.slots, self.caster.book.slots_used, plan.cost["slot"])

    def pay(self, act: Act, casting: Casting) -> None:
        used = spell_slots.spend(self.caster.book.slots_used, casting.slot)
        self.caster.write(act, slots_used=used)
