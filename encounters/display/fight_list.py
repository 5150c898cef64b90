from collections.abc import Iterable
from typing import Any

from encounters.models import Fight


def listed(fights: Iterable[Fight]) -> list[dict[str, Any]]:
    return [
        {"url": fight.get_absolute_url()}
        | {name: getattr(fight, name) for name in ("name", "state", "round", "shared")}
        for fight in fights
    ]
