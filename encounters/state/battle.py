"""From a fight's rows to the fighters, squads and deeds that the rules read."""

from dataclasses import asdict, fields
from typing import Any

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from encounters import models
from encounters.state.fates import SLAIN, Removed
from rules import conditions
from rules.combat.battle import BattleSpell, Fighter, Save
from rules.combat.declarations import DeclaredAction, Intent, Squad
from rules.combat.deeds import Deed
from rules.combat.now_line import KINDS
from rules.effects import read_effects
from rules.health import Health
from sheets.models import Creature
from sheets.stats import Stats
from spellbooks import rulings
from spellbooks.models import Casting

UNDECLARED = Intent()
_INTENT = {field.name for field in fields(Intent)}


def read_intent(stored: dict[str, Any] | None) -> Intent:
    if not stored:
        return UNDECLARED
    known = {name: value for name, value in stored.items() if name in _INTENT}
    known["action"] = DeclaredAction(known.get("action", ""))
    known["targets"] = tuple(known.get("targets", ()))
    return Intent(**known)


def store_intent(intent: Intent) -> dict[str, Any]:
    return asdict(intent) | {"action": intent.action.value, "targets": list(intent.targets)}


@memo
def as_fighter(who: Stats, place: models.Combatant, group: models.Group) -> Fighter:
    """An action may wound it, since the same blow then changes its row. A page must copy it."""
    creature = who.creature
    fighter = Fighter(
        id=creature.pk,
        name=str(creature),
        side=group.side_id,
        group=group.pk,
        health=creature.health,
        ac=who.ac,
        weapons=who.weapons,
        player_character=creature.kind == Creature.Kind.CHARACTER,
        morale=who.morale_now,
        weak=who.weak,
        attacks_on_the_weak=who.attacks_on_the_weak,
        shoots_on_the_move=who.shoots_on_the_move,
        undead=who.undead,
        hidden=creature.hidden,
        keeps_back=creature.keeps_back,
        shield=who.shield_ac,
        raging=who.raging,
        delayed=place.turns_lost > 0,
        mute=who.beast is not None,
        bleeding_since=creature.bleeding_since,
        unloaded=place.unloaded,
        earlier_losses=group.earlier_losses,
        level=who.level,
        number=creature.number,
        special_attacks=tuple(each for each in who.special_attacks if each.declared),
        special_uses=creature.special_uses,
        defences=who.defences,
    )
    if names := who.conditions:
        fighter.conditions = tuple(names)
        fighter.clung_to_by = tuple(e.clinger_id for e in who.effects if e.clinger_id)
        fighter.missile_ac, fighter.extra_hp = who.missile_ac, who.boost("extra_hp")
        fighter.out = conditions.out(names) is not None
        fighter.delayed |= conditions.delayed(names)
        fighter.gone = conditions.gone(names)
        fighter.mute |= conditions.cannot_cast(names) is not None
        fighter.prone = conditions.PRONE in names
        fighter.mends = any(effect.heals and effect.each_round for effect in who.effects)
        if conditions.can_struggle(names):
            fighter.held_by = tuple(pk for effect in who.effects for pk in effect.held_by)
    return fighter


def as_removed_fighter(removed: Removed) -> Fighter:
    """Only as much of it as morale and the choice of a new target need."""
    creature, fate = removed.who.creature, removed.fate
    return Fighter(
        id=creature.pk,
        name=str(creature),
        side=removed.side.pk,
        group=removed.group.pk,
        health=Health(1, 1, dead=fate == SLAIN),
        ac=0,
        weapons=(),
        out=bool(fate),
        earlier_losses=removed.group.earlier_losses,
    )


@memo
def as_squads(group: models.Group, places: list[models.Combatant]) -> list[Squad]:
    """The group's own declaration, and each that some of its members have made apart."""
    sharing: dict[Intent | None, list[int]] = {}
    for place in places:
        own = read_intent(place.intent) if place.intent else None
        sharing.setdefault(own, []).append(place.creature_id)
    return [
        Squad(group.pk, tuple(ids), own, leader=ids[0])
        if own
        else Squad(group.pk, tuple(ids), read_intent(group.intent))
        for own, ids in sharing.items()
    ]


def as_spell(casting: Casting, campaign: Campaign) -> BattleSpell:
    effects, offered = rulings.effects_of(casting, campaign)
    begun = casting.state == Casting.State.BEGUN
    return BattleSpell(
        casting.pk,
        casting.creature_id,
        begun,
        effects,
        tuple(casting.targets),
        aimed_by_gm=casting.aimed_by_gm,
        offered=offered,
        steady=casting.steady,
        slow=casting.slow and not (begun and casting.due_at < campaign.clock),
    )


def as_save(row: models.DueSave, source: Stats | None) -> Save:
    level = source.level if source else 1
    return Save(
        row.pk, row.name, read_effects(row.effects), row.source_id, level, tuple(row.victims)
    )


def as_deed(row: models.Deed) -> Deed:
    pairs = tuple((attacker, target) for attacker, target in row.pairs)
    return Deed(row.round, KINDS[row.kind], tuple(row.who), pairs, row.skipped)
