"""Which picture a creature shows."""

from dataclasses import dataclass
from functools import cache

from django.templatetags.static import static
from django.urls import reverse

from sheets.icons import ANIMALS, ICONS, PEOPLE, Icon, icon_for
from sheets.models import Creature
from sheets.stats import Stats


@dataclass(frozen=True)
class ShownPortrait:
    url: str
    small_url: str
    # The colour of an icon's disc, or "portrait".
    tone: str


@cache
def of_icon(icon: Icon) -> ShownPortrait:
    url = static(f"vendor/game-icons/{icon.file}.svg")
    return ShownPortrait(url, url, icon.tone)


def of_portrait(url: str, portrait_id: int) -> ShownPortrait:
    """The id gives a new portrait a new address, so that an open page fetches it."""
    return ShownPortrait(f"{url}?v={portrait_id}", f"{url}?v={portrait_id}&small", "portrait")


def monster_icon(name: str, chosen: str = "") -> Icon:
    return ICONS.get(chosen) or icon_for(name) or ICONS["monster"]


def picture(who: Stats) -> ShownPortrait:
    creature = who.creature
    if who.beast:
        return of_icon(icon_for(who.beast.name) or ICONS["werewolf"])
    if creature.portrait_id:
        url = reverse("portrait", args=[creature.campaign_id, creature.pk])
        return of_portrait(url, creature.portrait_id)
    return of_icon(ICONS.get(creature.icon) or usual_icon(who))


def usual_icon(who: Stats) -> Icon:
    """For a creature whose picture nobody has chosen."""
    creature = who.creature
    if who.sheet:
        return ICONS.get(who.class_.icon, ICONS["stranger"])
    if creature.is_monster:
        return monster_icon(creature.name)
    if creature.kind == Creature.Kind.PET:
        return icon_for(creature.name) or ICONS["mule" if creature.carries else "beast"]
    by_name = icon_for(creature.name, (PEOPLE, ANIMALS))
    return by_name or icon_for(creature.attacks, (PEOPLE,)) or ICONS["peasant"]
