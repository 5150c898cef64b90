"""What the templates that offer pictures need to know."""

from typing import Any

from django import template

from sheets.icons import ANIMALS, ICONS, MONSTERS, PEOPLE
from sheets.models import Creature
from sheets.pictures import images
from sheets.pictures.display import of_icon

register = template.Library()

ORDER: dict[str, tuple[str, ...]] = {
    Creature.Kind.PET: (ANIMALS, MONSTERS, PEOPLE),
    Creature.Kind.MONSTER: (MONSTERS, ANIMALS, PEOPLE),
}


@register.simple_tag
def icon_groups(kind: str) -> dict[str, list[dict[str, Any]]]:
    """The likeliest group for that kind of creature comes first."""
    return {
        group: [
            {"key": icon.key, "label": icon.label, "picture": of_icon(icon)}
            for icon in ICONS.values()
            if icon.group == group
        ]
        for group in ORDER.get(kind, (PEOPLE, ANIMALS, MONSTERS))
    }


@register.simple_tag
def picture_types() -> str:
    return images.ACCEPT
