from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from campaigns.log import lines
from campaigns.models import GameRow, Member
from rules import armour, health
from rules.abilities import ABILITIES, short
from rules.checks import SAVES
from rules.defences import Threat
from rules.time import Moment
from sheets import validators
from sheets.icons import ICONS
from sheets.models.portrait import Portrait
from sheets.validators import between

SAVE_FIELDS = tuple(f"save_{name}" for name in SAVES)
THREATS = {threat.value: threat.capitalize() for threat in Threat}
MOST_XP = 9_999_999
UNSEEN = models.Q(hidden=True) | models.Q(met=False)


def override(label: str, low: int, high: int) -> Any:
    """A figure that is worked out unless someone has typed one."""
    return models.SmallIntegerField(label, null=True, blank=True, validators=between(low, high))


def icon_choices() -> dict[str, str]:
    """A function, so that a new icon needs no migration."""
    return {key: icon.label for key, icon in ICONS.items()}


class Statistics(models.Model):
    """The figures of a stat block, shared by creatures and bestiary entries."""

    name = models.CharField(max_length=60)
    hit_dice = models.CharField(
        "Hit Dice", max_length=16, default="1", validators=[validators.hit_dice]
    )
    ac = override("AC (ascending)", armour.LOWEST, armour.HIGHEST)
    attack_bonus = override("attack bonus", -20, 40)
    attacks = models.CharField(max_length=1000, blank=True, validators=[validators.attacks])
    morale = override("morale", 2, 12)
    move = models.CharField(max_length=120, blank=True)
    special = models.TextField(blank=True)
    special_attacks = models.JSONField(
        default=list, blank=True, validators=[validators.special_attacks]
    )
    defences = models.JSONField(default=dict, blank=True, validators=[validators.defences])
    xp = models.IntegerField(
        "XP",
        null=True,
        blank=True,
        validators=between(0, MOST_XP),
        help_text="For beating it. Empty: by its Hit Dice.",
    )
    appearing = models.CharField("number appearing", max_length=60, blank=True)
    treasure = models.CharField(max_length=120, blank=True)
    unsure = models.JSONField(
        default=list,
        blank=True,
        validators=[validators.unsure],
        help_text="The figures that rest on a guess.",
    )
    save_death = override("Death", 1, 30)
    save_wands = override("Wands", 1, 30)
    save_paralysis = override("Paralysis", 1, 30)
    save_breath = override("Breath", 1, 30)
    save_spells = override("Spells", 1, 30)

    icon = models.CharField(
        max_length=24,
        blank=True,
        choices=icon_choices,
        help_text="Empty: one that suits its class or its name.",
    )
    portrait = models.ForeignKey(Portrait, models.PROTECT, null=True, blank=True, editable=False)

    class Meta:
        abstract = True


