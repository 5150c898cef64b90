"""What spells and duels put on the "Now" list (P8, P12, D1, D5)."""

from collections.abc import Iterator

from rules.combat.battle import Battle, Spell, Squad
from rules.combat.tasks import ACTIONS, URGENT, Task, able, busy_with_magic, is_ready


def _squad_of(battle: Battle, pk: int) -> Squad:
    return next(squad for squad in battle.squads if pk in squad.members)


def beginnings(battle: Battle) -> Iterator[Task]:
    """A caster stays still, so one who has moved or got up this round waits for the next."""
    spent = battle.did("begin") | battle.did(*ACTIONS, "move", "stand", really=True)
    for spell in battle.spells:
        if (
            not spell.begun
            and spell.caster not in spent
            and is_ready(battle, battle.fighters[spell.caster])
        ):
            yield Task("begin", _squad_of(battle, spell.caster), (spell.caster,), subject=spell.id)


def blasts(battle: Battle) -> Iterator[Task]:
    for duel in battle.duels:
        if duel.blast in battle.fighters and duel.blast is not None:
            yield Task(
                "blast", _squad_of(battle, duel.blast), (duel.blast,), URGENT, subject=duel.id
            )


def in_the_air(battle: Battle) -> Iterator[Task]:
    """Saves, then duels, then spells. Each spell shows only the next thing in its way."""
    acted = battle.did(*ACTIONS, really=True)
    # Turn by turn, a counter is paid for with the next turn and not with this round's.
    taken = busy_with_magic(battle) | (acted if battle.phased else set())
    for spell in battle.spells:
        caster, squad = battle.fighters[spell.caster], _squad_of(battle, spell.caster)
        duel = next((each for each in battle.duels if each.spell == spell.id), None)
        who, counter = (caster.id,), None
        if not spell.begun and (
            battle.phased or caster.id in acted or not is_ready(battle, caster)
        ):
            continue
        if duel and duel.state == "locked":
            kind, tier, counter = "duel", 1, duel.counter
        elif not caster.fighting or caster.mute:
            kind, tier = "fizzle", 0
        elif caster.id in battle.hurt - battle.did("concentrate") and not (
            duel and duel.state == "over"
        ):
            kind, tier = "concentrate", 0
        elif counter := _countercaster(battle, spell, taken):
            kind, tier = "duel", 1
            taken.add(counter)
        else:
            kind, tier = "spell", 2
        if caster.id not in battle.did(kind):
            pairs = ((counter, caster.id),) if counter else ()
            yield Task(kind, squad, who, tier, pairs, spell.id)


def _countercaster(battle: Battle, spell: Spell, taken: set[int]) -> int | None:
    """Whoever gave up an action for this spell, or else the first who declared a counter."""
    caster = battle.fighters[spell.caster]
    if caster.id in battle.did("duel"):
        return None
    for duel in battle.duels:
        if duel.spell == spell.id:
            waiting = duel.state == "waiting" and battle.standing([duel.counter])
            return duel.counter if waiting else None
    for squad in battle.squads:
        intent = squad.intent
        if intent.action == "counter" and caster.id in (intent.targets or [caster.id]):
            for pk in able(battle, squad, taken):
                if battle.fighters[pk].side != caster.side and not battle.fighters[pk].mute:
                    return pk
    return None


def why_not_counter(battle: Battle, pk: int) -> str:
    fighter = battle.fighters.get(pk)
    if fighter is None or not fighter.able or fighter.mute:
        return "They are in no state to counter."
    if battle.phased and pk in battle.did(*ACTIONS, really=True) - battle.did("begin"):
        return "Only an action not yet carried out can be given up, and they have acted."
    return ""
