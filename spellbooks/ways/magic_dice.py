"""Casting with magic dice (M4)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.log.lines import Part, die, gm_only, harm, strong
from campaigns.snapshot.memo import memo
from rules import magic_dice, spell_slots
from rules.effects import Power
from rules.magic_dice import MagicRoll
from rules.random_character import pick, pick_several
from rules.refusal import Refusal
from rules.spells import CLASSIC, Misfortune, School, SpellDefinition, SpellList
from sheets import stats
from sheets.actions import effects, rolls
from sheets.models import Creature
from spellbooks.models import Casting, Spell, Spellbook
from spellbooks.ways.base import Choice, ReadySpell, SpellPlan
from spellbooks.ways.known import KnownSpell, WayWithSpells, from_a_book, from_the_list


class MagicDice(WayWithSpells):
    key = "dice"
    template = "spellbooks/ways/magic_dice.html"

    @property
    def is_theirs(self) -> bool:
        return self.caster.books_way == self.key

    @property
    def school(self) -> str:
        return self.caster.book.school

    @property
    def own_school(self) -> School | None:
        return self.spells.schools.get(self.school)

    @property
    def pool(self) -> int:
        typed = self.caster.book.magic_dice
        return magic_dice.dice_at(self.caster.level) if typed is None else typed

    @property
    def left(self) -> int:
        return max(0, self.pool - self.caster.book.dice_spent)

    @cached_property
    def castable(self) -> Sequence[KnownSpell]:
        school = self.school if self.own_school else ""
        return _castable(self.caster.who.creature, self.rows, self.spells, school)

    @property
    def on_offer(self) -> list[SpellDefinition]:
        return self.spells.of(self.school, 1) if self.own_school else []

    def check_may_know(self, spell: SpellDefinition) -> None:
        super().check_may_know(spell)
        level = self.caster.level
        if spell.school in CLASSIC and spell.level > len(spell_slots.magic_user_slots(level)):
            beyond = f"is a level {spell.level} spell, and beyond a level {level} wizard"
            raise Refusal(f"{spell.name} {beyond}.")

    def check_has_room(self, more: int) -> None:
        magic_dice.check_book(len(self.rows) + more)

    def write_down(self, act: Act, name: str, level: int, key: str) -> Spell:
        """It is held in mind at once if there is a place for it."""
        has_room = sum(row.in_mind for row in self.rows) < magic_dice.held_in_mind(
            self.caster.level
        )
        row = super().write_down(act, name, level, key)
        act.change(row, in_mind=has_room)
        return row

    def is_in_mind(self, spell: KnownSpell) -> bool:
        """A cantrip always is."""
        return spell.row is None or any(r.pk == spell.row and r.in_mind for r in self.rows)

    def ready(self) -> list[ReadySpell]:
        """No cantrips, and as many castings as there would be if every die were spent."""
        school = self.own_school
        cost = {
            "power": Power(self.caster.level, 1, None),
            "mishaps": tuple(each.effects for each in school.mishaps) if school else (),
            "castings": self.left,
            "draws_on": frozenset(["magic dice"]),
        }
        spells = [spell for spell in self.castable if spell.level and self.left]
        return [u for s in spells for u in self.each_use(s, slow=not self.is_in_mind(s), **cost)]

    def plan(self, data: QueryDict) -> SpellPlan:
        spell = self.find(data.get("spell"))
        plan = self.plan_of(spell, data)
        if not spell.level:
            return plan
        wanted = data.get("magic_dice", "1")
        if wanted not in map(str, range(1, magic_dice.MOST_DICE + 1)):
            raise Refusal(f"A spell takes from 1 to {magic_dice.MOST_DICE} magic dice.")
        options = [(str(n), _with_its_risk(n)) for n in range(1, max(self.left, int(wanted)) + 1)]
        choice = Choice("magic_dice", f"Magic dice to roll, of {self.left} left", options, wanted)
        return replace(
            plan,
            slow=not self.is_in_mind(spell),
            cost={"dice": int(wanted)},
            choices=[*plan.choices, choice],
        )

    def check(self, plan: SpellPlan) -> None:
        self.check_is_theirs()
        if plan.cost:
            magic_dice.check_dice(plan.cost["dice"], self.left)

    def pay(self, act: Act, casting: Casting) -> None:
        """What it costs isn't known until its dice are rolled."""
        if casting.dice:
            self.caster.write(act, memorised_today=True)

    def power(self, casting: Casting) -> Power:
        level = casting.level or self.caster.level
        if not casting.dice:
            return Power(level, 1, 1)
        return Power(level, casting.dice, sum(casting.faces) or None)

    def roll(self, act: Act, casting: Casting) -> None:
        if not casting.dice:
            return
        rolled = magic_dice.roll(
            casting.dice, act.dice, rolls.roller(act, self.caster.who.creature)
        )
        act.change(casting, faces=list(rolled.faces))
        spent = min(self.caster.book.dice_spent + rolled.spent, magic_dice.MOST_DICE)
        self.caster.write(act, dice_spent=spent)
        act.say(
            ["Magic dice: ", map(die, rolled.faces), " = ", strong(str(rolled.sum)), ". "],
            f"{rolled.spent or 'None'} spent, {self.left} left.",
            secret=casting.secret,
        )

    def afterwards(self, act: Act, casting: Casting) -> None:
        rolled = MagicRoll(casting.faces)
        if rolled.is_a_doom:
            self._meet_a_doom(act, casting)
        elif rolled.is_a_mishap:
            self._have_a_mishap(act, casting)

    def _meet_a_doom(self, act: Act, casting: Casting) -> None:
        doom, school = magic_dice.next_doom(self.caster.book.dooms), self.own_school
        self.caster.write(act, dooms=doom)
        said: Part = [" rolls a triple: ", harm(f"doom {doom} of {magic_dice.DOOMS}")]
        self._befall(act, casting, said, school.dooms[doom - 1] if school else None)

    def _have_a_mishap(self, act: Act, casting: Casting) -> None:
        face = magic_dice.roll_mishap(act.dice, rolls.roller(act, self.caster.who.creature))
        which, school = gm_only(" ", die(face), when=casting.secret), self.own_school
        said: Part = [" rolls a double: ", harm("a mishap"), which]
        self._befall(act, casting, said, school.mishaps[face - 1] if school else None)

    def _befall(self, act: Act, casting: Casting, said: Part, what: Misfortune | None) -> None:
        creature = self.caster.who.creature
        text = what.text if what else "With no school, the GM says what it is."
        told = gm_only(f" {text}", when=casting.secret)
        act.say(creature.named, said, ".", told, secret=creature.secret)
        # The spell itself may have changed them.
        who = stats.load_one(creature, act.campaign)
        if what and not who.creature.dead:
            source = effects.Source(
                self.power(casting), is_secret=casting.secret, name=text.split(".")[0][:60]
            )
            effects.apply(act, what.effects, [who], source)

    @staticmethod
    def after_a_rest(book: Spellbook) -> dict[str, Any]:
        return {"dice_spent": 0, "memorised_today": False}

    def start_by_chance(self, act: Act) -> None:
        school = self.own_school or pick(list(self.spells.schools.values()), act.dice)
        self.caster.write(act, school=school.key)
        useful = [spell for spell in self.on_offer if spell.uses[0].effects.does_anything]
        chosen = pick_several(useful, magic_dice.FIRST_SPELLS, act.dice)
        for spell in chosen:
            self.write_down(act, spell.name, 1, spell.key)
        names = strong(", ".join(spell.name for spell in chosen) or "cantrips")
        self.caster.say(act, f" is of the {school.name} school, and knows ", names, ".")

    def panel(self) -> dict[str, Any]:
        written = [spell for spell in self.castable if spell.level]
        return {
            "school": self.own_school.name if self.own_school else "",
            "left": self.left,
            "of": self.pool,
            "dooms": self.caster.book.dooms,
            "holds": magic_dice.held_in_mind(self.caster.level),
            "rested": not self.caster.book.memorised_today,
            "in_mind": [spell.card for spell in written if self.is_in_mind(spell)],
            "in_the_book": [spell.card for spell in written if not self.is_in_mind(spell)],
            "cantrips": [spell.card for spell in self.castable if not spell.level],
        }

    def study(self) -> dict[str, Any]:
        return super().study() | {
            "schools": list(self.spells.schools.values()),
            "own_school": self.own_school,
            "written": [
                {**s.card, "in_mind": self.is_in_mind(s)} for s in self.castable if s.level
            ],
            "book_holds": magic_dice.BOOK_HOLDS,
        }


def _with_its_risk(count: int) -> str:
    return f"{count} · {float(magic_dice.chance_of_trouble(count)):.0%} risk" if count > 1 else "1"


@memo
def _castable(
    owner: Creature, rows: list[Spell], spells: SpellList, school: str
) -> list[KnownSpell]:
    """Those in `rows`, and the school's cantrips."""
    written = sorted((from_a_book(row, spells, school) for row in rows), key=lambda s: s.name)
    return [*written, *map(from_the_list, spells.of(school, 0) if school else ())]
