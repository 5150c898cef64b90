from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast

from encounters import upgrades


def unpack_keys(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias

    deeds = apps.get_model("encounters", "Deed").objects.using(alias)
    found = list(deeds.only("key"))
    for deed in found:
        deed.about = upgrades.about_of_deed(deed.key)
    deeds.bulk_update(found, ["about"], batch_size=200)

    fights = apps.get_model("encounters", "Fight").objects.using(alias)
    for pk, order in list(fights.filter(order__isnull=False).values_list("pk", "order")):
        fights.filter(pk=pk).update(order=upgrades.unpack_order(order))

    entries = apps.get_model("campaigns", "Entry").objects.using(alias)
    as_text = entries.annotate(text=Cast("changes", models.TextField()))
    for pk, changes in list(as_text.filter(text__contains='"keys"').values_list("pk", "changes")):
        upgrades.unpack_changes(changes)
        entries.filter(pk=pk).update(changes=changes)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_merged_people"),
        ("encounters", "0004_bonuses_by_weapon"),
    ]

    operations = [
        migrations.AddField(
            model_name="deed",
            name="about",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.RunPython(unpack_keys),
    ]
