"""Reading whom `templates/sheets/picker.html` was aimed at."""

from dataclasses import replace

from django.http import QueryDict

from campaigns.act import Stale
from campaigns.models import Member
from rules.effects import Does, Effects, read_effects
from rules.refusal import Refusal
from sheets import stats
from sheets.models import Creature
from sheets.stats import Stats
from sheets.targets import candidates


def read_targets(me: Member, source: Creature | None, data: QueryDict) -> list[Stats]:
    """Those of the button that was tapped, or else those ticked."""
    asked = data.get("at", "").split(",") if data.get("at") else data.getlist("targets")
    if not asked:
        return []
    known = {str(c.pk): c for group in candidates(me, source) for c in group.members}
    # One answer for the hidden and for the gone, so that guessing at ids finds out nothing.
    chosen = [known[pk] for pk in dict.fromkeys(map(str, asked)) if pk in known]
    if not chosen:
        raise Stale("They aren't here any more. Choose someone else.")
    return stats.load(chosen, me.campaign)


def with_typed_healing(effects: Effects | None, data: QueryDict) -> Effects | None:
    """Outside a fight, anyone may say how much a spell or a potion heals."""
    amount = data.get("amount", "").strip()
    if not amount or (effects and effects.does != Does.HEALS):
        return effects
    try:
        healing = read_effects({"does": "heals", "amount": amount})
    except Refusal as refusal:
        raise Refusal(str(refusal), "amount") from None
    return replace(effects, amount=healing.amount) if effects else healing
