from typing import Any

from django.db import migrations

from sheets.upgrades import healing_of


def store_effects(apps: Any, schema_editor: Any) -> None:
    for model in ("Item", "OwnWare"):
        rows = apps.get_model("sheets", model)._base_manager.using(schema_editor.connection.alias)
        for thing in list(rows.filter(purpose="healing").values("pk", "damage", "listed_as")):
            rows.filter(pk=thing["pk"]).update(**healing_of(thing))


class Migration(migrations.Migration):
    dependencies = [("sheets", "0012_what_things_do")]

    operations = [migrations.RunPython(store_effects, migrations.RunPython.noop)]