class Creature(Statistics, GameRow):
    """Anything with hit points. A sheet extends this row, and a fight only points at it."""

    class Kind(models.TextChoices):
        CHARACTER = "character"
        HIRELING = "hireling"
        PET = "pet"
        MONSTER = "monster"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MONSTER)
    number = models.PositiveIntegerField(
        null=True, blank=True, help_text="Among those of its name."
    )
    hp = models.SmallIntegerField("HP", validators=between(health.BLACK_GATES, health.MOST))
    max_hp = models.SmallIntegerField("maximum HP", validators=between(1, health.MOST))
    dead = models.BooleanField(default=False)
    bleeding_since = models.PositiveBigIntegerField(null=True, editable=False)
    died_at = models.BigIntegerField(null=True, editable=False)
    short_xp = models.IntegerField(
        "XP, on a short sheet", default=0, validators=between(0, 99_999_999)
    )

    # How often it has used each breath or gaze since it last rested.
    special_uses = models.JSONField(default=dict, editable=False)

    hidden = models.BooleanField(default=False, help_text="From players. For monsters only.")
    met = models.BooleanField(default=True, help_text="Off while its fight is only prepared.")

    player = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")
    lent_to = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")
    away = models.BooleanField("away tonight", default=False)
    keeps_back = models.BooleanField(
        "keeps to the back",
        default=False,
        help_text="While the front rank stands, a charge neither sends them in nor aims at them.",
    )
    share = models.CharField("share of the spoils", max_length=16, default="1", editable=False)
    carries = models.IntegerField(
        "carries, in coins",
        null=True,
        blank=True,
        validators=between(1, 99_999),
        help_text="For a beast of burden, at full speed. It carries twice that at half speed.",
    )
    waiting = models.BooleanField("joins at the next rest", default=False)

    notes = models.TextField(blank=True)
    gm_notes = models.TextField("GM's notes", blank=True)

    inseparable = (("hp", "max_hp", "dead", "bleeding_since", "died_at"), ("away", "waiting"))
    timers = ("bleeding_since",)
    writing = ("notes", "gm_notes", "special")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "kind"], name="creatures_by_kind"),
            models.Index(fields=["campaign"], condition=UNSEEN, name="unseen_creatures"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(max_hp__gte=1, hp__gte=health.BLACK_GATES),
                name="hit_points_in_range",
            ),
            models.CheckConstraint(
                condition=models.Q(kind="monster") | models.Q(hidden=False, met=True),
                name="only_monsters_hide",
                violation_error_message="Only a monster can be hidden or not yet met.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    def clean(self) -> None:
        if self.hp is not None and self.max_hp is not None and self.hp > self.max_hp:
            raise ValidationError({"hp": f"That is more than the maximum, {self.max_hp}."})

    @property
    def secret(self) -> bool:
        return self.hidden or not self.met

    @property
    def is_monster(self) -> bool:
        return self.kind == self.Kind.MONSTER

    @property
    def health(self) -> health.Health:
        return health.Health(self.hp, self.max_hp, self.dead)

    @property
    def named(self) -> lines.Span:
        """Its name for the log, which players can't read while it is hidden."""
        return lines.name(str(self), self.ref, hidden=self.secret)


class Wound(GameRow):
    """Damage taken. Prompts such as a caster's save are worked out from these."""

    class Kind(models.TextChoices):
        MELEE = "melee"
        MISSILE = "missile"
        MAGIC = "magic", "Magic, poison or the like"
        OTHER = "other"

    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    amount = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.OTHER)
    threat = models.CharField(max_length=20, blank=True, choices=THREATS)
    hp_before = models.SmallIntegerField("HP before")
    hp_after = models.SmallIntegerField("HP after")
    # Wounds of one action share a batch. A settled one can't be worked out again.
    batch = models.PositiveBigIntegerField(default=0, editable=False)
    shielded = models.BooleanField("could be taken on a shield", default=False)
    settled = models.BooleanField(default=False)
    clock = models.PositiveBigIntegerField()
    step = models.JSONField(null=True, editable=False)

    class Meta:
        indexes = [models.Index(fields=["creature", "clock"], name="wounds_by_round")]

    def __str__(self) -> str:
        return f"{self.amount} damage to {self.creature}"

    @property
    def secret(self) -> bool:
        return self.creature.secret


class Effect(GameRow):
    creature = models.ForeignKey(Creature, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=40)
    ends_at = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="On the campaign's clock. Empty: until removed."
    )
    ends_step = models.JSONField(default=list, editable=False)
    counts_rounds = models.BooleanField(default=False, editable=False)

    ability = models.CharField(max_length=12, blank=True, choices={a: short(a) for a in ABILITIES})
    ability_change = override("by", -20, 20)
    ac = override("better AC", -20, 20)
    attack = override("to hit", -20, 20)
    damage = override("damage", -20, 20)
    saves = override("saves", -20, 20)
    morale = override("morale", -20, 20)
    least_ac = override("AC at least (ascending)", 0, armour.HIGHEST)
    least_missile_ac = override("AC at least, against missiles", 0, armour.HIGHEST)
    extra_damage = models.CharField(max_length=80, blank=True, validators=[validators.dice])
    extra_hp = override("extra HP, lost first", 0, health.MOST)
    light = models.BooleanField("gives light", default=False)
    # Only for one that magic began, and that magic can dispel.
    caster_level = override("cast at level", 1, 99)
    each_round = models.CharField(
        "HP each round", max_length=80, blank=True, validators=[validators.dice]
    )
    # Who is doing the holding, for a hold that can be broken.
    held_by = models.JSONField(default=list, editable=False)
    # The monster that must hang on for it to last.
    clinger = models.ForeignKey(
        Creature, models.RESTRICT, null=True, editable=False, related_name="+"
    )
    fatal = models.BooleanField("kills when it runs out", default=False)
    threat = models.CharField("resisted as", max_length=20, blank=True, choices=THREATS)
    heals = models.BooleanField(default=False, help_text="Otherwise those HP are lost.")

    timers = ("ends_at",)

    class Meta:
        verbose_name = "condition"

    def __str__(self) -> str:
        return f"{self.name} on {self.creature}"

    @property
    def secret(self) -> bool:
        return self.creature.secret

    @property
    def ends(self) -> Moment | None:
        return None if self.ends_at is None else Moment(self.ends_at, tuple(self.ends_step))
