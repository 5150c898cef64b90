"""What the bestiary's pages share: who may see them, and how a monster is shown."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.urls import reverse

from campaigns.models import Member, User
from campaigns.web.access import signed_in
from encounters.bestiary import monster_rows
from encounters.models import Monster
from rules import armour
from rules.damage_by_weapon import with_weapon_dice
from rules.house_rules import PHASED
from rules.monster_attacks import write_attacks
from rules.monsters import StatBlock
from rules.spells import SPELLS, SpellList
from sheets.pictures.display import monster_icon, of_icon, of_portrait


def require_gm(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.may_start_campaigns and not user.seats.filter(role=Member.Role.GM).exists():
        raise PermissionDenied("The bestiary is for GMs.")
    return user


def my_monster(user: User, monster_id: int) -> Monster:
    monster = user.monsters.filter(pk=monster_id).first()
    if monster is None:
        raise Http404("That monster isn't in your bestiary.")
    return monster


def own_card(monster: Monster) -> dict[str, object]:
    shown = card(monster_rows.as_block(monster)) | {"id": monster.pk}
    if monster.portrait_id:
        url = reverse("monster-portrait", args=[monster.pk])
        shown["picture"] = of_portrait(url, monster.portrait_id)
    return shown


def spell_names(names: Sequence[str], spell_list: SpellList = SPELLS) -> list[dict[str, Any]]:
    return [
        {"name": name, "times": times, "is_known": spell_list.named(name) is not None}
        for name, times in Counter(names).items()
    ]


def card(block: StatBlock, derived: Collection[str] = ()) -> dict[str, object]:
    """Each figure is a label, a value, and whether it was derived."""
    hit_dice, given = block.hit_dice, block.attack_bonus is not None
    hp = f" ({block.hp[0]} HP)" if block.hp else ""
    saves = zip("DWPBS", block.saves or hit_dice.saves, strict=True)
    written = write_attacks(with_weapon_dice(block.attacks))
    attacks = written.replace("“", "").replace("”", "") or "no attacks"
    more = [
        ("To hit", f"{block.attack_bonus if given else hit_dice.attack_bonus:+}", not given),
        ("Saves", " ".join(f"{letter}{save}" for letter, save in saves), not block.saves),
    ]
    if block.move:
        more.append(("Move", block.move, False))
    return {
        "name": block.name,
        "picture": of_icon(monster_icon(block.name, block.icon)),
        "figures": [
            ("AC", armour.show(block.ac, PHASED), "ac" in derived),
            ("HD", f"{hit_dice}{hp}", "hit_dice" in derived),
            ("", attacks, "attacks" in derived or "damage" in derived),
            ("ML", block.morale, "morale" in derived),
        ],
        "more": more,
        "spells": spell_names(block.spells),
        "caster_level": block.caster_level,
        "special": block.special,
        "source": block.source,
    }
