"""The spells and schools of a campaign: the shipped ones, with its own in their place."""

from dataclasses import replace

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules.effects import read_effects
from rules.spells import SPELLS, School, SpellDefinition, SpellList, Use
from rules.spells.schools import DOOM, MISHAP, read_misfortune
from spellbooks.models import OwnMisfortune, OwnSpell
from spellbooks.models.own_spells import FIGURES


def spells(campaign: Campaign) -> SpellList:
    """The same object, until the GM changes something."""
    own = [row for row in campaign.snapshot.everything(OwnSpell) if row.stands]
    misfortunes = campaign.snapshot.filter(OwnMisfortune)
    return _amended(own, misfortunes) if own or misfortunes else SPELLS


@memo
def _amended(own: list[OwnSpell], misfortunes: list[OwnMisfortune]) -> SpellList:
    schools = [_school(school, misfortunes) for school in SPELLS.schools.values()]
    return SpellList([*SPELLS.by_key.values(), *map(read, own)], schools)


def read(row: OwnSpell) -> SpellDefinition:
    shipped = SPELLS.by_key.get(row.key)
    as_shipped = {use.name: use for use in shipped.uses} if shipped else {}
    usual = {"name": row.name, "reversed": False, "effects": row.effects}
    uses = []
    for use in (usual, *row.other_uses):
        name = use["name"]
        effects = read_effects(use["effects"], name)
        # A shipped use keeps what no form shows, such as its nicknames, while it keeps its name.
        start = as_shipped.get(name, Use(name, effects))
        uses.append(replace(start, effects=effects, is_reversed=use["reversed"]))
    figures = {name: getattr(row, name) for name in FIGURES}
    return SpellDefinition(
        key=row.key, uses=tuple(uses), hidden=row.hidden, removed=row.archived, **figures
    )


def _school(shipped: School, rows: list[OwnMisfortune]) -> School:
    tables = {kind: list(table) for kind, table in shipped.misfortunes.items()}
    for row in rows:
        if row.school == shipped.key:
            tables[row.kind][row.number - 1] = read_misfortune(row.text, row.effects, str(row))
    return replace(shipped, mishaps=tuple(tables[MISHAP]), dooms=tuple(tables[DOOM]))
