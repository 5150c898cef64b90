"""The spells that a forecast is given, and which of them it can play."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules import conditions
from rules.combat.battle import BattleSpell
from rules.effects import Aim, Does, Effects, Power, Target
from rules.effects.vocabulary import CHANGES


@dataclass(frozen=True, eq=False, kw_only=True)
class Castable:
    """One use of one spell. Its `power` has no sum if it is cast with magic dice."""

    name: str
    effects: Effects | None
    power: Power = field(default_factory=Power)
    castings: int = 1
    # Casting it takes a casting from each of its caster's spells that draws on any of the same.
    draws_on: frozenset[str] = frozenset()
    slow: bool = False
    # One for each face of the die that a double calls for (M4).
    mishaps: tuple[Effects, ...] = ()
    # Whom it works on, if only the GM can tell.
    only_on: str = ""

    @property
    def takes_dice(self) -> bool:
        return self.power.sum is None

    @property
    def spell_name(self) -> str:
        """ "Light, to blind" is a use of Light."""
        return self.name.partition(", ")[0]


@dataclass(frozen=True)
class FightMagic:
    """A fight's magic as it stands. Each playout starts from it, and none changes it."""

    # By creature: everyone as effects see them, and each caster's spells and name in the report.
    targets: Mapping[int, Target]
    ready: Mapping[int, tuple[Castable, ...]]
    names: Mapping[int, str]
    # By `BattleSpell.id`, those that are declared or under way.
    declared: Mapping[int, Castable] = field(default_factory=dict)
    # Those that were declared too late for this round.
    waiting: tuple[BattleSpell, ...] = ()

    def with_copies(self, models: Mapping[int, int]) -> "FightMagic":
        """Each newcomer has whatever its model has left."""
        targets = {pk: replace(self.targets[model], id=pk) for pk, model in models.items()}
        casters = {pk: model for pk, model in models.items() if model in self.ready}
        return replace(
            self,
            targets={**self.targets, **targets},
            ready={**self.ready, **{pk: self.ready[model] for pk, model in casters.items()}},
            names={**self.names, **{pk: self.names[model] for pk, model in casters.items()}},
        )


def helps(effects: Effects) -> bool:
    return effects.aimed_at in (Aim.FRIENDS, Aim.CASTER) or effects.does == Does.HEALS


def why_left_out(spell: Castable) -> str:
    """Empty if a forecast can play it."""
    if spell.effects is None:
        return "You have yet to rule on what it does"
    if spell.only_on:
        return f"It works only on {spell.only_on}, which the forecast can't tell"
    return _why_not_played(spell.effects)


@lru_cache(maxsize=1024)
def _why_not_played(effects: Effects) -> str:
    figures = (*CHANGES, "least_ac", "least_missile_ac", "extra_damage", "each_round", "extra_hp")
    changes_a_figure = any(getattr(effects, part) for part in figures)
    if effects.does == Does.REVIVES:
        return "The forecast doesn't raise the dead"
    if effects.amount or effects.does == Does.KILLS or effects.drains or changes_a_figure:
        return ""
    if conditions.cannot_cast([effects.condition]) and not helps(effects):
        return ""
    if effects.ends or effects.dispels:
        return "The forecast doesn't lift conditions"
    if effects.condition and not helps(effects):
        return "What it does to a foe is yours to play"
    return "It changes none of a fight's figures"
