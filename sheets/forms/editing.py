"""The sheet's editors: one for each card."""

import json
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.act import Stale
from campaigns.forms.base import EditForm
from campaigns.forms.fields import Text, like
from campaigns.models import Member
from rules.abilities import ABILITIES, modifier, short
from rules.experience import monster_xp
from sheets import class_list
from sheets.actions.edits import SHEET_FIELDS
from sheets.forms import fields, origins
from sheets.forms.special import SpecialForms
from sheets.models import Adventurer, Creature
from sheets.models.creature import SAVE_FIELDS
from sheets.stats import Stats

MODIFIERS = tuple(f"{ability}_modifier" for ability in ABILITIES)


class PartForm(EditForm):
    """Edits the fields named in `rows`, of those that this creature has."""

    title: str

    def __init__(self, data: Any, who: Stats, me: Member) -> None:
        names = [name for row in self.rows for name in row.split() if self.has(name, who, me)]
        current = {n: getattr(who.sheet if n in SHEET_FIELDS else who.creature, n) for n in names}
        if "ac" in current:
            current["ac"] = fields.show_ac(current["ac"], who.house)
        super().__init__(data, current)
        self.fields |= {name: self._field(name, who, me) for name in names}
        self.hint(
            ac=fields.show_ac(who.natural_ac, who.house),
            attack_bonus=f"{who.natural_attack_bonus:+}",
            morale=who.morale,
            move="by load" if who.load and not who.creature.carries else None,
            **{f"save_{name}": target for name, target in who.natural_saves.items()},
            **{f"{name}_modifier": f"{modifier(who.base_score(name)):+}" for name in ABILITIES},
        )
        if sheet := who.sheet:
            self.hint(
                hit_die=who.class_.hit_die,
                next_level_xp=who.class_.xp_for(sheet.level + 1),
                xp_bonus=f"{who.natural_xp_bonus:+}",
                missile_bonus=f"{who.natural_missile_bonus:+}",
            )

    @property
    def figures_shown(self) -> set[str]:
        """By the names that `unsure` knows them by."""
        return {"saves" if name in SAVE_FIELDS else name for name in self.fields}

    @staticmethod
    def has(name: str, who: Stats, me: Member) -> bool:
        if name == "dead":
            return me.is_gm
        if name == "cleaves":
            return me.is_gm and who.sheet is not None
        if name == "carries":
            return who.creature.kind == Creature.Kind.PET
        if name == "hit_dice":
            return who.sheet is None
        if name == "morale":
            return who.sheet is None or who.creature.kind == Creature.Kind.HIRELING
        return who.sheet is not None or name not in SHEET_FIELDS

    @staticmethod
    def _field(name: str, who: Stats, me: Member) -> Any:
        match name:
            case "ac":
                return fields.armour_class(who.house)
            case "hit_dice":
                return fields.hit_dice()
            case "attacks":
                return fields.TypedAttacks(who.creature.attacks)
            case "special":
                return Text(3, label="Special abilities")
            case "character_class":
                offered = class_list.offered_classes(me.campaign)
                if who.class_.key and who.class_ not in offered:
                    offered.append(replace(who.class_, name=f"{who.class_.name} (as now)"))
                return origins.one_of(offered, "Class")
            case "ancestry":
                return origins.ancestry_box()
        if name in MODIFIERS:
            return like(Adventurer, name, label=f"{name[:3].upper()} modifier")
        return like(Adventurer if name in SHEET_FIELDS else Creature, name)


class WhoForm(PartForm):
    title = "Who"
    rows = (
        "name",
        "character_class title",
        "ancestry alignment",
        "languages",
        "hit_dice morale",
        "special",
    )


class HitPointsCardForm(PartForm):
    title = "Hit points and armour class"
    rows = ("hp max_hp ac", "move carries", "dead")

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["hp"] != data["seen"].get("hp") and data["hp"] > data["max_hp"]:
            self.add_error(
                "hp", f"That is more than the maximum, {data['max_hp']}. Raise that too."
            )


