import secrets
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.models.base import Tracked
from campaigns.models.calendar import Timekeeping
from campaigns.snapshot.rows import Snapshot
from rules import exploring, sequences
from rules.house_rules import HouseRules

SWITCHES = tuple(field.name for field in fields(HouseRules))
WAYS_OF_CASTING = {"words": "Magic Words", "slots": "Spell slots", "dice": "Magic dice"}
# Equal rules are then one object, which `@memo` compares at a glance.
_house_rules = lru_cache(maxsize=256)(HouseRules)


def new_join_code() -> str:
    return secrets.token_urlsafe(16)


def _switch(label: str, choices: dict[str, str], explanation: str) -> Any:
    default = next(iter(choices))
    return models.CharField(
        label, max_length=12, choices=choices, default=default, help_text=explanation
    )


class Campaign(Timekeeping, Tracked):
    name = models.CharField(max_length=80)
    join_code = models.CharField(max_length=32, unique=True, default=new_join_code, editable=False)
    # A solo game has one seat and no GM. In a forgiving one, that player may undo rolls.
    solo = models.BooleanField(default=False, editable=False)
    forgiving = models.BooleanField(default=False, editable=False)

    # Apart, so that a secret doesn't even make a phone refresh.
    gm_revision = models.PositiveBigIntegerField(default=0, editable=False)
    player_revision = models.PositiveBigIntegerField(default=0, editable=False)

    open_odds = models.BooleanField(
        "players see their chance to hit",
        default=False,
        help_text="It gives a monster's armour class away.",
    )
    triggers = models.TextField("what forces a lycanthrope's change", blank=True)

    sequence = models.CharField(
        "A round goes",
        max_length=12,
        choices=sequences.choices,
        default="phases",
        help_text="A fight keeps the sequence it started with.",
    )
    side_initiative = _switch(
        "Sides roll initiative",
        {"fight": "Once a fight", "round": "Every round"},
        "Where everyone has a turn of their own, it is rolled once.",
    )
    missile_ability = _switch(
        "Missile attacks add",
        {"dexterity": "DEX", "wisdom": "WIS"},
        "The modifier added to a character's shots.",
    )
    naturals = _switch(
        "A natural 1 and 20",
        {"plain": "Miss and hit", "dramatic": "Mishap and double damage"},
        "A 1 always misses and a 20 always hits.",
    )
    routines = _switch(
        "Monsters attack with",
        {"one": "One roll a round", "all": "Every listed attack"},
        "With one roll, the deadliest attack is offered first.",
    )
    armour_class = _switch(
        "Armour class is shown",
        {"both": "Both ways: 5 [14]", "descending": "Descending: 5", "ascending": "Ascending: 14"},
        "Only the display changes.",
    )
    attack_bonus = _switch(
        "Characters' attack bonus",
        {"class": "By class and level", "zero": "0 until edited"},
        "Any sheet can override it.",
    )
    at_zero = _switch(
        "A player character at 0 HP",
        {"dies": "Dies", "bleeds": "Bleeds out, then the Black Gates"},
        "One who bleeds loses 1 HP a round, and draws the Last Breath at -5.",
    )
    stray_shots = _switch(
        "Shooting into melee endangers a friend",
        {"miss": "On every miss", "natural-1": "Only on a natural 1", "never": "Never"},
        "On every miss, the roll is checked against the friend's AC. A natural 1 simply hits.",
    )
    shields = _switch(
        "Sundering shields",
        {"off": "Off", "sunder": "On: lose the shield, take 1d12 less"},
        "After a blow lands, the offer appears on that player's phone.",
    )
    curse_row = _switch(
        "Lycanthropy's chart goes by",
        {"level": "Character level", "cursed": "Levels with the curse"},
        "Either way, control lasts as many rounds as the character's level.",
    )
    arcane_casting = _switch(
        "Magic-Users and Elves cast by",
        WAYS_OF_CASTING,
        "One caster can go another way, from their Magic tab. Switching loses nothing.",
    )
    slots_filled = _switch(
        "Spell slots are filled",
        {"rest": "After a rest, by memorising", "cast": "When a spell is cast"},
        "It goes for clerics too.",
    )
    load = _switch(
        "Load is counted",
        {"weight": "By weight", "slots": "By slots", "off": "Not at all"},
        "It sets how fast each character moves. A sheet can override that.",
    )
    ancestry = _switch(
        "Ancestry and class",
        {"together": "Dwarf, Elf and Halfling are classes", "apart": "Are picked apart"},
        "It changes how new characters are made.",
    )
    strength_damage = _switch(
        "STR adds to melee damage",
        {"yes": "Yes", "no": "No"},
        "Either way, it adds to the attack roll.",
    )
    rests_and_rations = _switch(
        "Hourly rest and rations",
        {"on": "On", "off": "Off"},
        "In a dungeon the party rests one turn in six. A night away from safety costs a ration.",
    )

    timers = ("last_check", "last_rest")
    writing = ("triggers",)

    # Set for the length of an action, and on the campaign that pages share.
    kept_snapshot: Snapshot | None = None
    # For the length of an action: the campaign that pages share, if they are up to date.
    on_pages: "Campaign | None" = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def snapshot(self) -> Snapshot:
        """The quick way to read its rows. See `campaigns.snapshot`."""
        return self.kept_snapshot or Snapshot(self.pk)

    @property
    def house(self) -> HouseRules:
        return _house_rules(*attrgetter(*SWITCHES)(self))

    @property
    def rests_hourly(self) -> bool:
        return exploring.rests_hourly(self.place, self.house)

    def watch_now(self, *, asleep: bool) -> exploring.Watch:
        """Checks come at their own interval while the party sleeps in a dungeon (E2)."""
        return self.sleeping_watch if asleep and self.rests_hourly else self.watch()
