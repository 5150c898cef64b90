"""How sheets are carried in an export."""

from collections.abc import Callable
from typing import Any, get_args

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.campaign_and_log import lines
from campaigns.exports.catalogue import Character, declare
from campaigns.exports.field_shapes import by_type
from campaigns.models import Campaign, Member
from rules.barbarian import GearKind, StepKind
from rules.classes import LAST_HIT_DIE
from rules.damage_by_weapon import with_printed_bonus
from rules.lycanthropy import Aftermath
from sheets import access, price_list, stats, upgrades, validators
from sheets.barbarians import display as barbarian_cards
from sheets.barbarians.story import tale_of
from sheets.classes import exports as classes  # noqa: F401 (declares them)
from sheets.display import cards, packs, weapons
from sheets.display.skills import powers_card
from sheets.models import (
    Adventurer,
    Barbarian,
    Creature,
    Curse,
    Effect,
    Employment,
    Gates,
    Item,
    Light,
    OwnWare,
    Portrait,
    Resisted,
    Wound,
)
from sheets.pictures import exports as portraits

LEVEL = s.one_of([str(level) for level in range(1, LAST_HIT_DIE + 1)])
ROUNDS = s.between(0, 10_000)
GEAR = s.record(
    {"kind": s.one_of([k.value for k in GearKind]), "name": s.text, "rating": s.between(0, 6)}
)
DANGER = s.record({"name": s.text, "rating": s.between(1, 99), "combat": s.flag})
STEP = s.record(
    {
        "task": s.one_of([task.value for task in StepKind]),
        "amount": s.between(-999, 999),
        "danger": s.maybe(DANGER),
        "gear": s.maybe(GEAR),
    }
)
ATTACKS = by_type(Creature.field("attacks"))


def _attacks(value: Any, ids: s.Ids) -> Any:
    """An older file has “By weapon +3” without its bonus, but with the text that was pasted."""
    attacks, pasted = ATTACKS(value, ids), ids.row.get("gm_notes")
    if ids.leaving or ids.row.get("kind") != Creature.Kind.MONSTER or not isinstance(pasted, str):
        return attacks
    return ATTACKS(with_printed_bonus(attacks, pasted), ids)


def checked_by(validator: Callable[[Any], None]) -> s.Shape:
    """The shape of JSON that holds no ids."""

    def shape(value: Any, ids: s.Ids) -> Any:
        try:
            validator(value)
        except ValidationError as error:
            raise s.Misshapen(f"isn't allowed ({error.messages[0].rstrip('.')})") from None
        return value

    return shape


effects = checked_by(validators.effects)


def _later(clock: int, rounds: int) -> int:
    return max(clock + rounds, 0)


declare(
    Creature,
    shapes={
        "attacks": _attacks,
        "special_attacks": checked_by(validators.special_attacks),
        "defences": checked_by(validators.defences),
        "special_uses": checked_by(validators.counts_by_name),
        "unsure": checked_by(validators.unsure),
        "portrait_id": portraits.portrait_id,
    },
    stays_at_table=("away", "waiting"),
    on_the_clock={"bleeding_since": _later},
)
declare(Adventurer, shapes={"hit_die_rolls": s.map_of(LEVEL, s.number), "drained": s.numbers})
declare(Wound, shapes={"step": s.step, "batch": s.revision}, with_character=False)
declare(Resisted, shapes={"effects": effects, "batch": s.revision}, with_character=False)
# A copy of a character would otherwise earn XP for the same treasure again.
declare(Item, shapes={"effects": effects}, stays_at_table=("xp_due", "xp_in_doubt"))
declare(OwnWare, shapes={"effects": effects})
declare(Light, with_character=False)
declare(
    Employment,
    stays_at_table=("employer_id",),
    on_the_clock={"counted_from": lambda clock, rounds: clock + rounds},
)
declare(Gates, shapes={"last_breath": s.list_of(s.between(1, 6))})
declare(
    Effect,
    shapes={"ends_step": s.step, "held_by": s.list_of(s.id_of("sheets.creature"))},
    stays_at_table=("ends_step", "held_by", "clinger_id"),
    on_the_clock={"ends_at": _later},
)
declare(
    Curse,
    shapes={
        "change_plan": s.record(
            {
                "starts": s.number,
                "control": s.maybe(ROUNDS),
                "rage": ROUNDS,
                "aftermath": s.one_of(get_args(Aftermath)),
            }
        )
    },
    on_the_clock={"change_plan": lambda plan, by: plan | {"starts": plan["starts"] + by}},
)
declare(
    Barbarian,
    shapes={
        "gear": s.record(
            {"weapon": s.maybe(GEAR), "mount": s.maybe(GEAR), "items": s.list_of(GEAR)}
        ),
        "pending": s.record(
            {"steps": s.list_of(STEP), "offer": s.list_of(GEAR), "open_loot": s.flag}
        ),
        "recap": lines,
    },
)


def _party(me: Member) -> QuerySet[Any]:
    return access.party(me) if me.is_gm else access.run_by(me)


def _barbarians(me: Member) -> QuerySet[Any]:
    here = Barbarian.objects.filter(campaign=me.campaign_id).order_by("pk")
    return here if me.is_gm else here.filter(player=me)


def creatures(campaign: Campaign) -> None:
    rows = Creature.everything.filter(campaign=campaign)
    for who in stats.load(rows, campaign):
        cards.card(who, campaign.clock)
        cards.saves(who)
        packs.pack(who.items, who.house, price_list.of(campaign))
        weapons.rows(who)
        if who.curse or not who.creature.is_monster:
            powers_card(who, campaign)


def barbarians(campaign: Campaign) -> None:
    for barbarian in Barbarian.everything.filter(campaign=campaign):
        tale = tale_of(barbarian)
        barbarian_cards.card(barbarian)
        barbarian_cards.pack(tale)
        barbarian_cards.prompt(tale)
        tale.scene()


catalogue.characters |= {
    "sheet": Character(Creature, _party, "print-sheet", ~Q(kind=Creature.Kind.MONSTER)),
    "barbarian": Character(Barbarian, _barbarians, "print-barbarian"),
}
catalogue.shared_models[Portrait] = portraits.SHARED
catalogue.dry_run_checks += [creatures, barbarians]
catalogue.upgrades[3] += [upgrades.store_what_gear_is_for, upgrades.store_what_heals]