class AttacksForm(PartForm):
    title = "Attacks"
    rows = ("attack_bonus missile_bonus", "attacks", "cleaves")

    def __init__(self, data: Any, who: Stats, me: Member) -> None:
        super().__init__(data, who, me)
        if who.natural_missile_bonus:
            follow = f"Leave it empty for the {who.natural_missile_bonus:+} of their traits."
            self.fields["missile_bonus"].help_text = follow


class SavesForm(PartForm):
    title = "Saves"
    rows = (" ".join(SAVE_FIELDS),)


class AbilitiesForm(PartForm):
    title = "Abilities"
    rows = (" ".join(ABILITIES), " ".join(MODIFIERS))


class ExperienceForm(PartForm):
    title = "Level and experience"
    rows = ("level xp", "next_level_xp xp_bonus", "hit_die")

    def __init__(self, data: Any, who: Stats, me: Member) -> None:
        super().__init__(data, who, me)
        if primes := who.class_.prime_requisites.abilities:
            listed = " and ".join(f"{short(name)} {who.base_score(name)}" for name in primes)
            by_the_book = f"By the book, {who.natural_xp_bonus:+}% for {listed}."
            self.fields["xp_bonus"].help_text = f"{by_the_book} Leave it empty to follow that."


PARTS: dict[str, type[PartForm]] = {
    "who": WhoForm,
    "hit-points": HitPointsCardForm,
    "attacks": AttacksForm,
    "saves": SavesForm,
    "abilities": AbilitiesForm,
    "experience": ExperienceForm,
}


class MonsterSpecialForm(EditForm):
    """What only a monster has: special attacks, defences, and what beating it is worth."""

    xp = like(Creature, "xp")
    appearing = like(Creature, "appearing", label="Appearing")
    treasure = like(Creature, "treasure")
    rows = ("xp appearing treasure",)
    figures_shown = frozenset({"special_attacks", "defences", "xp", "appearing", "treasure"})

    def __init__(self, data: Any, who: Stats) -> None:
        current = {name: getattr(who.creature, name) for name in sorted(self.figures_shown)}
        super().__init__(data, current)
        self.attacks = who.creature.attacks
        self.special = SpecialForms(data, current | {"unsure": who.creature.unsure})
        self.typed: dict[str, Any] | None = None
        self.hint(xp=f"{monster_xp(who.hit_dice):,}")

    def is_valid(self) -> bool:
        self.typed = self.special.read(self.attacks)
        return super().is_valid() and self.typed is not None

    def edits(self) -> dict[str, Any]:
        edits, seen = super().edits(), self.cleaned_data["seen"]
        typed = {n: value for n, value in (self.typed or {}).items() if value != seen.get(n)}
        if any(self.current[name] not in (seen.get(name), typed[name]) for name in typed):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = json.dumps(seen | {name: self.current[name] for name in typed})
            raise Stale("Someone changed these while you were editing. Save again to use yours.")
        return edits | typed


class PlayingForm(EditForm):
    away = forms.BooleanField(label="Away tonight: left out of new fights", required=False)
    rows = ("player", "lent_to", "away")

    def __init__(self, data: Any, creature: Creature, me: Member) -> None:
        current = {"away": creature.away, "lent_to": creature.lent_to_id}
        super().__init__(data, current | ({"player": creature.player_id} if me.is_gm else {}))
        self.fields["lent_to"] = lent_to = fields.player(me, "Lent to", "Nobody")
        if me.is_gm:
            self.fields["player"] = fields.player(me, "Run by", "The GM")
        elif creature.player_id != me.pk:  # A borrower can only hand it back.
            lent_to.queryset = Member.objects.filter(pk=me.pk)
        else:
            lent_to.queryset = lent_to.queryset.exclude(pk=me.pk)  # type: ignore[union-attr]
