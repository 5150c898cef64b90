"""What a fight asks of a player who is looking at their sheet."""

from collections.abc import Callable
from typing import Any

from campaigns.models import Member

# Fights add here. Each prompt is the context of its "template".
finders: list[Callable[[Member], list[dict[str, Any]]]] = []


def for_a_sheet(me: Member) -> list[dict[str, Any]]:
    if me.is_gm or not me.campaign.round:
        return []
    return [prompt for find in finders for prompt in find(me)]
