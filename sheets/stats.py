"""A creature's figures: what the rules work out from its rows, unless the sheet overrides them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from django.utils.functional import cached_property

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules import (
    adventurer,
    carried_weapons,
    checks,
    conditions,
    grappling,
    monster_speeds,
    monsters,
    odds,
    threats,
)
from rules.abilities import ABILITIES, AVERAGE, modifier
from rules.checks import SAVES
from rules.classes import Ancestry, CharacterClass, ClassFeature
from rules.classes.ancestries import shipped_ancestry_named
from rules.classes.definitions import Origin
from rules.classes.shipped import NO_CLASS
from rules.classes.traits import Trait
from rules.defences import NO_DEFENCES, Defences, Threat, read_defences, strikes_as_magic
from rules.dice import Expression
from rules.experience import monster_xp
from rules.gear import Gear, wearing
from rules.gear import load as loads
from rules.house_rules import HouseRules
from rules.monsters import HitDice
from rules.special_attacks import SpecialAttack, read_special_attacks
from rules.undead import is_undead
from rules.weapons import Weapon, of_a_monster
from sheets import class_list
from sheets.models import Adventurer, Creature, Curse, Effect, Item

_hit_dice = lru_cache(maxsize=256)(HitDice.parse)


@lru_cache(maxsize=256)
def _special_attacks(stored: str) -> tuple[SpecialAttack, ...]:
    return read_special_attacks(json.loads(stored))


@dataclass
class Stats:
    creature: Creature
    house: HouseRules
    items: list[Item] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    curse: Curse | None = None
    sheet: Adventurer | None = None
    class_: CharacterClass = NO_CLASS
    # That of its class, if that has one, and then any other that its sheet names.
    ancestries: tuple[Ancestry, ...] = ()

    @property
    def hit_dice(self) -> HitDice:
        return _hit_dice(self.creature.hit_dice)

    @property
    def xp_for_beating(self) -> int:
        """Printed XP wins over that of its Hit Dice (E8)."""
        return _or(self.creature.xp, monster_xp(self.hit_dice))

    def has(self, feature: ClassFeature) -> bool:
        return feature in self.class_.features

    @property
    def origins(self) -> tuple[Origin, ...]:
        """Where its traits, languages and named rolls come from."""
        return (*self.ancestries, self.class_)

    @cached_property
    def traits(self) -> tuple[Trait, ...]:
        return tuple(dict.fromkeys(trait for each in self.origins for trait in each.traits))

    @property
    def natural_missile_bonus(self) -> int:
        return sum(trait.missile_bonus for trait in self.traits)

    @property
    def missile_bonus(self) -> int:
        return _or(self.sheet.missile_bonus, self.natural_missile_bonus) if self.sheet else 0

    @property
    def base_scores(self) -> dict[str, int]:
        return {ability: self.base_score(ability) for ability in ABILITIES}

    @property
    def natural_xp_bonus(self) -> int:
        return self.class_.prime_requisites.xp_bonus(self.base_scores)

    @property
    def xp_bonus(self) -> int:
        """In percent (K2)."""
        return _or(self.sheet.xp_bonus, self.natural_xp_bonus) if self.sheet else 0

    @property
    def level(self) -> int:
        """For a creature with no class, its Hit Dice."""
        return self.sheet.level if self.sheet else max(1, self.hit_dice.whole_dice)

    @property
    def beast(self) -> Curse | None:
        """The shape whose figures stand in for its own just now (L9)."""
        return self.curse if self.curse and self.curse.shifted else None

    @property
    def raging(self) -> bool:
        return self.curse is not None and self.curse.stage == "rage"

    @property
    def conditions(self) -> list[str]:
        return [effect.name for effect in self.effects]

    @property
    def helpless(self) -> bool:
        return not self.creature.health.standing or bool(conditions.out(self.conditions))

    @property
    def plight(self) -> str:
        """Why it is helpless, such as "down" or "asleep". Empty if it isn't."""
        if not self.creature.health.standing:
            return "dead" if self.creature.dead else "down"
        return (conditions.out(self.conditions) or "").lower()

    @property
    def out_cold(self) -> bool:
        return not self.creature.health.standing or conditions.unconscious(self.conditions)

    def boost(self, figure: str) -> int:
        """What its conditions add to a figure, such as "ac", "morale" or "extra_hp"."""
        if not self.effects:
            return 0
        return conditions.stacked(getattr(effect, figure) for effect in self.effects)

    def base_score(self, ability: str) -> int:
        return getattr(self.sheet, ability) if self.sheet else AVERAGE

    def score(self, ability: str) -> int:
        changes = (e.ability_change for e in self.effects if e.ability == ability)
        return conditions.changed_score(self.base_score(ability), changes)

    def base_modifier(self, ability: str) -> int:
        typed = getattr(self.sheet, f"{ability}_modifier", None)
        return _or(typed, modifier(self.base_score(ability)))

    @cached_property
    def modifiers(self) -> dict[str, int]:
        modifiers = {name: self.base_modifier(name) for name in ABILITIES}
        for name in {effect.ability for effect in self.effects if effect.ability}:
            usual, score = modifiers[name], self.base_score(name)
            modifiers[name] = conditions.changed_modifier(usual, score, self.score(name))
        return modifiers

    @property
    def carried(self) -> list[Item]:
        return [item for item in self.items if not item.place]

    @property
    def wears_armour(self) -> bool:
        return self.creature.kind not in (Creature.Kind.MONSTER, Creature.Kind.PET)

    @property
    def protection(self) -> wearing.Protection:
        return _protection(self.items) if self.items and self.wears_armour else wearing.UNPROTECTED

    @property
    def natural_ac(self) -> int:
        if not self.wears_armour:
            return monsters.DEFAULT_AC
        return self.protection.armour_class(self.modifiers["dexterity"])

    @property
    def ac(self) -> int:
        return self._ac_with("least_ac") if self.effects else self._own_ac

    @property
    def missile_ac(self) -> int:
        return max(self.ac, self._ac_with("least_missile_ac"))

    @property
    def shield_ac(self) -> int:
        """How much worse its AC would be if its shield were ignored (F3)."""
        if self.beast or not (shield := self.protection.shield):
            return 0
        floors = (effect.least_ac for effect in self.effects)
        without = conditions.raised(self._own_ac - wearing.protects(shield), floors)
        return max(0, self.ac - self.boost("ac") - without)

    def _ac_with(self, floor: str) -> int:
        floors = (getattr(effect, floor) for effect in self.effects)
        return conditions.raised(self._own_ac, floors) + self.boost("ac")

    @property
    def _own_ac(self) -> int:
        if self.beast:
            return int(self.beast.ac)
        if self.creature.ac is None:
            return self.natural_ac
        nimbler: int = (
            self.modifiers["dexterity"] - self.base_modifier("dexterity") if self.effects else 0
        )
        return int(self.creature.ac) + nimbler

    @property
    def natural_attack_bonus(self) -> int:
        if self.sheet:
            return adventurer.attack_bonus(self.class_, self.sheet.level, self.house)
        return self.hit_dice.attack_bonus

    @property
    def attack_bonus(self) -> int:
        own = _or(self.creature.attack_bonus, self.natural_attack_bonus)
        return (self.beast.attack_bonus if self.beast else own) + self.boost("attack")

    @property
    def natural_saves(self) -> dict[str, int]:
        saves = self.class_.saves(self.sheet.level) if self.sheet else self.hit_dice.saves
        return dict(zip(SAVES, saves, strict=True))

    @property
    def saves(self) -> dict[str, int]:
        return {
            name: _or(getattr(self.creature, f"save_{name}"), natural)
            for name, natural in self.natural_saves.items()
        }

    def save_bonus(self, against: str) -> int:
        wisdom = checks.save_bonus(against, self.modifiers["wisdom"])
        return wisdom + self.protection.saves + self.boost("saves")

    def chance_to_save(self, against: str, bonus: int = 0) -> Fraction:
        return odds.save(self.saves[against], self.save_bonus(against) + bonus)

    @property
    def morale(self) -> int:
        return _or(self.creature.morale, monsters.DEFAULT_MORALE)

    @property
    def morale_now(self) -> int:
        return conditions.changed_morale(self.morale, self.boost("morale"))

    @property
    def next_level_xp(self) -> int | None:
        if not self.sheet:
            return None
        typed = self.sheet.next_level_xp
        return self.class_.xp_for(self.sheet.level + 1) if typed is None else typed

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        weapons = self._own_weapons()
        for effect in self.effects:
            if effect.extra_damage:
                weapons = tuple(each.with_extra_damage(effect.extra_damage) for each in weapons)
        return weapons

    def _own_weapons(self) -> tuple[Weapon, ...]:
        figures = (self.attack_bonus, self.boost("damage"), self.house)
        if self.beast and (bites := of_a_monster(self.beast.attacks, *figures, (), True)):
            return bites
        as_magic = not self.wears_armour and strikes_as_magic(self.defences, self.level)
        natural = of_a_monster(self.creature.attacks, *figures, self.special_attacks, as_magic)
        if natural and not (self.items or self.sheet):
            return natural
        wielder = carried_weapons.Wielder(*figures, self.missile_bonus, self.modifiers)
        work_out = _remembered_attacks if self.items else _attacks
        return work_out(
            self.items, natural, wielder, self.has(ClassFeature.BACKSTAB), bool(self.sheet)
        )

    @cached_property
    def load(self) -> loads.Load | None:
        """None where it isn't counted: by the table, or for a monster or a plain pet."""
        if self.house.load == "off" or not (self.wears_armour or self.creature.carries):
            return None
        return self.load_with([item.gear for item in self.carried])

    def load_with(self, things: list[Gear]) -> loads.Load | None:
        if self.creature.carries:
            feet = loads.read_feet(self.creature.move, self.house) or loads.BEASTS_FEET
            return loads.of_a_beast(things, self.creature.carries, feet, self.house)
        return loads.of_a_person(things, self.score("strength"), self.house)

    @property
    def moves_by_load(self) -> bool:
        """A typed move overrides a person's load. For a beast of burden, it is its full speed."""
        is_typed = self.creature.move and not self.creature.carries
        return not (self.beast or is_typed or self.load is None)

    @property
    def feet(self) -> int | None:
        """In a turn."""
        if self.beast:
            return int(self.beast.move) * loads.ROUNDS_PACE
        if self.load and self.moves_by_load:
            return self.load.feet
        if self.creature.is_monster:
            return monster_speeds.feet_a_turn(self.creature.move)
        return loads.read_feet(self.creature.move, self.house)

    @property
    def grappling_dice(self) -> Expression:
        if self.sheet:
            return grappling.class_dice(self.sheet.hit_die or self.class_.hit_die, self.level)
        return self.hit_dice.hit_points

    def wrestler(self, name: str) -> grappling.Wrestler:
        strength, dexterity = self.modifiers["strength"], self.modifiers["dexterity"]
        return grappling.Wrestler(name, self.grappling_dice, strength, dexterity)

    @property
    def _traits_in_a_fight(self) -> tuple[Trait, ...]:
        """A creature with no sheet has only its name to go by."""
        named = None if self.sheet else shipped_ancestry_named(self.creature.name)
        return (named or self).traits

    @property
    def shoots_on_the_move(self) -> bool:
        """With no penalty (P6)."""
        return any(trait.shoots_on_the_move for trait in self._traits_in_a_fight)

    @property
    def special_attacks(self) -> tuple[SpecialAttack, ...]:
        stored = self.creature.special_attacks
        return _special_attacks(json.dumps(stored)) if stored and not self.beast else ()

    @property
    def defences(self) -> Defences:
        """Its own, its people's (K4), and a lycanthrope's in beast form (F2)."""
        own = read_defences(self.creature.defences) if self.creature.defences else NO_DEFENCES
        more = threats.of_immunities(n for t in self._traits_in_a_fight for n in t.immunities)
        if self.beast:
            more.append(Threat.PLAIN_WEAPONS)
        return own.also_immune_to(more) if more else own

    @property
    def undead(self) -> bool:
        return self.creature.is_monster and is_undead(self.creature.name, self.creature.special)

    @property
    def weak(self) -> bool:
        """Of 1 HD or less (P9)."""
        return self.level == 1 if self.sheet else self.hit_dice.weak

    @property
    def attacks_on_the_weak(self) -> int:
        if not self.sheet:
            return self.level
        cleaves = self.has(ClassFeature.CLEAVING) or self.sheet.cleaves
        return adventurer.attacks_on_the_weak(self.level, cleaves=cleaves)


