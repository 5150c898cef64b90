"""A campaign's own spells, mishaps and dooms. Each stands in for any shipped one."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameRow
from rules import spell_slots
from rules.refusal import Refusal
from rules.spells import SPELLS, SpellDefinition
from rules.spells.definitions import check_level
from rules.spells.schools import DOOM, MISHAP
from sheets import validators
from sheets.validators import between

LONGEST_KEY = 60
LONGEST_NAME = 80
MOST_OTHER_USES = 9
# The columns that say what a spell is.
FIGURES = ("name", "school", "level", "range", "duration", "summary")
SCHOOLS = {key: school.name for key, school in SPELLS.schools.items()}


def readable_uses(uses: Any) -> None:
    if not isinstance(uses, list) or not all(map(_is_a_use, uses)):
        raise ValidationError(
            'This is a list of uses, such as [{"name": "Chill", "reversed": true, "effects": {}}].'
        )
    if len(uses) > MOST_OTHER_USES:
        raise ValidationError(f"A spell has {MOST_OTHER_USES} other uses at most.")
    for use in uses:
        validators.effects(use["effects"])


def _is_a_use(use: Any) -> bool:
    if not isinstance(use, dict) or use.keys() != {"name", "reversed", "effects"}:
        return False
    name = use["name"]
    is_named = isinstance(name, str) and 0 < len(name) <= LONGEST_NAME and "\0" not in name
    return is_named and isinstance(use["reversed"], bool)


def written(spell: SpellDefinition) -> dict[str, Any]:
    """As an `OwnSpell` stores it."""
    usual, *others = spell.uses
    return {name: getattr(spell, name) for name in FIGURES} | {
        "effects": usual.effects.written,
        "other_uses": [
            {"name": use.name, "reversed": use.is_reversed, "effects": use.effects.written}
            for use in others
        ],
    }


def _check_is_filled(row: GameRow, *names: str) -> None:
    """Validators pass over an empty value, even one of the wrong kind."""
    for name in names:
        empty = row.field(name).get_default()
        if not getattr(row, name) and getattr(row, name) != empty:
            raise ValidationError({name: f"For none, write {empty}."})


class OwnSpell(GameRow):
    """Once it is archived, it still serves the books and scrolls that have it."""

    key = models.SlugField(
        max_length=LONGEST_KEY,
        db_index=False,
        help_text="What books and scrolls store. A shipped one's key, such as “sleep”, takes "
        "its place.",
    )
    hidden = models.BooleanField(default=False, help_text="Not shown or offered to players.")
    name = models.CharField(max_length=LONGEST_NAME)
    school = models.CharField("list", max_length=LONGEST_KEY, choices=SPELLS.list_names)
    level = models.SmallIntegerField(default=1, validators=between(0, spell_slots.HIGHEST_SPELL))
    range = models.CharField(max_length=60, blank=True)
    duration = models.CharField(max_length=60, blank=True)
    summary = models.CharField("in a line", max_length=500, blank=True)
    effects = models.JSONField(default=dict, blank=True, validators=[validators.effects])
    other_uses = models.JSONField(default=list, blank=True, validators=[readable_uses])

    class Meta:
        verbose_name = "campaign's spell"
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key"],
                name="one_spell_to_a_key",
                violation_error_message="This campaign has one with that key, perhaps archived.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        _check_is_filled(self, "effects", "other_uses")
        try:
            check_level(self.school, self.level)
        except Refusal as refusal:
            raise ValidationError({"level": str(refusal)}) from None

    @property
    def secret(self) -> bool:
        return self.hidden

    @property
    def stands(self) -> bool:
        """An archived one gives way to the shipped one, if there is one."""
        return not (self.archived and self.key in SPELLS.by_key)

    @property
    def written(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*FIGURES, "effects", "other_uses")}


class OwnMisfortune(GameRow):
    """A mishap or a doom (M4)."""

    school = models.CharField(max_length=LONGEST_KEY, choices=SCHOOLS)
    kind = models.CharField(max_length=12, choices={MISHAP: "Mishap", DOOM: "Doom"})
    number = models.SmallIntegerField(validators=between(1, 6))
    text = models.CharField("what happens", max_length=500)
    effects = models.JSONField(default=dict, blank=True, validators=[validators.effects])

    class Meta:
        verbose_name = "mishap or doom"
        verbose_name_plural = "mishaps and dooms"
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "school", "kind", "number"],
                name="one_misfortune_to_a_number",
                violation_error_message="This campaign has replaced that one, perhaps archived.",
            )
        ]

    def __str__(self) -> str:
        return f"{SCHOOLS.get(self.school)} {self.kind} {self.number}"

    def clean(self) -> None:
        _check_is_filled(self, "effects")
        school = SPELLS.schools.get(self.school)
        shipped = school.misfortunes.get(self.kind) if school else None
        if shipped and self.number > len(shipped):
            raise ValidationError({"number": f"A school has {len(shipped)} {self.kind}s."})
