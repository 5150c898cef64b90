"""Giving a creature its picture."""

from collections.abc import Callable

from campaigns.act import Act
from sheets.models import Creature, Portrait

# Each gives the others that are drawn as one with a monster, such as the rest of its group.
lookalikes: list[Callable[[Creature], list[Creature]]] = []


def set_picture(
    act: Act, creature: Creature, *, icon: str = "", portrait: Portrait | None = None
) -> None:
    """With neither, it goes back to the icon that its class or its name suggests."""
    others = [each for find in lookalikes if creature.is_monster for each in find(creature)]
    chosen = {"icon": icon, "portrait_id": portrait.pk if portrait else None}
    changed = [each for each in (creature, *others) if act.change(each, **chosen)]
    if changed:
        act.say(creature.named, " has a new picture.", secret=creature.is_monster)
    if any(not each.secret for each in changed):
        act.show()
