"""The table's grimoire: what has been cast, and what the GM ruled that it does."""

from typing import Any

from campaigns.models import Member
from rules.effects import describe, read_effects
from spellbooks.models import Casting, Ruling

MOST_REMEMBERED = 1000


def _remembered(me: Member) -> list[Casting]:
    """Players don't read the monsters' pages."""
    cast = Casting.objects.filter(campaign=me.campaign_id, state=Casting.State.CAST)
    if not me.is_gm:
        cast = cast.exclude(creature__kind="monster")
    return list(cast.select_related("creature").order_by("-pk")[:MOST_REMEMBERED])


def grimoire_pages(me: Member) -> list[dict[str, Any]]:
    """Each combination once, the latest cast first."""
    ruled = {each.combination: each for each in Ruling.objects.filter(campaign=me.campaign_id)}
    pages: dict[str, list[Casting]] = {}
    for casting in _remembered(me):
        pages.setdefault(casting.combination, []).append(casting)
    return [
        {
            "id": latest.pk,
            "name": latest.name,
            "words": latest.words,
            "slot": latest.slot,
            "other_names": sorted({casting.name for casting in castings} - {latest.name}),
            "casters": ", ".join(dict.fromkeys(str(casting.creature) for casting in castings)),
            "times": len(castings),
            "ruling": ruled[combination].text if combination in ruled else "",
            "needs_a_ruling": latest.effects is None and combination not in ruled,
            "does": _does(latest, ruled.get(combination)),
        }
        for combination, castings in pages.items()
        for latest in castings[:1]
    ]


def _does(latest: Casting, ruling: Ruling | None) -> str:
    if ruling and ruling.effects is not None:
        return describe(read_effects(ruling.effects)) or "Nothing to roll"
    return ""
