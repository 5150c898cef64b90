"""A stirge or a leech lets go when it is put out of the fight, or the fight ends (F1)."""

from campaigns.act import Act
from campaigns.models import Tracked
from encounters.models import Combatant, Fight
from rules import conditions as named_conditions
from sheets import stats
from sheets.actions import conditions
from sheets.models import Creature, Effect


def end_loosened(act: Act) -> None:
    """Runs after every action, as there are many ways to put one out of the fight."""
    if not any(map(_may_loosen, act.written)):
        return
    attached = Effect.objects.filter(campaign=act.campaign, clinger__isnull=False)
    for effect in attached.select_related("creature", "clinger").order_by("pk"):
        if not _holds_on(act, effect):
            conditions.end(act, effect)
            act.quiet = False


def _may_loosen(row: Tracked) -> bool:
    """Spares most taps a query."""
    if isinstance(row, Creature):
        return bool(row.special_attacks) and (row.archived or not row.health.standing)
    if isinstance(row, Effect):
        return named_conditions.out([row.name]) is not None
    return isinstance(row, Fight) and (row.archived or row.state == Fight.State.OVER)


def _holds_on(act: Act, effect: Effect) -> bool:
    clinger = effect.clinger
    if clinger is None or clinger.archived or stats.load_one(clinger, act.campaign).helpless:
        return False
    places = Combatant.objects.filter(creature=clinger, group__side__fight__archived=False)
    return places.filter(group__side__fight__state__in=Fight.UNDER_WAY).exists()
