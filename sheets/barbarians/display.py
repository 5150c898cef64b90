"""A barbarian as pages show one: the sheet, the gear, and the question that is waiting."""

from fractions import Fraction
from typing import Any

from campaigns.models import Member
from rules import barbarian as rules
from rules.barbarian import Danger, Gear, GearKind, Outcome, StepKind, Token, Verb
from sheets.barbarians import access
from sheets.barbarians.story import FreePlay, Option, Tale
from sheets.icons import ICONS
from sheets.models import Barbarian
from sheets.pictures.display import of_icon

OUTCOMES = {Outcome.TRIUMPH: "Triumph", Outcome.VICTORY: "Hard-earned", Outcome.DEFEAT: "Defeat"}
USES = {
    GearKind.MOUNT: "Mount: room for 5 Items",
    GearKind.ARMOR: "Armor: cancels a Wound after each combat, but perils need a 6",
    GearKind.SHIELD: "Shield: shatters to cancel a Wound",
    GearKind.ARTIFACT: "Artifact: burn it for a Triumph in combat",
    GearKind.VALUABLES: "Valuables: to barter, bribe or hire",
    GearKind.ITEM: "Item: can be lost to avoid a Wound",
}
QUICK_RATINGS = (1, 2, 3, 4)


def card(barbarian: Barbarian) -> dict[str, Any]:
    """What anyone at the table may see."""
    sheet = barbarian.play_state.barbarian
    goal = sheet.next_level_at
    weapon = f"{sheet.weapon.name}, hits on {sheet.weapon_rating}+" if sheet.weapon else ""
    return {
        "id": barbarian.pk,
        "name": barbarian.name,
        "about": " · ".join(filter(None, [barbarian.gender, barbarian.looks])),
        "level": sheet.level,
        "experience": sheet.experience,
        "goal": goal,
        "progress": f"{sheet.experience}{f' of {goal}' if goal else ''} Experience",
        "dead": sheet.dead,
        "fate": barbarian.fate or "Dead",
        "meters": [
            _meter(Token.MIGHT, sheet.might, sheet.max_might),
            _meter(Token.LUCK, sheet.luck, rules.MAX_LUCK),
        ],
        "carries": [weapon or "Fists, hit on 6", *(g.name for g in _load(sheet) if g.rating == 0)],
        "fists": sheet.weapon is None,
        "slots": sheet.slots,
        "free_slots": max(sheet.free_slots, 0),
    }


def at_the_table(me: Member) -> list[dict[str, Any]]:
    snapshot = me.campaign.snapshot
    return [
        card(barbarian)
        | {
            "player": str(barbarian.player or ""),
            "picture": of_icon(ICONS["barbarian"]),
            "mine": access.runs(me, barbarian),
        }
        for barbarian in snapshot.with_related(snapshot.filter(Barbarian), "player")
    ]


def on_the_screen(me: Member) -> list[dict[str, Any]]:
    """The living, with no way into their sheets."""
    return [shown | {"mine": False} for shown in at_the_table(me) if not shown["dead"]]


def fallen(me: Member) -> list[dict[str, Any]]:
    """The dead, the newest first."""
    return [shown for shown in reversed(at_the_table(me)) if shown["dead"]]


def pack(tale: Tale) -> list[dict[str, Any]]:
    """Each piece of gear, with what can be done with it now."""
    open_ids = {option.id for option in tale.options()}
    open_ids.update(tale.uses() if isinstance(tale, FreePlay) else ())
    return [
        {
            "name": gear.name,
            "use": USES.get(gear.kind, f"Weapon: hits on {gear.rating}+"),
            "buttons": [
                Option(f"{verb}:{gear.id}", verb.title())
                for verb in ("spend", "use", "drop")
                if f"{verb}:{gear.id}" in open_ids
            ],
        }
        for gear in _load(tale.play_state.barbarian)
    ]


def prompt(tale: Tale) -> dict[str, Any]:
    """The question and its answers. Dropping gear is left to the pack."""
    play_state, pending = tale.play_state, tale.play_state.pending
    danger = pending.danger if pending and pending.task is StepKind.FACE else None
    answers = []
    for option in tale.options():
        answer: dict[str, Any] = {"id": option.id, "label": option.label}
        if option.choice and option.choice.verb is Verb.DROP:
            continue
        if option.choice and option.choice.verb is Verb.ROLL and danger:
            answer |= _odds(play_state.barbarian, danger, luck=option.choice.what is Token.LUCK)
        answers.append(answer)
    return {
        "question": rules.question(play_state),
        "danger": danger,
        "answers": answers,
        "can_name_loot": play_state.can_name_loot,
    }


def quick_dangers(sheet: rules.Barbarian) -> dict[str, list[tuple[int, str]]]:
    """For each kind of Danger, the usual ratings and the chance of winning each."""
    return {
        kind: [
            (rating, _odds(sheet, Danger("", rating, kind == "combat"))["win"])
            for rating in QUICK_RATINGS
        ]
        for kind in ("combat", "peril")
    }


def percent(chance: Fraction, places: int = 0) -> str:
    """Rounding never turns a slim chance into none, or a good one into a certainty."""
    least = Fraction(1, 10**places)
    if 0 < chance * 100 < least:
        return f"<{float(least):g}%"
    if 100 - least < chance * 100 < 100:
        return f">{float(100 - least):g}%"
    return f"{round(float(chance * 100), places):g}%"


def _odds(sheet: rules.Barbarian, danger: Danger, *, luck: bool = False) -> dict[str, Any]:
    chances = rules.chances(sheet, danger, luck=luck)
    return {
        "luck": luck,
        "pool": rules.pool(sheet, danger, luck=luck),
        "win": percent(1 - chances[Outcome.DEFEAT]),
        "odds": " · ".join(f"{name} {percent(chances[o], 1)}" for o, name in OUTCOMES.items()),
        "exactly": ", ".join(f"{name} {chances[o]}" for o, name in OUTCOMES.items()),
    }


def _meter(token: Token, value: int, most: int) -> dict[str, Any]:
    return {
        "token": token.value,
        "value": value,
        "most": most,
        "full": range(value),
        "empty": range(most - value),
    }


def _load(sheet: rules.Barbarian) -> list[Gear]:
    return [gear for gear in (sheet.weapon, sheet.mount, *sheet.items) if gear]
