"""Whom a spell or a potion can be aimed at, in as few taps as can be. It has no monster's figures.

`templates/sheets/picker.html` draws it, and `sheets/forms/targets.py` reads the answer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaigns.models import Member
from rules.effects import Aim, Does, Effects, Power
from rules.effects.formulas import fixed
from sheets.models import Creature
from sheets.targets import Candidates, candidates


@dataclass(frozen=True)
class Pick:
    """One creature, or several at one tap."""

    name: str
    note: str
    # With commas between.
    ids: str


@dataclass(frozen=True)
class Picker:
    # Each of these aims it at one tap. The likeliest is first.
    quick: list[Pick]
    # The rest are folded away: everyone to tick, or, for one target, the unlikely to tap.
    others: list[Pick]
    is_for_one: bool
    may_be_at_nobody: bool


def picker(me: Member, source: Creature | None, effects: Effects | None, power: Power) -> Picker:
    """For a spell that nobody has ruled on, anyone can be ticked."""
    if effects and not effects.needs_targets:
        return Picker([], [], is_for_one=False, may_be_at_nobody=True)
    groups = _open_to(effects, candidates(me, source))
    at_friends = effects is not None and effects.aimed_at == Aim.FRIENDS
    if effects and effects.is_hostile and not (me.is_gm or me.campaign.round):
        groups = []
    likely = [group for group in groups if group.friendly == at_friends]
    unlikely = [group for group in groups if group.friendly != at_friends]
    is_for_one = effects is not None and _is_for_one(effects, power)
    if is_for_one:
        likely.sort(key=lambda group: len(group.members))  # Or a chief is lost behind a horde.
        quick = _each(me, _neediest_first(_members(likely), source, effects))
        others = _each(me, _members(unlikely))
    else:
        quick = _together(me, likely) if effects or me.campaign.round else []
        others = _each(me, _members(likely + unlikely))
    may_be_at_nobody = effects is None or (is_for_one and not at_friends)
    return Picker(quick, others, is_for_one, may_be_at_nobody)


def _is_for_one(effects: Effects, power: Power) -> bool:
    return any(limit and fixed(limit, power) == 1 for limit in (effects.most, effects.hits))


def _open_to(effects: Effects | None, groups: Iterable[Candidates]) -> list[Candidates]:
    dead = effects is not None and effects.does == Does.REVIVES
    narrowed = (
        Candidates(g.name, [each for each in g.members if each.dead == dead], g.friendly)
        for g in groups
    )
    return [group for group in narrowed if group.members]


def _members(groups: Iterable[Candidates]) -> list[Creature]:
    return [creature for group in groups for creature in group.members]


def _neediest_first(
    creatures: list[Creature], source: Creature | None, effects: Effects | None
) -> list[Creature]:
    if effects and effects.does == Does.HEALS:
        return sorted(creatures, key=lambda c: (c.is_monster, c.is_monster or c.hp / c.max_hp))
    return sorted(creatures, key=lambda creature: creature != source)


def _note_on(me: Member, creature: Creature) -> str:
    if creature.is_monster and not me.is_gm:
        return creature.health.looks
    return "dead" if creature.dead else f"{creature.hp} of {creature.max_hp} HP"


def _each(me: Member, creatures: Iterable[Creature]) -> list[Pick]:
    return [Pick(str(each), _note_on(me, each), str(each.pk)) for each in creatures]


def _together(me: Member, groups: Sequence[Candidates]) -> list[Pick]:
    picks = []
    for group in groups:
        picks += (
            _each(me, group.members) if len(group.members) == 1 else [_all(group.name, [group])]
        )
    if len(groups) > 1 and groups[0].friendly:
        return [_all("All friends", groups)]
    return [*picks, _all("All of them", groups)] if len(groups) > 1 else picks


def _all(name: str, groups: Sequence[Candidates]) -> Pick:
    ids = [str(creature.pk) for creature in _members(groups)]
    return Pick(name, f"all {len(ids)}", ",".join(ids))
