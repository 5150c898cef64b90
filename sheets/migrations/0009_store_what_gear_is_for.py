from typing import Any

from django.db import migrations

from sheets.upgrades import figures_of


def store_figures(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("sheets", "Item")._base_manager.using(schema_editor.connection.alias)
    things = items.exclude(kind="coins")
    for item in list(things.values("pk", "name", "kind", "quantity", "worn", "ac", "note")):
        items.filter(pk=item["pk"]).update(**figures_of(item))


class Migration(migrations.Migration):
    dependencies = [("sheets", "0008_what_gear_is_for")]

    operations = [migrations.RunPython(store_figures, migrations.RunPython.noop)]
