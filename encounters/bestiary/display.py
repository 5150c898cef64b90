"""What the bestiary's pages share: who may see them, and how a monster is shown."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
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
from rules.defences import read_defences
from rules.experience import monster_xp
from rules.house_rules import PHASED
from rules.monster_attacks import write_attacks
from rules.monsters import HitDice
from rules.special_attacks import read_special_attacks
from rules.spells import SPELLS, SpellList
from rules.stat_block import StatBlock
from sheets.display.special import guesses, special_lines
from sheets.pictures.display import monster_icon, of_icon, of_portrait

SEARCHED = (
    *("name", "hit_dice", "attacks", "special", "spells", "special_attacks", "defences"),
    *("xp", "appearing", "treasure"),
)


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


@dataclass(frozen=True)
class Figure:
    label: str
    value: object
    # It wasn't printed, and follows from the rest.
    is_derived: bool
    # It was read from the text, but perhaps not rightly.
    is_unsure: bool


def card(block: StatBlock, derived: Collection[str] = ()) -> dict[str, object]:
    hit_dice = block.hit_dice
    blank = {name for name in ("attack_bonus", "saves", "xp") if getattr(block, name) is None}
    derived = {*derived, *blank}

    def figure(label: str, value: object, *names: str) -> Figure:
        is_derived = any(name in derived for name in names)
        return Figure(label, value, is_derived, not block.unsure.isdisjoint(names))

    hp = f" ({block.hp[0]} HP)" if block.hp else ""
    bonus = hit_dice.attack_bonus if block.attack_bonus is None else block.attack_bonus
    saves = zip("DWPBS", block.saves or hit_dice.saves, strict=True)
    written = write_attacks(with_weapon_dice(block.attacks))
    attacks = written.replace("“", "").replace("”", "") or "no attacks"
    more = [
        figure("To hit", f"{bonus:+}", "attack_bonus"),
        figure("Saves", " ".join(f"{letter}{save}" for letter, save in saves), "saves"),
        figure("Move", block.move, "move"),
        figure("XP", f"{monster_xp(hit_dice) if block.xp is None else block.xp:,}", "xp"),
        figure("Appearing", block.appearing, "appearing"),
        figure("Treasure", block.treasure, "treasure"),
    ]
    return {
        "name": block.name,
        "picture": of_icon(monster_icon(block.name, block.icon)),
        "figures": [
            figure("AC", armour.show(block.ac, PHASED), "ac"),
            figure("HD", f"{hit_dice}{hp}", "hit_dice", "hp"),
            figure("", attacks, "attacks", "damage"),
            figure("ML", block.morale, "morale"),
        ],
        "more": [each for each in more if each.value or each.is_unsure],
        "special_lines": special_lines(block.special_attacks, block.defences, block.unsure),
        "spells": spell_names(block.spells),
        "caster_level": block.caster_level,
        "special": block.special,
        "source": block.source,
        "unsure": block.unsure,
        # Those with no figure of their own to be marked.
        "other_guesses": guesses(block.unsure & {"spells", "caster_level", "special"}),
    }


def searched_text(figures: Mapping[str, Any]) -> str:
    """What a search looks through, besides the name. `figures` has the fields in `SEARCHED`."""
    lines = special_lines(
        read_special_attacks(figures["special_attacks"]), read_defences(figures["defences"])
    )
    threats = (each.get("effects", {}).get("threat", "") for each in figures["special_attacks"])
    printed = (f"{name} {figures[name]}" for name in ("appearing", "treasure") if figures[name])
    xp = monster_xp(HitDice.parse(figures["hit_dice"])) if figures["xp"] is None else figures["xp"]
    said = [figures["attacks"], figures["special"], *figures["spells"], *map(str, lines)]
    return " ".join([*said, *threats, *printed, str(xp)])
