"""“Damage: By weapon +3” was stored without its bonus. The text that it was read from has it."""

import re
from typing import Any

from django.db import migrations

PRINTED = re.compile(r"(?<!or )\b(?:by|as|per) weapon(?: type)? ?([-+−–]) ?(\d{1,3})\b", re.I)
WITHOUT_DICE = re.compile(r"(?<!breath )\bweapon(?=$|,| or | \+ \D)")


def with_bonus(attacks: str, source: str) -> str:
    printed = PRINTED.search(source)
    if not printed:
        return attacks
    sign = "+" if printed[1] == "+" else "-"
    return WITHOUT_DICE.sub(f"weapon {sign}{printed[2]}", attacks)[:1000]


def restore_bonuses(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)

    creatures = rows("sheets.Creature").filter(kind="monster", attacks__contains="weapon")
    for pk, attacks, source in list(creatures.values_list("pk", "attacks", "gm_notes")):
        if (mended := with_bonus(attacks, source)) != attacks:
            creatures.filter(pk=pk).update(attacks=mended)

    monsters = rows("encounters.Monster")
    for monster in list(monsters.filter(attacks__contains="weapon")):
        if (mended := with_bonus(monster.attacks, monster.source)) != monster.attacks:
            monsters.filter(pk=monster.pk).update(attacks=mended)
            seats = rows("campaigns.Member").filter(user=monster.owner_id, role="gm")
            copies = creatures.filter(campaign__in=seats.values("campaign"), name=monster.name)
            copies.filter(attacks=monster.attacks).update(attacks=mended)


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0003_fights_remember"),
        ("sheets", "0003_back_rank_and_shares"),
    ]

    operations = [migrations.RunPython(restore_bonuses, migrations.RunPython.noop)]
