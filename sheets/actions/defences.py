"""Saying that a defence has worked, and keeping what it stopped (F2)."""

from campaigns.act import Act
from campaigns.log.lines import Part, gm_only
from rules.effects import Effects
from sheets.models import Creature, Resisted


def record(act: Act, creature: Creature, threat: str, spared: Effects) -> None:
    if spared.does_anything:
        now = act.campaign
        act.add(
            Resisted,
            creature=creature,
            threat=threat,
            effects=spared.written,
            batch=now.gm_revision,
            clock=now.clock,
        )


def reason(creature: Creature, threat: str, percent: int) -> Part:
    """Players see that a monster was spared, and must work out why."""
    said = f" (half from {threat})" if percent else f" (immune to {threat})"
    return gm_only(said, when=creature.is_monster)