@memo
def _protection(items: list[Item]) -> wearing.Protection:
    return wearing.protection([item for item in items if not item.place])


def _attacks(
    items: list[Item],
    natural: tuple[Weapon, ...],
    wielder: carried_weapons.Wielder,
    backstabs: bool,
    has_fists: bool,
) -> tuple[Weapon, ...]:
    carried = [item for item in items if not item.place]
    return carried_weapons.attacks(
        natural, carried, wielder, backstabs=backstabs, has_fists=has_fists
    )


_remembered_attacks = memo(_attacks)


def _or(typed: int | None, natural: int) -> int:
    return natural if typed is None else typed


def load(creatures: Iterable[Creature], campaign: Campaign) -> list[Stats]:
    """At most six queries, however many creatures there are."""
    creatures, snapshot, house = list(creatures), campaign.snapshot, campaign.house
    ids = [creature.pk for creature in creatures]
    friends = [creature.pk for creature in creatures if not creature.is_monster]
    items, effects = defaultdict(list), defaultdict(list)
    for item in snapshot.filter(Item, owner__in=ids):
        items[item.owner_id].append(item)
    for effect in snapshot.filter(Effect, creature__in=ids):
        effects[effect.creature_id].append(effect)
    curses = {curse.creature_id: curse for curse in snapshot.filter(Curse)}
    sheets = {each.creature_id: each for each in snapshot.filter(Adventurer, creature__in=friends)}
    origins = class_list.of_sheets(sheets.values(), campaign)
    return [
        Stats(
            c,
            house,
            items[c.pk],
            effects[c.pk],
            curses.get(c.pk),
            sheets.get(c.pk),
            *origins.get(c.pk, (NO_CLASS, ())),
        )
        for c in creatures
    ]


def load_one(creature: Creature, campaign: Campaign) -> Stats:
    return load([creature], campaign)[0]
